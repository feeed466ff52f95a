/* The files of annotation and subtitle editors. */
#include "read/cases.h"

static const Case cases[] = {
    {"a.trs",
     "<?xml version='1.0'?><!DOCTYPE Trans SYSTEM 'trans-14.dtd'><Trans><Speakers>"
     "<Speaker id='s1' name='Ann' type='female'/><Speaker id='s2' name='Bo'/></Speakers>"
     "<Turn speaker='s1' startTime='0' endTime='4'><Sync time='0'/>so\n"
     "<Event desc='laugh'/>we<Comment desc='unsure'/> <Event desc='en' type='language' "
     "extent='previous'/>"
     "<Sync time='2'/>go</Turn><Turn speaker='s1 s2' startTime='4' endTime='5'>"
     "<Sync time='4'/><Who nb='1'/>on<Who nb='2'/>yes</Turn></Trans>",
     "@Ann 0-2 so [laugh] we {type=female} | @Ann 2-4 go {type=female} | @Ann 4-5 on {type=female} "
     "| @Bo 4-5 yes"},
    {"a.trs", "<TEI/>", "!not a Transcriber file"},
    {"a.xml",
     "<tt:tt xmlns:tt='t' ttp:frameRate='25'><head><p>title</p></head><body><div begin='10s'>"
     "<p begin='00:00:01:05' dur='500ms'>a\n  <span>b</span>c<br/>d</p>"
     "<p begin='50f' end='0.05m' ttm:agent='B'><span tts:ruby='text'>ji</span>e</p></div>"
     "</body></tt:tt>",
     "11.2-11.7 a bc d | @B 12-13 e"},
    {"a.ass",
     "[Script Info]\n[Events]\nFormat: Start, End, Name, Text\n"
     "Comment: 0:00:00.00,0:00:01.00,,no\n"
     "Dialogue: 0:00:01.00,0:00:02.50,A,{\\i1}a,{note} b\\Nc{\\p1}m 0 0{\\p0}",
     "@A 1-2.5 a, b c"},
    {"a.ass",
     "Dialogue: 0,0:01,0:02,,,,,,,{\\bord5}no\nDialogue: 1,0:01,0:02,,,,,,,no\nDialogue: "
     "1,0:02,0:03,,,,,,,no",
     "1-2 no | 2-3 no"},
    {"a.ass", "[Script Info]\n[Events]\nDialogue: 0,hello", "!a.ass:3: the line lacks"},
    {"a.flk",
     "<folker-transcription><timeline><timepoint timepoint-id='a' absolute-time='1'/>"
     "<timepoint timepoint-id='b' absolute-time='2'/></timeline>"
     "<contribution speaker-reference='A' start-reference='a' end-reference='b'>"
     "<unparsed>ja: (0.4) [geht_<time/>s] °h +++</unparsed></contribution>"
     "<contribution speaker-reference='B' start-reference='b' end-reference='b'>"
     "<w>s<time/>o</w><pause/><uncertain><w>da</w><alternative><w>du</w></alternative>"
     "</uncertain><non-phonological description='lacht'/></contribution>"
     "</folker-transcription>",
     "@A 1-2 ja geht s <unintelligible> | @B 2-2 so da [lacht]"},
    {"a.eaf",
     "<ANNOTATION_DOCUMENT><HEADER TIME_UNITS='PAL-frames'/>"
     "<TIME_SLOT TIME_SLOT_ID='s' TIME_VALUE='25'/>"
     "<TIME_SLOT TIME_SLOT_ID='e' TIME_VALUE='50'/><TIER TIER_ID='A'>"
     "<ALIGNABLE_ANNOTATION ANNOTATION_ID='a' TIME_SLOT_REF1='s' TIME_SLOT_REF2='e'>"
     "<ANNOTATION_VALUE>yes</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>"
     "</ANNOTATION_DOCUMENT>",
     "@A 1-2 yes"},
    {"a.eaf",
     "<ANNOTATION_DOCUMENT><HEADER TIME_UNITS='NTSC-frames'/>"
     "<TIME_SLOT TIME_SLOT_ID='s' TIME_VALUE='30'/>"
     "<TIME_SLOT TIME_SLOT_ID='e' TIME_VALUE='60'/><TIER TIER_ID='A'>"
     "<ALIGNABLE_ANNOTATION ANNOTATION_ID='a' TIME_SLOT_REF1='s' TIME_SLOT_REF2='e'>"
     "<ANNOTATION_VALUE>yes</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>"
     "</ANNOTATION_DOCUMENT>",
     "@A 1.001-2.002 yes"},
    {"a.eaf",
     "<ANNOTATION_DOCUMENT><HEADER TIME_UNITS='hours'/>"
     "<TIME_SLOT TIME_SLOT_ID='s' TIME_VALUE='25'/>"
     "<TIME_SLOT TIME_SLOT_ID='e' TIME_VALUE='50'/><TIER TIER_ID='A'>"
     "<ALIGNABLE_ANNOTATION ANNOTATION_ID='a' TIME_SLOT_REF1='s' TIME_SLOT_REF2='e'>"
     "<ANNOTATION_VALUE>yes</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>"
     "</ANNOTATION_DOCUMENT>",
     "!TIME_UNITS"},
    {"a.eaf",
     "<ANNOTATION_DOCUMENT><HEADER TIME_UNITS='milliseconds'/>"
     "<TIME_SLOT TIME_SLOT_ID='s' TIME_VALUE='25'/>"
     "<TIME_SLOT TIME_SLOT_ID='e' TIME_VALUE='50'/><TIER TIER_ID='A'>"
     "<ALIGNABLE_ANNOTATION ANNOTATION_ID='a' TIME_SLOT_REF1='lost' TIME_SLOT_REF2='e'>"
     "<ANNOTATION_VALUE>yes</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>"
     "</ANNOTATION_DOCUMENT>",
     "@A 0-nan yes"},
    {"a.eaf",
     "<ANNOTATION_DOCUMENT><HEADER TIME_UNITS='PAL-frames'/>"
     "<TIME_SLOT TIME_SLOT_ID='s' TIME_VALUE='25'/>"
     "<TIME_SLOT TIME_SLOT_ID='e' TIME_VALUE='50'/><TIER TIER_ID='move'>"
     "<ALIGNABLE_ANNOTATION ANNOTATION_ID='a' TIME_SLOT_REF1='s' TIME_SLOT_REF2='e'>"
     "<ANNOTATION_VALUE>question</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>"
     "<TIER TIER_ID='transcription' PARENT_REF='move'>"
     "<REF_ANNOTATION ANNOTATION_ID='b' ANNOTATION_REF='a'>"
     "<ANNOTATION_VALUE>did it rain</ANNOTATION_VALUE></REF_ANNOTATION></TIER>"
     "</ANNOTATION_DOCUMENT>",
     "1-2 did it rain"},
    {"a.TextGrid",
     "File type = \"ooTextFile\"\n\"TextGrid\" 0 9 <exists> 2\n"
     "\"IntervalTier\" \"speaker\" 0 9 2 0 2 \"ann\" 2 4 \"bo\"\n"
     "\"IntervalTier\" \"words\" 0 9 4 0 1 \"we\" 1 2 \"go\" 2 3 \"do\" 3 4 \"you\"\n",
     "@ann 0-2 we go | @bo 2-4 do you"},
    {"a.TextGrid",
     "File type = \"ooTextFile\"\n\"TextGrid\" 0 9 <exists> 2\n"
     "\"IntervalTier\" \"spk\" 0 9 2 0 2 \"A\" 2 4 \"B\"\n"
     "\"IntervalTier\" \"text\" 0 9 2 0 2 \"we go\" 2 4 \"do you\"\n",
     "@A 0-2 we go | @B 2-4 do you"},
    {"a.TextGrid",
     "File type = \"ooTextFile\"\n\"TextGrid\" 0 9 <exists> 2\n"
     "\"IntervalTier\" \"tier 1\" 0 9 1 0 4 \"english\"\n"
     "\"IntervalTier\" \"tier 2\" 0 9 2 0 2 \"we go\" 2 4 \"do you\"\n",
     "@tier 2 0-2 we go | @tier 2 2-4 do you"},
    {"a.TextGrid",
     "File type = \"ooTextFile\"\n\"TextGrid\" 0 9 <exists> 2\n"
     "\"IntervalTier\" \"word\" 0 9 4 0 1 \"we\" 1 2 \"go\" 2 3 \"do\" 3 4 \"you\"\n"
     "\"IntervalTier\" \"errors\" 0 9 1 1 2 \"hum\"\n",
     "0-4 we go do you"},
    {"a.TextGrid",
     "File type = \"ooTextFile\"\n\"TextGrid\" 0 9 <exists> 2\n"
     "\"IntervalTier\" \"Ann\" 0 9 1 0 4 \"we go do you\"\n"
     "\"IntervalTier\" \"Bo\" 0 9 1 1 2 \"mm-hmm\"\n",
     "@Ann 0-4 we go do you | @Bo 1-2 mm-hmm"},
    {"a.TextGrid",
     "File type = \"ooTextFile\"\n\"TextGrid\" 0 9 <exists> 2\n"
     "\"IntervalTier\" \"x\" 0 9 1 0 0.3 \"cat\"\n"
     "\"IntervalTier\" \"y\" 0 9 3 0 0.1 \"K\" 0.1 0.2 \"AE1\" 0.2 0.3 \"T\"\n",
     "@x 0-0.3 cat"},
    {"a.TextGrid",
     "File type = \"ooTextFile\"\n\"TextGrid\" 0 9 <exists> 2\n"
     "\"IntervalTier\" \"x\" 0 9 1 0 4 \"我们走吧\"\n"
     "\"IntervalTier\" \"y\" 0 9 3 0 1 \"我们\" 1 2 \"走\" 2 4 \"吧\"\n",
     "@x 0-4 我们走吧"},
    {"a.TextGrid",
     "File type = \"ooTextFile\"\n\"TextGrid\" 0 9 <exists> 1\n"
     "\"IntervalTier\" \"A\" 0 9 3 0 1 \"so\" --undefined-- 2 \"we\" 3 4..1 \"go\"\n",
     "@A 0-1 so | @A 1-nan we | @A 3-nan go"},
    {"a.trs", "<?xml version='1.0' encoding='ISO-8859-1'?><Trans><Turn>caf\xE9</Turn></Trans>",
     "café"},
    {"a.trs", "<?xml version='1.0' encoding='ISO-8859-1'?><Trans><Turn>café</Turn></Trans>",
     "café"},
};

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_set_nonfatal_assertions();
    add_cases("annotations", cases, G_N_ELEMENTS(cases));
    return g_test_run();
}
