/* Words of overlapping turns. */
#include "align/oracle.h"
#include "support/support.h"

#include <math.h>

/* Makes a turn of the side's words that are in none yet. */
static void add_turn(TurnList *turns, const Wording *side, guint32 speaker, double start,
                     double end)
{
    guint32 first = 0;
    for (gsize i = 0; i < turns->count; i++)
        first += turns->items[i].word_count;
    array_push(turns, (Turn){first, side->words.count - first, speaker, start, end});
}

static void end_turn(Bench *bench, guint32 speaker, double start, double end)
{
    add_turn(&bench->turns, &bench->ref, speaker, start, end);
}

static void test_examples(void)
{
    static const struct {
        const char *reply;
        guint32 speaker;
        double start;
        const char *expected;
    } cases[] = {
        {"yes", 1, 2, "how long yes has it been"},
        {"yes", 0, 2, "how long +yes has it been -yes"},
        {"yes", 1, 5, "how long +yes has it been -yes"},
        {"yes", 1, NAN, "how long +yes has it been -yes"},
        {"yeah sure", 1, 2, "how long +yes has it been -yeah -sure"},
        {"{ yes / }", 1, 2, "how long yes has it been"},
        {"{ no / yes } uh (so)", 1, 2, "how long yes has it been uh= so="},
        {"(yes) { / }", 1, 2, "how long yes has it been"},
    };
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, FORGIVE_OPTIONAL | FORGIVE_FILLERS);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        bench_set_texts(bench, "how long has it been", "how long yes has it been");
        end_turn(bench, 0, 0, 5);
        end_turn(bench, 2, 1, 9);
        bench_add_text(bench, &bench->ref, cases[i].reply);
        end_turn(bench, cases[i].speaker, cases[i].start, 6);
        bench_expect(bench, cases[i].expected);
    }
}

/* Only a word that was recognised gains by overlap, or one that such words carry along. */
static void test_no_cheaper_errors(void)
{
    static const char *const cases[][3] = {
        {"okay", "take the tablets daily", "take +the tablets daily -okay"},
        {"uh-huh", "take tablets mm daily", "take tablets +mm daily -uh-huh"},
        {"okay", "take okay pills daily", "take okay tablets>pills daily"},
        {"okay sure", "take okay the tablets daily", "take okay +the -sure tablets daily"},
        {"okay thanks", "take okay tanks tablets daily", "take okay thanks>tanks tablets daily"},
        {"how are you", "take how do you tablets daily", "take how are>do you tablets daily"},
        {"okay", "take tablets daily please", "take tablets daily okay>please"},
    };
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        bench_set_texts(bench, "take tablets daily", cases[i][1]);
        end_turn(bench, 0, 0, 5);
        bench_add_text(bench, &bench->ref, cases[i][0]);
        end_turn(bench, 1, 2, 3);
        bench_expect(bench, cases[i][2]);
    }
}

/* Whether a turn's next word may be read, given how many of each turn's have been. */
static gboolean may_read(const TurnList *list, const guint32 *read, gsize turn)
{
    const Turn *turns = list->items;
    for (gsize earlier = turn - MIN(turn, 40); earlier < turn; earlier++)
        if (read[earlier] < turns[earlier].word_count &&
            (turns[earlier].speaker == turns[turn].speaker ||
             turns[earlier].end <= turns[turn].start))
            return FALSE;
    return read[turn] < turns[turn].word_count;
}

static void assert_side_allowed(const Bench *bench, guint side, const TurnList *turns, gsize words)
{
    g_autofree guint32 *read = g_new0(guint32, turns->count + 1);
    g_autofree const Turn **turn_of = turns_by_word((Turns){turns->items, turns->count});
    guint32 count = 0;
    for (gsize i = 0; i < bench->pairs.count; i++) {
        guint32 place = pair_place(bench->pairs.items[i], side);
        if (place == NO_PLACE)
            continue;
        if (turn_of) {
            gsize turn = turn_of[place] - turns->items;
            g_assert_true(may_read(turns, read, turn));
            g_assert_cmpuint(place, ==, turns->items[turn].first_word + read[turn]++);
        } else {
            g_assert_cmpuint(place, ==, count);
        }
        count++;
    }
    g_assert_cmpuint(count, ==, words);
}

static void assert_order_allowed(const Bench *bench)
{
    assert_side_allowed(bench, ON_REF, &bench->turns, bench->ref.words.count);
    assert_side_allowed(bench, ON_HYP, &bench->hyp_turns, bench->hyp.words.count);
}

enum { RANDOM_TURNS = 5 };

static void add_random_turns(Bench *bench, TurnList *turns, Wording *side)
{
    for (guint32 turn = 0; turn < RANDOM_TURNS; turn++) {
        for (guint32 count = bench_random(bench, 4); count > 0; count--)
            add_word(side, bench_random_word(bench, 6), 0);
        guint32 speaker = bench_random(bench, 4);
        for (guint32 earlier = 0; earlier < turn; earlier++)
            if (turns->items[earlier].speaker == speaker)
                turns->items[earlier].end = MIN(turns->items[earlier].end, turn);
        add_turn(turns, side, speaker, turn, turn + 1 + bench_random(bench, 4));
    }
}

/* Output that has some of the words in any allowed order has no errors but the lost words. */
static void test_any_allowed_order(void)
{
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, 0);
    for (guint round = 0; round < 400; round++) {
        guint32 read[RANDOM_TURNS] = {0};
        bench_set_texts(bench, "", "");
        add_random_turns(bench, &bench->turns, &bench->ref);
        for (gsize left = bench->ref.words.count; left > 0;) {
            guint32 turn = bench_random(bench, RANDOM_TURNS);
            if (!may_read(&bench->turns, read, turn))
                continue;
            WordId word =
                bench->ref.words.items[bench->turns.items[turn].first_word + read[turn]++];
            if (bench_random(bench, 4))
                add_word(&bench->hyp, word, 0);
            left--;
        }
        bench_align(bench, round % 2);
        assert_order_allowed(bench);
        g_assert_cmpint(bench_rank_pairs(bench).errors, ==,
                        bench->ref.words.count - bench->hyp.words.count);
    }
}

/* Whatever the two sides hold, their orders are allowed and no worse than the order as written. */
static void test_random_sides(void)
{
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, 0);
    for (guint round = 0; round < 2000; round++) {
        bench_set_texts(bench, "", "");
        add_random_turns(bench, &bench->turns, &bench->ref);
        add_random_turns(bench, &bench->hyp_turns, &bench->hyp);
        if (round % 4 == 0)
            bench->turns.count = 0;
        if (round % 4 == 1)
            bench->hyp_turns.count = 0;
        bench_align(bench, FALSE);
        assert_order_allowed(bench);
        g_assert_cmpint(
            rank_compare(bench_rank_pairs(bench), oracle_rank(bench, &bench->ref, &bench->hyp)), <=,
            0);
    }
}

/* One side has a long stream for each speaker, and the other their turns, with or without names. */
static void test_streams(void)
{
    enum { SPEAKERS = 3, TURNS = 150, LENGTH = 6 };
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, 0);
    for (guint round = 0; round < 4; round++) {
        bench_set_texts(bench, "", "");
        Wording *talk = round % 2 ? &bench->ref : &bench->hyp;
        Wording *streams = round % 2 ? &bench->hyp : &bench->ref;
        for (guint32 turn = 0; turn < TURNS; turn++) {
            for (guint32 i = 0; i < LENGTH; i++)
                add_word(talk, bench_random_word(bench, 5000), 0);
            if (round < 2)
                add_turn(round % 2 ? &bench->turns : &bench->hyp_turns, talk, turn % SPEAKERS, turn,
                         turn + 1);
        }
        for (guint32 speaker = 0; speaker < SPEAKERS; speaker++) {
            for (guint32 word = 0; word < TURNS * LENGTH; word++)
                if (word / LENGTH % SPEAKERS == speaker)
                    add_word(streams, talk->words.items[word], 0);
            add_turn(round % 2 ? &bench->hyp_turns : &bench->turns, streams, 9 - speaker, 0, TURNS);
        }
        bench_align(bench, FALSE);
        assert_order_allowed(bench);
        g_assert_cmpint(bench_rank_pairs(bench).errors, ==, 0);
    }
}

/* Speakers take turns of `length` words, each beginning before the last `at_once - 1` have ended,
 * and the hypothesis has every word at the time it was said. */
static void hold_meeting(Bench *bench, guint32 turns, guint32 length, guint32 at_once)
{
    bench_set_texts(bench, "", "");
    guint32 offset = length / at_once;
    for (guint32 turn = 0; turn < turns; turn++) {
        for (guint32 i = 0; i < length; i++)
            add_word(&bench->ref, bench_random_word(bench, 5000), 0);
        end_turn(bench, turn % at_once, turn * offset, turn * offset + length);
    }
    for (guint32 time = 0; time < turns * offset + length; time++)
        for (guint32 turn = time / offset - MIN(time / offset, at_once - 1);
             turn <= time / offset && turn < turns; turn++)
            add_word(&bench->hyp, bench->ref.words.items[turn * length + time - turn * offset], 0);
}

static void test_chains_of_overlap(void)
{
    static const guint32 meetings[][3] = {{100, 8, 2}, {40, 12, 4}, {2, 100, 2}, {12, 16, 8}};
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(meetings); i++) {
        hold_meeting(bench, meetings[i][0], meetings[i][1], meetings[i][2]);
        bench_align(bench, FALSE);
        assert_order_allowed(bench);
        g_assert_cmpint(bench_rank_pairs(bench).errors, ==, 0);
    }
}

/* More speakers at once than there are streams, for longer than the search remembers. */
static void test_crowd(void)
{
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, 0);
    hold_meeting(bench, 200, 24, 12);
    bench_align(bench, FALSE);
    assert_order_allowed(bench);
    gint64 errors = bench_rank_pairs(bench).errors;
    bench->turns.count = 0;
    bench_align(bench, FALSE);
    g_assert_cmpint(errors, <, bench_rank_pairs(bench).errors);
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/overlap/examples", test_examples);
    g_test_add_func("/overlap/no-cheaper-errors", test_no_cheaper_errors);
    g_test_add_func("/overlap/any-allowed-order", test_any_allowed_order);
    g_test_add_func("/overlap/random-sides", test_random_sides);
    g_test_add_func("/overlap/streams", test_streams);
    g_test_add_func("/overlap/chains", test_chains_of_overlap);
    g_test_add_func("/overlap/crowd", test_crowd);
    return g_test_run();
}
