/* Words of overlapping turns. */
#include "align/oracle.h"
#include "support/support.h"

#include <math.h>

/* Makes a turn of the reference words that are in none yet. */
static void end_turn(Bench *bench, guint32 speaker, double start, double end)
{
    guint32 first = 0;
    for (gsize i = 0; i < bench->turns.count; i++)
        first += bench->turns.items[i].word_count;
    array_push(&bench->turns, (Turn){first, bench->ref.words.count - first, speaker, start, end});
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
        {"yeah sure", 1, 2, "how long yeah>yes has it been -sure"},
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

static void test_likely_pairs(void)
{
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, 0);
    bench_set_texts(bench, "take tablets for days", "take two tablets mm for few days");
    end_turn(bench, 0, 0, 5);
    bench_add_text(bench, &bench->ref, "uh-huh");
    end_turn(bench, 1, 2, 3);
    bench_expect(bench, "take +two tablets uh-huh>mm for +few days");
    g_assert_cmpint(matcher_in_order(bench->matcher)->items[7].op, ==, 'D');
    bench->turns.count = 0;
    bench_align(bench, FALSE);
    g_assert_null(matcher_in_order(bench->matcher));
}

/* Whether a turn's next word may be read, given how many of each turn's have been. */
static gboolean may_read(const Bench *bench, const guint32 *read, gsize turn)
{
    const Turn *turns = bench->turns.items;
    for (gsize earlier = turn - MIN(turn, 40); earlier < turn; earlier++)
        if (read[earlier] < turns[earlier].word_count &&
            (turns[earlier].speaker == turns[turn].speaker ||
             turns[earlier].end <= turns[turn].start))
            return FALSE;
    return read[turn] < turns[turn].word_count;
}

static void assert_order_allowed(const Bench *bench)
{
    g_autofree guint32 *read = g_new0(guint32, bench->turns.count);
    g_autofree guint32 *turn_of = g_new0(guint32, bench->ref.words.count + 1);
    for (guint32 turn = 0; turn < bench->turns.count; turn++)
        for (guint32 i = 0; i < bench->turns.items[turn].word_count; i++)
            turn_of[bench->turns.items[turn].first_word + i] = turn;
    guint32 ref = 0;
    guint32 hyp = 0;
    for (gsize i = 0; i < bench->pairs.count; i++) {
        Pair pair = bench->pairs.items[i];
        g_assert_true(pair.hyp == NO_PLACE || pair.hyp == hyp++);
        if (pair.ref == NO_PLACE)
            continue;
        guint32 turn = turn_of[pair.ref];
        g_assert_true(may_read(bench, read, turn));
        g_assert_cmpuint(pair.ref, ==, bench->turns.items[turn].first_word + read[turn]++);
        ref++;
    }
    g_assert_cmpuint(ref, ==, bench->ref.words.count);
    g_assert_cmpuint(hyp, ==, bench->hyp.words.count);
}

/* The best rank of all allowed orders that begin with `order`. */
static Rank best_order(Bench *bench, guint32 *read, Wording *order)
{
    if (order->words.count == bench->ref.words.count)
        return oracle_rank(bench, order, &bench->hyp);
    Rank best = {.errors = G_MAXINT32};
    for (gsize turn = 0; turn < bench->turns.count; turn++) {
        if (!may_read(bench, read, turn))
            continue;
        add_word(order, bench->ref.words.items[bench->turns.items[turn].first_word + read[turn]++],
                 0);
        Rank rank = best_order(bench, read, order);
        best = rank_compare(rank, best) < 0 ? rank : best;
        read[turn]--;
        order->origins.count = --order->words.count;
    }
    return best;
}

static void test_against_all_orders(void)
{
    g_autoptr(Bench) bench = bench_new(COSTS_EDIT, 0);
    Wording order = {0};
    for (guint round = 0; round < 400; round++) {
        guint32 read[4] = {0};
        bench_set_texts(bench, "", "");
        for (guint32 turn = 0; turn < G_N_ELEMENTS(read); turn++) {
            for (guint32 count = bench_random(bench, 3); count > 0; count--)
                add_word(&bench->ref, bench_random_word(bench, 6), 0);
            guint32 speaker = bench_random(bench, 4);
            for (guint32 earlier = 0; earlier < turn; earlier++)
                if (bench->turns.items[earlier].speaker == speaker)
                    bench->turns.items[earlier].end = MIN(bench->turns.items[earlier].end, turn);
            end_turn(bench, speaker, turn, turn + 1 + bench_random(bench, 4));
        }
        for (guint32 count = bench_random(bench, 8); count > 0; count--)
            add_word(&bench->hyp, bench_random_word(bench, 6), 0);
        bench_align(bench, round % 2);
        assert_order_allowed(bench);
        Rank rank = bench_rank_pairs(bench);
        Rank best = best_order(bench, read, &order);
        g_assert_cmpint(rank.errors, ==, best.errors);
        g_assert_cmpint(rank.wrong, ==, best.wrong);
    }
    wording_clear(&order);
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

/* More speakers at once than there are lanes, for longer than the search remembers. */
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
    g_test_add_func("/overlap/likely-pairs", test_likely_pairs);
    g_test_add_func("/overlap/against-all-orders", test_against_all_orders);
    g_test_add_func("/overlap/chains", test_chains_of_overlap);
    g_test_add_func("/overlap/crowd", test_crowd);
    return g_test_run();
}
