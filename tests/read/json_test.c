#include "read/cases.h"

static const Case vendors[] = {
    {"a.json",
     "{'chunks':[{'text':' mm','timestamp':[0,1]},{'text':'-hmm','timestamp':[1,1.1]},"
     "{'text':' yes','timestamp':[1.2,2]}]}",
     "0-2 mm-hmm yes"},
    {"a.json", "{'text':'yes'}", "yes"},
    {"a.json", "{'chunks':[{'text':' a','timestamp':[0,1]}]}", "0-1 a"},
    {"a.json", "{'text':'A b.','words':[{'word':'a','start':0.5,'end':1.0}]}", "0.5-1 A b."},
    {"a.json", "{'text':'a','words':[{'text':'a','start':0.5,'end':1,'speaker_id':'s'}]}",
     "@s 0.5-1 a"},
    {"a.json", "{'segments':[{'text':'a'},{'start':1}]}", "!has no “text”"},
    {"a.json",
     "{'transcription':[{'text':' some','offsets':{'from':0,'to':500}},"
     "{'text':'thing','timestamps':{'from':'0:00:00,5','to':'0:00:01,0'}}]}",
     "0-1 something"},
    {"a.json",
     "{'transcription':[{'text':' a bc','tokens':[{'text':'[_BEG_]'},{'text':' b','offsets':"
     "{'from':1000,'to':2000}},{'text':'c','offsets':{'from':2000,'to':3000}}]}]}",
     "1-3 a bc"},
    {"a.json",
     "{'results':{'items':[{'start_time':'1','end_time':'2','alternatives':[{'content':'a'}]}],"
     "'speaker_labels':{'segments':[{'start_time':'0','speaker_label':'x'},"
     "{'start_time':'1','speaker_label':'y'}]}}}",
     "@y 1-2 a"},
    {"a.json", "{'results':{'transcripts':[{'transcript':'a'}]}}", "a"},
    {"a.json",
     "{'results':[{'alternatives':[{'transcript':'a','words':[{'word':'a','endTime':'1s'}]}]},"
     "{'alternatives':[{'words':[{'word':'a','endTime':{'seconds':'1'},'speakerTag':2}]}]}]}",
     "@2 0-1 a"},
    {"a.json",
     "{'results':{'gs://a':{'transcript':{'results':[{'alternatives':[{'transcript':'a'}]}]}}}}",
     "a"},
    {"a.json",
     "{'phrases':[{'offsetMilliseconds':500,'durationMilliseconds':500,'text':'A',"
     "'words':[{'text':'a','offsetMilliseconds':500}]}]}",
     "0.5-1 A"},
    {"a.json", "{'RecognitionStatus':'Success','DisplayText':'a','Offset':0,'Duration':10000000}",
     "0-1 a"},
    {"a.json",
     "{'results':{'channels':[{'alternatives':[{'transcript':'a'}]},"
     "{'alternatives':[{'transcript':'b'}]}]}}",
     "@0 a | @1 b"},
    {"a.json", "{'utterances':[{'speaker':'A','text':'a','start':0,'end':500}]}", "@A 0-0.5 a"},
    {"a.json", "{'audio_url':'a','status':'error'}", "!has no “text”"},
    {"a.json", "[{'name':'x'}]", "!this kind of JSON cannot be read"},
    {"a.json", "[1]", "!this kind of JSON cannot be read"},
    {"a.json",
     "{'results':[{'type':'word','start_time':0,'end_time':1,'alternatives':[{'content':'So','"
     "speaker':'S1'}]},{'type':'punctuation','start_time':1,'end_time':1,'attaches_to':'both',"
     "'alternatives':[{'content':'-','speaker':'S1'}]},{'type':'word','start_time':1,'end_time"
     "':2,'alternatives':[{'content':'so','speaker':'S1'}]},{'type':'punctuation','start_time'"
     ":2,'end_time':2,'alternatives':[{'content':'.','speaker':'UU'}]},{'type':'speaker_change"
     "'},{'type':'entity','start_time':2,'end_time':3,'spoken_form':[{'alternatives':[{'conten"
     "t':'second'}]}],'alternatives':[{'content':'2 May','speaker':'S2'}]}]}",
     "@S1 0-2 So-so. | @S2 2-3 2 May"},
    {"a.json",
     "{'results':[{'type':'word','start_time':0,'end_time':1,'channel':'L','alternatives':[{'c"
     "ontent':'a','speaker':'UU'}]},{'type':'word','start_time':1,'end_time':2,'channel':'R','"
     "alternatives':[{'content':'b','speaker':'UU'}]}]}",
     "@L 0-1 a | @R 1-2 b"},
    {"a.json",
     "{'job':{},'speakers':[{'time':'0','name':'F1'},{'time':'1','name':'M1'}],'words':[{'time"
     "':'0','duration':'1','name':'a'},{'time':'1','duration':'1','name':'b'}]}",
     "@F1 0-1 a | @M1 1-2 b"},
    {"a.json",
     "{'monologues':[{'speaker':0,'elements':[{'type':'text','value':'a','ts':0,'end_ts':1},{'"
     "type':'punct','value':', '},{'type':'tag','value':'crosstalk'},{'type':'punct','value':'"
     " '},{'type':'text','value':'b','ts':1,'end_ts':2}]}]}",
     "@0 0-2 a, [crosstalk] b"},
    {"a.json",
     "{'monologues':[{'speaker':1,'spans':[{'value':'a b','ts':0,'endTs':1}]}],'segments':[]}",
     "@1 0-1 a b"},
    {"a.json", "{'monologues':[{'speaker':1,'parts':['a']}]}", "!has no “elements”"},
    {"a.json",
     "{'transcripts':[{'channel_index':0,'text':'a (cough)','words':[{'text':'a','type':'word'"
     ",'start':2,'end':3,'speaker_id':'s0'},{'text':' ','type':'spacing'},{'text':'(cough)','t"
     "ype':'audio_event','speaker_id':'s0'}]},{'channel_index':1,'text':'b','words':[{'text':'"
     "b','start':0,'end':1}]}]}",
     "@1 0-1 b | @s0 2-3 a [cough]"},
    {"a.json",
     "{'Transcript':[{'Content':'A.','BeginOffsetMillis':500,'EndOffsetMillis':900,'Participan"
     "tRole':'AGENT','Items':[{'Content':'A','BeginOffsetMillis':500},{'Content':'.'}]}]}",
     "@AGENT 0.5-0.9 A."},
    {"a.json",
     "{'results':{'channels':[{'alternatives':[{'words':[{'word':'a','speaker':0}]}]},{'altern"
     "atives':[{'words':[{'word':'b','speaker':0}]}]}]}}",
     "@0-0 a | @1-0 b"},
    {"a.json",
     "{'results':[{'final':true,'alternatives':[{'transcript':'a b','timestamps':[['a',0,1],['"
     "b',1,2]]}]},{'final':false,'alternatives':[{'transcript':'c'}]}],'speaker_labels':[{'fro"
     "m':0,'speaker':0},{'from':1,'speaker':1}]}",
     "@0 0-1 a | @1 1-2 b"},
    {"a.json", "{'partial':'a'} {'result':[{'word':'a','start':0,'end':1}],'text':'a'} {'text':''}",
     "0-1 a"},
    {"a.json",
     "{'RecognitionStatus':'Success','DisplayText':'a'} {'RecognitionStatus':'NoMatch'} {'Reco"
     "gnitionStatus':'Success','DisplayText':'b'}",
     "a | b"},
    {"a.json", "{'RecognitionStatus':'Error'}", "!has no"},
    {"a.json",
     "{'tokens':[{'text':'He','start_ms':0,'end_ms':500},{'text':'llo','start_ms':500,'end_ms'"
     ":1000},{'text':' hoi','translation_status':'translation'}]}",
     "0-1 Hello"},
    {"a.json3",
     "{'events':[{'tStartMs':0},{'tStartMs':500,'dDurationMs':500,'segs':[{'utf8':'a'},{'utf8'"
     ":' b'}]}]}",
     "0.5-1 a b"},
    {"a.jsonl",
     "{'start':10,'duration':5,'supervisions':[{'id':'u','recording_id':'r','start':1,'duratio"
     "n':2,'text':'a','speaker':'A','gender':'f'}]}",
     "#u @A 11-13 a {gender=f}"},
    {"a.json", "{'duration':5,'supervisions':[]} {'tracks':[{'cut':{}}]}", "!has no “text”"},
    {"a.json",
     "[{'session_id':'S','ref':'U02','speaker':'P','words':'a','start_time':{'original':'0:00:"
     "01.5'},'end_time':{'original':'0:00:02'}}]",
     "@P 1.5-2 a"},
    {"a.json",
     "{'speakers':[{'speaker':'A','timestamp':[0,1]},{'speaker':'B','timestamp':[1,2]}],'chunk"
     "s':[{'timestamp':[0,1],'text':'a b'},{'timestamp':[1,null],'text':'c'}]}",
     "@A 0-1 a b | @B 1-nan c"},
    {"a.json", "{'segments':[{'text':'a','start':0,'end':1},{'text':'b','start':'soon','end':2}]}",
     "0-1 a | 1-2 b"},
};

static const Case others[] = {
    {"a.json", "{'transcript':'Speaker 1: a\\nSpeaker 2: b'}", "@Speaker 1 a | @Speaker 2 b"},
    {"a.json", "{'text':'Speaker 1: a','turns':[{'speaker':1,'text':'a'}]}", "@1 a"},
    {"a.json", "[{'key':'u1','text':'a','timestamp':[[0,9]]},{'key':'u2','text':'b'}]",
     "#u1 a | #u2 b"},
    {"a.json",
     "{'text':'世界 "
     "はい','words':[{'text':'世','speaker':1,'start':0,'end':1},{'text':'界','speaker':1,'start':"
     "1,'end':2},"
     "{'text':'は','speaker':2,'start':2,'end':3},{'text':'い','speaker':2,'start':3,'end':4}]}",
     "@1 0-2 世界 | @2 2-4 はい"},
    {"a.txt", "{'name':'x','text':'y'}", "y"},
    {"a.json", "{'text':'','segments':[],'language':'en'}", ""},
    {"a.json", "{'data':{'output':{'transcription':'a b'}}}", "a b"},
    {"a.json",
     "{'turns':[{'speaker':{'name':'A'},'startTime':'0:01','endTime':'0:02','content':'a b'}]}",
     "@A 1-2 a b"},
    {"a.json", "{'text':'we went to Paris in May','items':[{'text':'Paris'},{'text':'May'}]}",
     "we went to Paris in May"},
    {"a.json", "{'text':'a b','results':[{'text':'a b'},{'text':'a be'}]}", "a b"},
    {"a.json", "[{'word':' mm','start':0,'end':1},{'word':'-hmm','start':1,'end':2}]",
     "0-2 mm-hmm"},
    {"a.json", "{'u1':'a','u2':'b'}", "#u1 a | #u2 b"},
    {"a.json", "{'u1':{'text':'a','n':1.0}}", "#u1 a {n=1}"},
    {"a.json", "{'results':[{'id':'u1','text':'a'},{'id':'u2','text':'b'}]}", "#u1 a | #u2 b"},
    {"a.json", "{'model':'large','wer':'0.1'}", "!this kind of JSON"},
    {"a.json", "{'segments':[{'start':0,'end':1,'speaker':'A'}]}", "!this kind of JSON"},
    {"a.json", "{'results':[{'alternatives':[{'said':'a'}]}]}", "!this kind of JSON"},
    {"a.json", "{'text':'a','text':'b'}", "!the key “text” twice"},
    {"a.json", "{'text':'a'} {'text':'b'", "!JSON"},
    {"a.json", "{'text':'a'} {'text", "!JSON"},
    {"a.json", "{'text':'a\\u0000\\ud83d\\ude00'}", "a\uFFFD😀"},
};

/* Each says "a", from 1 to 2 seconds, with a confidence of a half. */
static void test_words_keep_times_and_confidences(void)
{
    static const char *const texts[] = {
        "{'segments':[{'text':'a','start':0,'end':3}],'words':[{'word':'a','start':1,'end':2,'"
        "score':0.5}]}",
        "{'results':[{'start_time':1,'end_time':2,'alternatives':[{'content':'a','confidence':0.5}]"
        "}]}",
        "{'monologues':[{'elements':[{'value':'a','ts':1,'end_ts':2,'confidence':0.5}]}]}",
        "{'text':'a','words':[{'text':'a','type':'word','start':1,'end':2,'logprob':-0.693147}]}",
        "{'text':'a','result':[{'word':'a','start':1,'end':2,'conf':0.5}]}",
        "{'text':'a','words':[{'text':'a','start':1000,'end':2000,'confidence':0.5}]}",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Transcript) transcript = transcript_read(
            case_file(&(Case){"a.json", texts[i], NULL}), SIDE_HYPOTHESIS, &(ReadOptions){0}, NULL);
        WordTime time = transcript->segments.items[0].detail->words[0].time;
        g_assert_cmpfloat(time.start, ==, 1);
        g_assert_cmpfloat(time.end, ==, 2);
        g_assert_cmpfloat_with_epsilon(time.confidence, 0.5, 1e-5);
    }
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_set_nonfatal_assertions();
    add_cases("vendors", vendors, G_N_ELEMENTS(vendors));
    add_cases("others", others, G_N_ELEMENTS(others));
    g_test_add_func("/read/json/words", test_words_keep_times_and_confidences);
    return g_test_run();
}
