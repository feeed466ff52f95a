/* A correct pair saves two errors and a substitution one, and gaps are free. So a row of savings
 * never falls, and differs from the row above only near the words that overlap its own. */
#include "align/timed.h"

#include <math.h>

enum { TIMED_DELETION, TIMED_INSERTION, TIMED_PAIR };

/* Times that are equal in decimals may differ by this much after rounding. */
static const double ROUNDING = 1e-9;

/* For each word, the earliest start from there on. */
static const double *find_earliest(TimedSequence text, double *earliest)
{
    earliest[text.words.count] = INFINITY;
    for (guint32 i = text.words.count; i-- > 0;)
        earliest[i] = MIN(earliest[i + 1], text.spans[i].start);
    return earliest;
}

/* Gives each reference word the columns from `first` to `last`: the hypothesis words from index
 * `first` to before `last` are all that it can overlap. Neither edge turns back. */
static void find_region(TimedAligner *aligner, TimedSequence ref, TimedSequence hyp)
{
    array_reserve(&aligner->earliest, (gsize)ref.words.count + hyp.words.count + 2);
    const double *said = find_earliest(ref, aligner->earliest.items);
    const double *heard = find_earliest(hyp, aligner->earliest.items + ref.words.count + 1);
    aligner->region.count = 0;
    RowSpan *spans = array_extend(&aligner->region, ref.words.count);
    RowSpan span = {0, 0};
    for (guint32 row = 0; row < ref.words.count; row++) {
        while (heard[span.last] < ref.spans[row].end)
            span.last++;
        while (span.first < span.last && hyp.spans[span.first].end <= said[row])
            span.first++;
        spans[row] = span;
    }
}

/* Also notes each cell's move, unless `moves` is NULL. */
static inline guint32 fill_savings(TimedAligner *aligner, TimedSequence ref, TimedSequence hyp,
                                   guint8 *moves)
{
    array_reserve(&aligner->savings, (gsize)hyp.words.count + 1);
    guint32 *savings = aligner->savings.items;
    guint32 known = 0;
    savings[0] = 0;
    for (guint32 row = 0; row < ref.words.count; row++) {
        RowSpan span = aligner->region.items[row];
        WordInterval said = {ref.spans[row].start + ROUNDING, ref.spans[row].end - ROUNDING};
        WordId word = ref.words.words[row];
        for (; known < span.last; known++)
            savings[known + 1] = savings[known];
        guint32 diagonal = savings[span.first];
        guint32 left = diagonal;
        for (guint32 i = span.first; i < span.last; i++) {
            guint32 above = savings[i + 1];
            guint overlaps = (hyp.spans[i].start < said.end) & (hyp.spans[i].end > said.start);
            guint32 paired = overlaps * (diagonal + 1 + (hyp.words.words[i] == word));
            guint32 best = MAX(MAX(above, paired), left);
            if (moves && overlaps && paired == best)
                *moves++ = TIMED_PAIR;
            else if (moves)
                *moves++ = left == best ? TIMED_INSERTION : TIMED_DELETION;
            savings[i + 1] = left = best;
            diagonal = above;
        }
    }
    return savings[known];
}

guint64 timed_count_cells(TimedAligner *aligner, TimedSequence ref, TimedSequence hyp)
{
    find_region(aligner, ref, hyp);
    return region_area(&aligner->region) - ref.words.count;
}

guint32 timed_savings(TimedAligner *aligner, TimedSequence ref, TimedSequence hyp)
{
    find_region(aligner, ref, hyp);
    return fill_savings(aligner, ref, hyp, NULL);
}

void timed_align(TimedAligner *aligner, TimedSequence ref, TimedSequence hyp, Steps *path)
{
    gsize cell = timed_count_cells(aligner, ref, hyp);
    array_reserve(&aligner->moves, cell + 1);
    fill_savings(aligner, ref, hyp, aligner->moves.items);

    path->count = 0;
    guint32 column = hyp.words.count;
    for (guint32 row = ref.words.count; row-- > 0;) {
        RowSpan span = aligner->region.items[row];
        cell -= span.last - span.first;
        const guint8 *moves = aligner->moves.items + cell;
        while (column > span.last ||
               (column > span.first && moves[column - 1 - span.first] == TIMED_INSERTION))
            array_push(path, (Step){STEP_GAP, --column});
        gboolean pairs = column > span.first && moves[column - 1 - span.first] == TIMED_PAIR;
        array_push(path, (Step){row, pairs ? --column : STEP_GAP});
    }
    while (column > 0)
        array_push(path, (Step){STEP_GAP, --column});
    steps_reverse(path, 0);
}

void timed_aligner_clear(TimedAligner *aligner)
{
    array_free(&aligner->region);
    array_free(&aligner->earliest);
    array_free(&aligner->savings);
    array_free(&aligner->moves);
}
