/* With pairs rewarded and gaps free, scores never fall along a row, so a row is kept as the list of
 * its rises. The shorter sequence gives the rows, as that makes the list short. */
#include "align/staircase.h"

#include <stdlib.h>

/* A substitution saves one error against two gaps, and a match saves two. */
#define SUBSTITUTION_SCORE (G_GUINT64_CONSTANT(1) << 32)
#define MATCH_SCORE (2 * SUBSTITUTION_SCORE + 1)
#define NO_LINK G_MAXUINT32

enum { MAX_RISES = 1 << 23 };

/* A pair on a path, and the pair before it. */
typedef struct {
    guint32 row;
    guint32 column;
    guint32 previous;
} Link;

typedef struct {
    guint64 score;
    guint32 column;
    guint32 link;
    gboolean paired; /* it ends in a pair that has no link yet */
} Rise;

typedef ARRAY_OF(Rise) Rises;

typedef struct {
    Sequence down;
    Sequence across;
    guint64 *occurrences; /* the words across, each above its index, sorted */
    Rises above;
    Rises row;
    ARRAY_OF(Link) links;
} Staircase;

static int compare_occurrences(const void *a, const void *b)
{
    guint64 first = *(const guint64 *)a;
    guint64 second = *(const guint64 *)b;
    return (first > second) - (first < second);
}

/* The first index from `start` on that holds `word`, or G_MAXUINT32. */
static guint32 next_occurrence(const Staircase *stairs, WordId word, guint32 start)
{
    guint64 key = (guint64)word << 32 | start;
    gsize low = 0;
    for (gsize high = stairs->across.count; low < high;) {
        gsize middle = (low + high) / 2;
        if (stairs->occurrences[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    gboolean found = low < stairs->across.count && stairs->occurrences[low] >> 32 == word;
    return found ? (guint32)stairs->occurrences[low] : G_MAXUINT32;
}

/* Rises must be offered from left to right. */
static void offer(Rises *row, RowSpan span, Rise rise)
{
    const Rise *last = row->count ? &row->items[row->count - 1] : NULL;
    if (rise.column > span.last || (last && rise.score <= last->score))
        return;
    if (last && rise.column <= MAX(last->column, span.first))
        row->count--;
    array_push(row, rise);
}

static void descend_row(Staircase *stairs, guint32 row, RowSpan span)
{
    Rises above = stairs->row;
    stairs->row = stairs->above;
    stairs->above = above;
    stairs->row.count = 0;
    for (gsize i = 0; i < above.count; i++) {
        Rise rise = above.items[i];
        guint32 end = i + 1 < above.count ? above.items[i + 1].column : span.last;
        guint32 match = next_occurrence(stairs, stairs->down.words[row], rise.column);
        offer(&stairs->row, span, rise);
        offer(&stairs->row, span,
              (Rise){rise.score + SUBSTITUTION_SCORE, rise.column + 1, rise.link, TRUE});
        if (match < end)
            offer(&stairs->row, span, (Rise){rise.score + MATCH_SCORE, match + 1, rise.link, TRUE});
    }
    for (gsize i = 0; i < stairs->row.count; i++) {
        Rise *rise = &stairs->row.items[i];
        if (!rise->paired)
            continue;
        array_push(&stairs->links, (Link){row, rise->column - 1, rise->link});
        *rise = (Rise){rise->score, rise->column, stairs->links.count - 1, FALSE};
    }
}

static Step make_step(guint32 down, guint32 across, gboolean turned)
{
    return turned ? (Step){across, down} : (Step){down, across};
}

static void trace(const Staircase *stairs, gboolean turned, Steps *path)
{
    guint32 row = stairs->down.count;
    guint32 column = stairs->across.count;
    path->count = 0;
    for (guint32 index = stairs->row.items[stairs->row.count - 1].link;;) {
        const Link *link = index == NO_LINK ? NULL : &stairs->links.items[index];
        while (row > (link ? link->row + 1 : 0))
            array_push(path, make_step(--row, STEP_GAP, turned));
        while (column > (link ? link->column + 1 : 0))
            array_push(path, make_step(STEP_GAP, --column, turned));
        if (!link)
            break;
        array_push(path, make_step(--row, --column, turned));
        index = link->previous;
    }
    steps_reverse(path, 0);
}

/* The corridor's rows in `column`, given those in the column before. */
static RowSpan turn_span(const Region *corridor, guint32 column, RowSpan rows)
{
    while (corridor->items[rows.first].last < column)
        rows.first++;
    while (rows.last + 1 < corridor->count && corridor->items[rows.last + 1].first <= column)
        rows.last++;
    return rows;
}

gboolean staircase_align(Sequence ref, Sequence hyp, const Region *corridor, Steps *path)
{
    gboolean turned = ref.count > hyp.count;
    Staircase stairs = {.down = turned ? hyp : ref, .across = turned ? ref : hyp};
    g_autofree guint64 *occurrences = g_new(guint64, stairs.across.count + 1);
    for (guint32 i = 0; i < stairs.across.count; i++)
        occurrences[i] = (guint64)stairs.across.words[i] << 32 | i;
    qsort(occurrences, stairs.across.count, sizeof *occurrences, compare_occurrences);
    stairs.occurrences = occurrences;

    array_push(&stairs.row, (Rise){.link = NO_LINK});
    RowSpan span = {0, 0};
    gsize rises = 0;
    for (guint32 row = 0; row < stairs.down.count && rises <= MAX_RISES; row++) {
        span = turned ? turn_span(corridor, row + 1, span) : corridor->items[row + 1];
        descend_row(&stairs, row, span);
        rises += stairs.row.count;
    }
    if (rises <= MAX_RISES)
        trace(&stairs, turned, path);
    array_free(&stairs.above);
    array_free(&stairs.row);
    array_free(&stairs.links);
    return rises <= MAX_RISES;
}
