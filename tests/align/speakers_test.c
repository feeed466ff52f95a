/* The kernels of cpWER and tcpWER, each against trying everything. */
#include "align/speakers.h"
#include "align/timed.h"
#include "support/support.h"

enum { MOST = 6, LONGEST = 600, VARIETY = 5 };

/* The highest sum for the columns from `column` on, with the rows in the bits of `taken` gone. */
static gint64 best_sum(const gint64 *gains, guint rows, guint columns, guint column, guint taken)
{
    if (column == columns)
        return 0;
    gint64 best = best_sum(gains, rows, columns, column + 1, taken);
    for (guint row = 0; row < rows; row++) {
        if (taken >> row & 1)
            continue;
        gint64 rest = best_sum(gains, rows, columns, column + 1, taken | 1U << row);
        best = MAX(best, gains[row * columns + column] + rest);
    }
    return best;
}

/* Also checks that no row is given twice, and that as many are given as can be. */
static gint64 assigned_sum(const gint64 *gains, guint rows, guint columns)
{
    g_autofree guint32 *row_of = assignment_find(gains, rows, columns);
    guint64 taken = 0;
    gint64 sum = 0;
    for (guint column = 0; column < columns; column++) {
        if (row_of[column] == UNASSIGNED)
            continue;
        g_assert_cmpuint(row_of[column], <, rows);
        g_assert_false(taken >> row_of[column] & 1);
        taken |= 1ULL << row_of[column];
        sum += gains[row_of[column] * columns + column];
    }
    g_assert_cmpint(__builtin_popcountll(taken), ==, MIN(rows, columns));
    return sum;
}

static void test_assignment(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint round = 0; round < 1500; round++) {
        guint rows = g_rand_int_range(random, 0, MOST + 1);
        guint columns = g_rand_int_range(random, 0, MOST + 1);
        gint64 gains[MOST * MOST];
        for (guint i = 0; i < G_N_ELEMENTS(gains); i++)
            gains[i] = g_rand_int_range(random, 0, round % 2 ? 3 : 1000);
        g_assert_cmpint(assigned_sum(gains, rows, columns), ==,
                        best_sum(gains, rows, columns, 0, 0));
    }
}

/* Products are highest in sum where the large go together, which no greedy start shows here. */
static void test_thirty_speakers(void)
{
    enum { COUNT = 30 };
    gint64 gains[COUNT * COUNT];
    gint64 best = 0;
    for (gint64 row = 0; row < COUNT; row++) {
        best += row * row;
        for (gint64 column = 0; column < COUNT; column++)
            gains[row * COUNT + column] = row * (column * 7 % COUNT);
    }
    g_assert_cmpint(assigned_sum(gains, COUNT, COUNT), ==, best);
}

typedef struct {
    WordId words[LONGEST];
    WordInterval spans[LONGEST];
} Speech;

/* Whole seconds make spans touch often. With `jitter`, they are out of order. */
static TimedSequence make_speech(GRand *random, Speech *speech, guint longest, int jitter)
{
    guint32 count = g_rand_int_range(random, 0, (int)longest + 1);
    for (guint32 i = 0, now = 0; i < count; i++, now += g_rand_int_range(random, 0, 3)) {
        double start = now + g_rand_int_range(random, 0, jitter + 1);
        speech->words[i] = g_rand_int_range(random, 0, VARIETY);
        speech->spans[i] = (WordInterval){start, start + g_rand_int_range(random, 0, 6)};
    }
    return (TimedSequence){{speech->words, count}, speech->spans};
}

static gboolean may_pair(TimedSequence ref, TimedSequence hyp, Step step)
{
    return ref.spans[step.ref].start < hyp.spans[step.hyp].end &&
           hyp.spans[step.hyp].start < ref.spans[step.ref].end;
}

static guint32 full_matrix(TimedSequence ref, TimedSequence hyp, gboolean in_time)
{
    guint32 row[LONGEST + 1] = {0};
    for (guint32 j = 0; j <= hyp.words.count; j++)
        row[j] = j;
    for (guint32 i = 0; i < ref.words.count; i++) {
        guint32 diagonal = row[0]++;
        for (guint32 j = 0; j < hyp.words.count; j++) {
            guint32 best = MIN(row[j], row[j + 1]) + 1;
            if (!in_time || may_pair(ref, hyp, (Step){i, j}))
                best = MIN(best, diagonal + (ref.words.words[i] != hyp.words.words[j]));
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[hyp.words.count];
}

static guint32 count_errors(TimedSequence ref, TimedSequence hyp, const Steps *path)
{
    Step next = {0, 0};
    guint32 errors = 0;
    for (gsize i = 0; i < path->count; i++) {
        Step step = path->items[i];
        gboolean pairs = step.ref != STEP_GAP && step.hyp != STEP_GAP;
        g_assert_true(step.ref == STEP_GAP || step.ref == next.ref++);
        g_assert_true(step.hyp == STEP_GAP || step.hyp == next.hyp++);
        g_assert_true(!pairs || may_pair(ref, hyp, step));
        errors += !pairs || ref.words.words[step.ref] != hyp.words.words[step.hyp];
    }
    g_assert_true(next.ref == ref.words.count && next.hyp == hyp.words.count);
    return errors;
}

static void test_distances(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree Speech *speeches = g_new0(Speech, 2);
    CorridorFinder finder = {0};
    TimedAligner aligner = {0};
    Steps path = {0};
    for (guint round = 0; round < 1500; round++) {
        guint longest = round % 25 ? 12 : LONGEST;
        TimedSequence ref = make_speech(random, &speeches[0], longest, round % 2 ? 9 : 0);
        TimedSequence hyp = make_speech(random, &speeches[1], longest, round % 3 ? 0 : 9);
        g_assert_cmpuint(edit_distance(&finder, ref.words, hyp.words, VARIETY), ==,
                         full_matrix(ref, hyp, FALSE));
        guint32 errors = full_matrix(ref, hyp, TRUE);
        g_assert_cmpuint(ref.words.count + hyp.words.count - timed_savings(&aligner, ref, hyp), ==,
                         errors);
        timed_align(&aligner, ref, hyp, &path);
        g_assert_cmpuint(count_errors(ref, hyp, &path), ==, errors);
    }
    corridor_finder_clear(&finder);
    timed_aligner_clear(&aligner);
    array_free(&path);
}

static void make_talk(GRand *random, SpeakerTexts *texts)
{
    WordId words[60];
    guint32 speakers[G_N_ELEMENTS(words)];
    guint32 count = g_rand_int_range(random, 0, G_N_ELEMENTS(words));
    int speaker_count = g_rand_int_range(random, 1, MOST + 1);
    for (guint32 i = 0; i < count; i++) {
        words[i] = g_rand_int_range(random, 0, VARIETY);
        speakers[i] = 100 - g_rand_int_range(random, 0, speaker_count);
    }
    speaker_texts_set(texts, (Sequence){words, count}, speakers);
}

/* Leaving pairs of speakers unweighed loses nothing. */
static void test_speakers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(SpeakerTexts) ref = {0};
    g_auto(SpeakerTexts) hyp = {0};
    CorridorFinder finder = {0};
    for (guint round = 0; round < 500; round++) {
        make_talk(random, &ref);
        make_talk(random, &hyp);
        guint rows = ref.names.count;
        guint columns = hyp.names.count;
        gint64 savings[MOST * MOST] = {0};
        for (guint pair = 0; pair < rows * columns; pair++) {
            TimedSequence said = {.words = speaker_text(&ref, pair / columns)};
            TimedSequence heard = {.words = speaker_text(&hyp, pair % columns)};
            savings[pair] = said.words.count + heard.words.count - full_matrix(said, heard, FALSE);
        }
        g_autofree guint32 *assigned =
            speakers_assign(&(SpeakerProblem){&ref, &hyp, VARIETY, NULL}, &finder);
        gint64 sum = 0;
        for (guint column = 0; column < columns; column++)
            sum +=
                assigned[column] == UNASSIGNED ? 0 : savings[assigned[column] * columns + column];
        g_assert_cmpint(sum, ==, best_sum(savings, rows, columns, 0, 0));
    }
    corridor_finder_clear(&finder);
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/speakers/assignment", test_assignment);
    g_test_add_func("/speakers/thirty", test_thirty_speakers);
    g_test_add_func("/speakers/distances", test_distances);
    g_test_add_func("/speakers/fewest-errors", test_speakers);
    return g_test_run();
}
