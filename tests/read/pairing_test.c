#include "read/outline.h"
#include "support/support.h"

enum { MOST_FILES = 6 };

/* Each file is "name:text". The operands are the distinct first parts of the names, in order;
 * meta.csv is the table of attributes. */
typedef struct {
    const char *files[MOST_FILES];
    const char *expected;
    ComparisonOptions options;
} Case;

#define STM "r.stm:c A x 1 2 one\nc A x 3 4 two\nc B y 0 5 three"
#define CALLS "r.stm:c1 1 A 0 1 a\nc1 1 B 1 2 b\n007 1 A 0 1 c", "h.txt:"
#define GRID(text)                                                                                 \
    "File type = \"ooTextFile\" \"TextGrid\" 0 9 <exists> 1 \"IntervalTier\" \"t\" 0 9 1 " text

static const Case cases[] = {
    {{"r.txt:we left at two\nit was late", "h.txt:we left\nat two it was late"},
     .expected = "whole: we left at two+it was late = we left at two it was late"},
    {{"r.txt:we left at two\nit was late", "h.txt:we left at ten\nhe was late"},
     .expected = "line: we left at two = we left at ten | it was late = he was late"},
    {{"r.txt:a b c\nd e", "h.txt:a b\nc d e"},
     .expected = "line: a b c = a b | d e = c d e",
     .options = {.pair = PAIR_LINE}},
    {{"r.txt:a\nb", "h.txt:x\ny\n"}, .expected = "line: a = x | b = y"},
    {{"r.txt:a\n\nb\n\n", "h.txt:x\nw\n\n\n"}, .expected = "line: a = x |  = w | b ="},
    {{"r.txt:a\n\nb", "h.txt:x\ny"}, .expected = "line: a = x | b = y"},
    {{"r.txt:a\nb\nc", "h.txt:x\n\nz\n\n"}, .expected = "line: a = x | b = | c = z"},
    {{"r.txt:a\n\nb\nc", "h.txt:x y"}, .expected = "whole: a+b+c = x y"},
    {{"r.txt:a\nb", "h.txt:x"}, .expected = "!equally many lines", .options = {.pair = PAIR_LINE}},
    {{"r.txt:a\nb", "h.txt:x\ny"}, .expected = "whole: a+b = x y", .options = {.pair = PAIR_WHOLE}},
    {{"r.txt:a", "h.txt:x"}, .expected = "!no ids to pair by", .options = {.pair = PAIR_ID}},
    {{"r.txt:a", "h.txt:x"}, .expected = "!no times to pair by", .options = {.pair = PAIR_TIME}},
    {{"r.txt:", "h.txt:x"}, .expected = "line:  = x"},
    {{"r.txt:\n", "h.txt:\n"}, .expected = "line:  ="},
    {{"r.txt:a", "h.txt:"}, .expected = "whole: a missing"},
    {{"r.txt:u1 a\nu2 b\nu3 c", "h.txt:u2 y\nu9 z\nu1"}, .expected = "id: a = | b = y | c missing"},
    {{"r.txt:u1 a\nu2 b", "h.txt:u1 x\nu2 y", "g.txt:u2 z"},
     .expected = "id: b = y || id: b = z",
     .options = {.missing = MISSING_SKIP}},
    {{"r.txt:u1 a", "h.txt:"},
     .expected = "!no utterance is in every",
     .options = {.missing = MISSING_SKIP}},
    {{"r.txt:u1 a", "h.txt:u2 a"}, .expected = "!their ids, such as “u2” and “u1”, all differ"},
    {{"r.txt:oak a b\nelm c d\nash e f", "h.txt:ash e\noak a\nelm c", "g.txt:oak x\nelm y\nash z"},
     .expected = "id: a b = a | c d = c | e f = e || id: a b = x | c d = y | e f = z"},
    {{"r.txt:104 a b\n7 c d", "h.txt:7 c\n104 a"}, .expected = "id: a b = a | c d = c"},
    {{"r.txt:we go\nyou run", "h.txt:you go\nwe run"},
     .expected = "line: we go = you go | you run = we run"},
    {{"r/a.txt:007 is back", "r/b.txt:b", "r/c.txt:c", "h/a.txt:x"},
     .expected = "line: 007 is back = x | b missing | c missing"},
    {{"r/c_p.TextGrid:" GRID("2 3 \"b\""), "r/c_d.TextGrid:" GRID("0 1 \"a\""), "h/c.txt:x"},
     .expected = "whole: a+b = x"},
    {{"r/c_part1.TextGrid:" GRID("2 3 \"a\""), "r/c_part2.TextGrid:" GRID("0 1 \"b\""),
      "h/c.txt:x"},
     .expected = "!--recording"},
    {{"r.trn:a (One)\nb (two)", "h.txt:two y\nOne x"}, .expected = "id: a = x | b = y"},
    {{"r.trn:a (S-1)\nb (S-2)", "h.trn:y (s-2)\nx (s-1)"}, .expected = "id: a = x | b = y"},
    {{"r.txt:p-01 a\np-02 b\nq-01 c\nq-02 d", "h/q.txt:z", "h/p.txt:x"},
     .expected = "whole: a+b = x | c+d = z"},
    {{"r.txt:p-01 a\np-02 b\nq-01 c\nq-02 d", "h.txt:x"}, .expected = "whole: a+b+c+d = x"},
    {{"r/a_ref.txt:a", "r/b_ref.txt:b", "r/.DS_Store:\1", "h/A.out.TXT:x", "h/c.out.txt:z",
      "h/README.md:no"},
     .expected = "line: a = x | b missing"},
    {{"r/a_1.txt:a", "r/b_1.txt:b", "h/a_1.txt:x", "h/c_2.txt:z"},
     .expected = "line: a = x | b missing"},
    {{"r/a.txt:a\nb", "r/b.txt:c\nd", "h/a.txt:w\nx", "h/b.txt:y"},
     .expected = "whole: a+b = w x | c+d = y"},
    {{"r/caf\xC3\xA9.txt:a", "h/cafe\xCC\x81.txt:x"}, .expected = "line: a = x"},
    {{"r/p/1.txt:a", "r/q/1.txt:b", "h/q/1.txt:y", "h/p/1.txt:x"},
     .expected = "line: a = x | b = y"},
    {{"r/a.txt:a", "r/b.txt:b", "h/a.ctm:audio 1 0 1 x", "h/b.ctm:audio 1 0 1 y"},
     .expected = "whole: a = x | b = y"},
    {{"r/a.csv:id,text\n1,a", "r/b.csv:id,text\n1,b", "h/b.csv:id,text\n1,y"},
     .expected = "id: a missing | b = y"},
    {{"r/a.txt:a", "h/b.txt:x"}, .expected = "!their recordings, such as “b” and “a”, all differ"},
    {{"r/a.txt:a", "h/a.txt:x", "h/a.lab:y"}, .expected = "!are the same recording"},
    {{"r/a.txt:a", "h/a.txt:x", "h/a.srt:y"},
     .expected = "line: a = x",
     .options = {.read = {.format = {NULL, "txt"}}}},
    {{"r/a.txt:a", "h/a.wav:x"}, .expected = "!holds no transcripts"},
    {{"r/c_p.TextGrid:" GRID("2 3 \"b\""), "r/c_d.TextGrid:" GRID("0 1 \"a\""), "h/c.txt:x",
      "meta.csv:speaker,role\nd,doctor\np,patient"},
     .expected = "whole: a {role=doctor}+b {role=patient} = x",
     .options = {.read = {.recording_pattern = "(.*)_[dp]$"}}},
    {{"r/a.txt:a", "h/a.txt:x"},
     .expected = "!with a group",
     .options = {.read = {.recording_pattern = "a"}}},
    {{"r/a.txt:a", "h/a.txt:x"},
     .expected = "!matches no file",
     .options = {.read = {.recording_pattern = "(z)"}}},
    {{STM, "h.ctm:C b 1 1 z\nc a 9 1 late\nc a 1.5 1 gap\nc a 0 1 early"},
     .expected = "time: three = z | one = early | two = gap late"},
    {{STM, "h.ctm:c 1 1 1 x\nc 2 1 1 z"}, .expected = "time: three = z | one = x | two ="},
    {{STM, "h.ctm:c A 1 1 x\nc C 1 1 z"}, .expected = "time: three missing | one = x | two ="},
    {{STM, "h.ctm:c 1 1 1 x"}, .expected = "whole: three+one+two = x"},
    {{STM, "h.stm:c A x 3 4 y\nc B y 0 5 z"}, .expected = "time: three = z | one = | two = y"},
    {{"r.stm:c 1 x 0 2 a\nc 1 y 1 3 b\nc 1 x 3 4 c", "h.ctm:c 1 2 1 y\nc 1 3 1 z"},
     .expected = "time: a+b = y | c = z",
     .options = {.join_overlaps = TRUE}},
    {{"r.stm:c 1 x 0 1 a\nc 1 x 1 2 IGNORE_TIME_SEGMENT_IN_SCORING\nc 1 x 2 3 b",
      "h.ctm:c 1 0 1 x\nc 1 1 1 no\nc 1 2 1 y", "g.csv:word,start,end\nx,0,1\nno,1,2\ny,2,3"},
     .expected = "time: a = x | b = y || whole: a+b = x y"},
    {{"r.stm:c 1 x 1 2 IGNORETIMESEGMENTINSCORING", "h.txt:x"}, .expected = "!nothing to score"},
    {{"r.csv:start,end,text\n0,1,a\n1,2,b", "h.srt:0:00:00 --> 0:00:02\nx"},
     .expected = "time: a = | b = x",
     .options = {.pair = PAIR_TIME}},
    {{"r.csv:id,start,end,text\np,0,1,a\nq,1,2,b", "h.csv:id,start,end,text\ns,0,2,x"},
     .expected = "whole: a+b = x"},
    {{"m.jsonl:{\"text\":\"a\",\"pred_text\":\"x\",\"time\":1}"}, .expected = "id: a = x"},
    {{"m.jsonl:{\"audio_filepath\":\"c.wav\",\"offset\":1,\"text\":\"a\",\"pred_text\":\"x\"}"},
     .expected = "id: a = x"},
    {{"m.tsv:reference\thypA\thyp_words\thypB\na\tx\t1\ty"},
     .expected = "id: a {hyp_words=1} = x {hyp_words=1} || id: a {hyp_words=1} = y {hyp_words=1}"},
    {{"m.csv:id,system,ref,hyp\n1,p,a,x\n1,q,a,y\n2,q,b,z"},
     .expected = "id: a = x || id: a = y | b = z"},
    {{"m.csv:system,ref,hyp\np,a,x\nq,b,z\nq,a,y"}, .expected = "id: a = x || id: a = y | b = z"},
    {{"m.csv:id,worker,ref,hyp\n1,p,a,x\n1,q,a,y\n2,q,b,z"},
     .expected = "id: a = x || id: a = y",
     .options = {.missing = MISSING_SKIP}},
    {{"r.txt:one apple\ntwo pears", "h.txt:1 apple\n2 pears"},
     .expected = "line: one apple = 1 apple | two pears = 2 pears"},
    {{"r.txt:1 apple\n2 pears", "h.txt:apple pears"},
     .expected = "whole: apple+pears = apple pears"},
    {{"r.txt:Search: shoes\nCall: home", "h.txt:search shoes\ncall home"},
     .expected = "line: Search: shoes = search shoes | Call: home = call home"},
    {{"r.txt:Ann: shoes\nBo: home", "h.txt:shoes\nhome"},
     .expected = "line: shoes = shoes | home = home"},
    {{"r.txt:x_1 a\ny_1 b\nx_2 c", "h.txt:a b c"}, .expected = "whole: a+b+c = a b c"},
    {{"r/a.txt:a", "r/b.txt:b", "h/a_hyp.txt:x", "h/b_hyp.txt:y", "h/notes.txt:z",
      "h/summary.json:{}"},
     .expected = "line: a = x | b = y"},
    {{"r/a.txt:a", "r/b.txt:b", "h/a.txt:x", "h/b.json:{"}, .expected = "!b.json"},
    {{"r/c_p.TextGrid:" GRID("2 3 \"b\""), "r/c_d.TextGrid:" GRID("0 1 \"a\""), "r/jfk.txt:k",
      "h/c.txt:x", "h/jfk.txt:j", "h/e.txt:z"},
     .expected = "whole: a+b = x | k = j"},
    {{"m.csv:id,model,ref,hyp\n1,p,a,x\n1,q,a,y"}, .expected = "id: a = x || id: a = y"},
    {{"r.txt:a", "h.csv:reference,whisper\na,x"}, .expected = "!--hyp-column: reference, whisper"},
    {{"r.txt:a b c", "h.ctm:c A 0 0.5 a\nc A 1 0.5 c\nc B 0.5 0.5 b"},
     .expected = "whole: a b c = a b c"},
    {{"m.csv:id,text\n1,a"}, .expected = "!holds only one side"},
    {{CALLS, "meta.csv:Calls\n\nfile;level\nC1.wav;1,5\n7;NA"},
     .expected = "whole: a {level=1.5} missing | b {level=1.5} missing | c missing"},
    {{CALLS, "meta.csv:recording,speaker,age\nc1,A,old\n007,A,young"},
     .expected = "whole: a {age=old} missing | b missing | c {age=young} missing"},
    {{CALLS, "meta.csv:code,age\nB,old"},
     .expected = "whole: a missing | b {age=old} missing | c missing"},
    {{CALLS, "meta.csv:speaker,age\nA,old\nA,young"},
     .expected = "!meta.csv:3: line 2 is about the same"},
    {{CALLS, "meta.csv:speaker,age\nZ,old"}, .expected = "!no row is about this corpus"},
    {{"r.txt:u1 a", "h.txt:u1 x", "g.txt:u1 y", "meta.csv:id,system,guess\nu1,g,0.5"},
     .expected = "id: a = x || id: a = y {guess=0.5}"},
};

static void test_case(gconstpointer data)
{
    const Case *item = data;
    const char *paths[MOST_FILES + 1] = {0}, *meta = NULL;
    g_autoptr(GError) error = NULL;

    for (gsize i = 0, count = 0; i < MOST_FILES && item->files[i]; i++) {
        g_auto(GStrv) parts = g_strsplit(item->files[i], ":", 2);
        test_file(parts[0], parts[1]);
        const char *path = test_path(g_strdelimit(parts[0], "/", '\0'));
        if (g_str_equal(parts[0], "meta.csv"))
            meta = path;
        else if (!g_strv_contains(paths, path))
            paths[count++] = path;
    }
    g_autoptr(Comparison) comparison = comparison_load(paths, &item->options, &error);
    if (comparison && meta)
        comparison_add_attributes(comparison, meta, &item->options.read, &error);
    g_autofree char *outline = comparison ? outline_comparison(comparison) : NULL;
    assert_outcome(outline, error, item->expected);
}

static void check_names(const char *operands, const char *expected)
{
    g_auto(GStrv) names = g_strsplit(operands, " ", -1);
    const char *paths[MOST_FILES + 1] = {0};
    for (gsize i = 0; names[i]; i++)
        paths[i] = test_file(names[i], "a");
    g_autoptr(Comparison) comparison = comparison_load(paths, &(ComparisonOptions){0}, NULL);
    g_autoptr(GString) found = g_string_new(comparison->name);
    for (gsize i = 0; i < comparison->hypotheses.count; i++)
        g_string_append_printf(found, " %s", comparison->hypotheses.items[i].name);
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_names(void)
{
    check_names("clinic/ref-text.txt out/whisper-v3.5.txt.gz hyp.txt", "clinic whisper-v3.5 hyp");
    check_names("news/de/ref.txt p/out/hyp.txt q/out/hyp.txt big/text", "news-de p q big");
    check_names("calls.txt x.txt x.lab y.txt y.txt", "calls x.txt x.lab y y-2");
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_set_nonfatal_assertions();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strdup_printf("/pairing/%zu", i);
        g_test_add_data_func(name, &cases[i], test_case);
    }
    g_test_add_func("/pairing/names", test_names);
    return g_test_run();
}
