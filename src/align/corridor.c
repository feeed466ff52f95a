/* A pass down the matrix drops the cells that cannot lie on a path within a guessed number of
 * errors (after Ukkonen) and saves some rows. From those, each strip is computed again, near the
 * corridor only, and both edges are traced up through it. */
#include "align/corridor.h"

#include <string.h>

enum {
    SAVED_DISTANCES = 1 << 21, /* beyond about this many, only some strips get a checkpoint */
    MAX_STRIDE = 48,
    MAX_GROWTH = 8, /* of the guess, from one pass to the next */
};

typedef struct {
    CorridorFinder *finder;
    Sequence ref;
    Sequence hyp;
    guint32 last_strip;
    RowSpan edges;    /* the columns at which the two edges have arrived */
    guint32 distance; /* at the left one; or more */
} CorridorSearch;

static Sequence strip_words(const CorridorSearch *search, guint32 strip)
{
    guint32 row = strip * STRIP_ROWS;
    return (Sequence){search->ref.words + row, MIN(search->ref.count - row, STRIP_ROWS)};
}

static Sequence span_words(const CorridorSearch *search, RowSpan span)
{
    return (Sequence){search->hyp.words + span.first, span.last - span.first};
}

static void advance(const CorridorSearch *search, guint32 strip, RowSpan span)
{
    myers_advance(&search->finder->strip, strip_words(search, strip), span_words(search, span),
                  search->finder->distances.items + span.first);
}

/* Reaches the columns after `known` by insertions. */
static void extend_row(guint32 *distances, guint32 known, guint32 last)
{
    for (guint32 column = known; column < last; column++)
        distances[column + 1] = distances[known] + column + 1 - known;
}

static void save_row(CorridorFinder *finder, guint32 strip, RowSpan span)
{
    array_push(&finder->checkpoints, (Checkpoint){strip, span, finder->saved.count});
    gsize width = span_width(span);
    memcpy(array_extend(&finder->saved, width), finder->distances.items + span.first,
           width * sizeof(guint32));
}

/* The fewest errors of a path through this cell, as far as lengths tell. */
static gint64 least_errors(const CorridorSearch *search, guint32 row, guint32 column)
{
    gint64 surplus = (gint64)(search->hyp.count - column) - (search->ref.count - row);
    return search->finder->distances.items[column] + ABS(surplus);
}

/* Shrinks `span` to the cells within `guess` errors. FALSE if there is none. */
static gboolean trim_row(const CorridorSearch *search, guint32 row, gint64 guess, RowSpan *span)
{
    while (span->first < span->last && least_errors(search, row, span->first) > guess)
        span->first++;
    while (span->first < span->last && least_errors(search, row, span->last) > guess)
        span->last--;
    return least_errors(search, row, span->first) <= guess;
}

/* Goes down to the last strip. Gives the rows passed before `guess` proved too low, or all. */
static guint32 descend(const CorridorSearch *search, guint32 guess)
{
    CorridorFinder *finder = search->finder;
    guint32 *distances = finder->distances.items;
    gint64 surplus = (gint64)search->hyp.count - search->ref.count;
    guint32 stride = MIN(1 + (guint64)search->last_strip * guess / SAVED_DISTANCES, MAX_STRIDE);
    RowSpan span = {0, 0};
    distances[0] = 0;
    finder->checkpoints.count = finder->saved.count = 0;
    for (guint32 strip = 0;; strip++) {
        guint32 row = strip * STRIP_ROWS;
        if (!trim_row(search, row, guess, &span))
            return row;
        if (strip % stride == 0)
            save_row(finder, strip, span);
        if (strip == search->last_strip)
            break;
        gint64 diagonal = ((gint64)guess - distances[span.last] + span.last - row + surplus) / 2;
        guint32 last = CLAMP(row + STRIP_ROWS + diagonal + 1, span.last, search->hyp.count);
        extend_row(distances, span.last, last);
        span.last = last;
        advance(search, strip, span);
    }
    /* The guess holds if it allows for every word of the last strip being wrong. */
    guint32 row = search->last_strip * STRIP_ROWS;
    gboolean holds = guess >= MAX(search->ref.count, search->hyp.count) ||
                     trim_row(search, row, (gint64)guess - (search->ref.count - row), &span);
    return holds ? search->ref.count : row;
}

/* Descends with rising guesses, each judged by how far the one before came. Gives the last. */
static guint32 descend_within_guess(const CorridorSearch *search)
{
    guint32 most = MAX(search->ref.count, search->hyp.count);
    guint32 least = most - MIN(search->ref.count, search->hyp.count);
    for (guint64 spare = 2 * STRIP_ROWS;;) {
        guint32 guess = MIN(least + spare, most);
        guint32 rows = descend(search, guess);
        if (rows == search->ref.count)
            return guess;
        guint64 expected = spare * search->ref.count / MAX(rows, 1);
        spare = MIN(expected + expected / 4 + STRIP_ROWS, spare * MAX_GROWTH);
    }
}

static guint32 saved_distance(const CorridorFinder *finder, const Checkpoint *checkpoint,
                              guint32 column)
{
    guint32 known = MIN(column, checkpoint->span.last);
    return finder->saved.items[checkpoint->offset + known - checkpoint->span.first] + column -
           known;
}

/* Restores the columns of a checkpoint from which the edges, below `strip`, can be reached. */
static RowSpan restore_row(const CorridorSearch *search, const Checkpoint *checkpoint,
                           guint32 strip)
{
    CorridorFinder *finder = search->finder;
    guint32 rows = (strip + 1 - checkpoint->strip) * STRIP_ROWS;
    guint32 straight = search->edges.first - MIN(search->edges.first, rows);
    RowSpan span = {MAX(straight, checkpoint->span.first), search->edges.last};
    while (span.first > checkpoint->span.first &&
           saved_distance(finder, checkpoint, span.first - 1) + straight - (span.first - 1) <=
               search->distance)
        span.first--;
    for (guint32 column = span.first; column <= span.last; column++)
        finder->distances.items[column] = saved_distance(finder, checkpoint, column);
    return span;
}

/* Removes the checkpoint of `strip`, first working it out if the descent saved none. */
static Checkpoint take_checkpoint(const CorridorSearch *search, guint32 strip)
{
    CorridorFinder *finder = search->finder;
    Checkpoint nearest = finder->checkpoints.items[finder->checkpoints.count - 1];
    if (nearest.strip < strip) {
        RowSpan span = restore_row(search, &nearest, strip);
        for (guint32 above = nearest.strip; above < strip; above++) {
            advance(search, above, span);
            save_row(finder, above + 1, span);
        }
    }
    Checkpoint checkpoint = finder->checkpoints.items[--finder->checkpoints.count];
    finder->saved.count = checkpoint.offset;
    return checkpoint;
}

/* Traces both edges up through the recorded strip, whose columns count from `origin`. */
static RowSpan trace_edges(const StripMoves *recorded, guint32 origin, guint32 rows, RowSpan edges,
                           RowSpan *spans)
{
    guint32 left = edges.first - origin;
    guint32 right = edges.last - origin;
    for (guint32 row = rows; row-- > 0;) {
        guint lane = row / LANE_ROWS;
        guint64 bit = 1ULL << row % LANE_ROWS;
        const StripMoves *moves = recorded + lane;
        while (left > 0 && moves[left - 1].insertion[lane] & bit)
            left--;
        spans[row + 1] = (RowSpan){origin + left, origin + right};
        left -= left > 0 && moves[left - 1].pair[lane] & bit;
        while (right > 0 &&
               !((moves[right - 1].deletion[lane] | moves[right - 1].pair[lane]) & bit))
            right--;
        right -= right > 0 && !(moves[right - 1].deletion[lane] & bit);
    }
    return (RowSpan){origin + left, origin + right};
}

static void ascend_strip(CorridorSearch *search, guint32 strip, RowSpan *spans)
{
    CorridorFinder *finder = search->finder;
    Checkpoint checkpoint = take_checkpoint(search, strip);
    RowSpan span = restore_row(search, &checkpoint, strip);
    Sequence words = strip_words(search, strip);
    myers_record(&finder->strip, words, span_words(search, span),
                 finder->distances.items + span.first);
    search->edges = trace_edges(finder->strip.moves.items, span.first, words.count, search->edges,
                                spans + strip * STRIP_ROWS);
    search->distance = saved_distance(finder, &checkpoint, search->edges.first);
}

static CorridorSearch start_search(CorridorFinder *finder, Sequence ref, Sequence hyp,
                                   guint32 id_count)
{
    myers_reserve(&finder->strip, id_count);
    array_reserve(&finder->distances, (gsize)hyp.count + 1);
    return (CorridorSearch){finder, ref, hyp, (MAX(ref.count, 1) - 1) / STRIP_ROWS,
                            .edges = {hyp.count, hyp.count}};
}

void corridor_find(CorridorFinder *finder, Sequence ref, Sequence hyp, guint32 id_count,
                   Region *corridor)
{
    corridor->count = 0;
    RowSpan *spans = array_extend(corridor, (gsize)ref.count + 1);
    CorridorSearch search = start_search(finder, ref, hyp, id_count);
    if (ref.count > 0) {
        search.distance = descend_within_guess(&search);
        for (guint32 strip = search.last_strip + 1; strip-- > 0;)
            ascend_strip(&search, strip, spans);
    }
    spans[0] = (RowSpan){0, search.edges.last};
}

guint32 edit_distance(CorridorFinder *finder, Sequence ref, Sequence hyp, guint32 id_count)
{
    if (ref.count == 0 || hyp.count == 0)
        return ref.count + hyp.count;
    CorridorSearch search = start_search(finder, ref, hyp, id_count);
    guint32 *distances = finder->distances.items;
    distances[0] = 0;
    extend_row(distances, 0, hyp.count);
    for (guint32 strip = 0; strip < search.last_strip; strip++)
        advance(&search, strip, (RowSpan){0, hyp.count});
    myers_finish(&finder->strip, strip_words(&search, search.last_strip), hyp, distances);
    return distances[hyp.count];
}

/* The fewest errors that remain after each cell of a row, found by sweeping the reversed texts. */
typedef struct {
    WordId *hyp;
    guint32 *errors; /* by the number of hypothesis words that remain */
} Remainder;

/* Takes `remainder` up through a full strip and moves the edges to the cells above it that lie on a
 * path within `errors`. */
static void widen_strip(CorridorSearch *search, guint32 strip, const Remainder *remainder,
                        guint32 errors)
{
    CorridorFinder *finder = search->finder;
    guint32 end = search->hyp.count;
    search->distance = errors - remainder->errors[end - search->edges.first];
    Checkpoint checkpoint = take_checkpoint(search, strip);
    RowSpan span = restore_row(search, &checkpoint, strip);

    WordId words[STRIP_ROWS];
    for (guint32 row = 0; row < STRIP_ROWS; row++)
        words[row] = search->ref.words[(strip + 1) * STRIP_ROWS - 1 - row];
    extend_row(remainder->errors, end - search->edges.first, end - span.first);
    myers_advance(&finder->strip, (Sequence){words, STRIP_ROWS},
                  (Sequence){remainder->hyp + end - span.last, span.last - span.first},
                  remainder->errors + end - span.last);

    const guint32 *before = finder->distances.items;
    while (span.first < span.last &&
           before[span.first] + remainder->errors[end - span.first] > errors)
        span.first++;
    while (span.first < span.last &&
           before[span.last] + remainder->errors[end - span.last] > errors)
        span.last--;
    search->edges = span;
}

void corridor_surround(CorridorFinder *finder, Sequence ref, Sequence hyp, guint32 id_count,
                       guint32 errors, Region *region)
{
    CorridorSearch search = start_search(finder, ref, hyp, id_count);
    descend(&search, errors);
    guint32 row = search.last_strip * STRIP_ROWS;
    g_autofree WordId *reversed = g_new0(WordId, hyp.count + 1);
    g_autofree guint32 *remaining = g_new0(guint32, hyp.count + 1);
    for (guint32 count = 0; count <= hyp.count; count++) {
        reversed[count] = count < hyp.count ? hyp.words[hyp.count - 1 - count] : NO_WORD;
        remaining[count] = ABS((gint64)count - (ref.count - row));
    }
    search.distance = errors;
    Checkpoint checkpoint = take_checkpoint(&search, search.last_strip);
    search.edges = restore_row(&search, &checkpoint, search.last_strip);
    trim_row(&search, row, errors, &search.edges);

    region_set_full(region, ref.count, hyp.count);
    guint32 last = hyp.count;
    for (row = ref.count; row > 0; row--) {
        if (row % STRIP_ROWS == 0 && row < ref.count) {
            last = search.edges.last;
            widen_strip(&search, row / STRIP_ROWS - 1, &(Remainder){reversed, remaining}, errors);
        }
        region->items[row] = (RowSpan){search.edges.first, last};
    }
    region->items[0].last = search.edges.last;
}

void corridor_finder_clear(CorridorFinder *finder)
{
    myers_clear(&finder->strip);
    array_free(&finder->distances);
    array_free(&finder->checkpoints);
    array_free(&finder->saved);
}
