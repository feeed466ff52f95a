/* The search of interleave.h is too slow for every word of a meeting. It can gain only where a
 * wrong word may move to an equal wrong word of the other side, so it is run on those windows of
 * the path alone. An order that is allowed within a window is allowed in the whole. */
#include "align/rearrange.h"

#include "align/interleave.h"

#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_CONTEXT = 1, /* steps on each side */
    MOST_BLOCKERS = 1,  /* correct words that a move may undo */
    WINDOW_BEAM = 10,
    WINDOW_TOLERANCE = 4,
};

typedef struct {
    EditAligner *aligner;
    const SpokenText *sides;
    guint moving;
    const Turn **turns; /* by moving word */

    /* The window at hand, as the search takes it. */
    WordOrder places; /* of the moving words, rising */
    ARRAY_OF(WordId) words;
    ARRAY_OF(guint8) optional;
    ARRAY_OF(Turn) own_turns;
    ARRAY_OF(WordId) fixed;
    Steps guide;
    WordOrder order;
    Steps trial;
} Rearrangement;

static WordId word_at(const Rearrangement *work, Step step, guint side)
{
    guint32 index = step_index(step, side);
    return index == STEP_GAP ? NO_WORD : work->sides[side].words.words[index];
}

static gboolean is_correct(const Rearrangement *work, Step step)
{
    return word_at(work, step, ON_REF) == word_at(work, step, ON_HYP);
}

/* The nearest step in that direction to which the wrong word at `from` could move to be right,
 * passing a word of another speaker; or `from`. */
static gsize find_target(const Rearrangement *work, const Steps *path, gsize from, int direction)
{
    const Turn *turn = work->turns[step_index(path->items[from], work->moving)];
    WordId word = word_at(work, path->items[from], work->moving);
    guint blockers = 0;
    gboolean passed = FALSE;
    gsize at = from + direction;
    for (guint far = 0; at < path->count && far < MAX_MARGIN; far++, at += direction) {
        Step step = path->items[at];
        guint32 other = step_index(step, work->moving);
        gboolean yields = other != STEP_GAP && turns_interleave(turn, work->turns[other]);
        passed |= yields;
        if (is_correct(work, step)) {
            if (!yields && ++blockers > MOST_BLOCKERS)
                break;
        } else if (passed && word_at(work, step, !work->moving) == word) {
            return at;
        }
    }
    return from;
}

/* For each step, the end of the farthest window that begins there; 0 if none does. */
static gsize *find_windows(const Rearrangement *work, const Steps *path)
{
    gsize *ends = g_new0(gsize, path->count + 1);
    for (gsize at = 0; at < path->count; at++) {
        if (step_index(path->items[at], work->moving) == STEP_GAP ||
            is_correct(work, path->items[at]))
            continue;
        gsize first = find_target(work, path, at, -1);
        gsize last = find_target(work, path, at, 1);
        if (first == last)
            continue;
        first -= MIN(first, WINDOW_CONTEXT);
        ends[first] = MAX(ends[first], MIN(last + 1 + WINDOW_CONTEXT, path->count));
    }
    return ends;
}

static int compare_places(const void *first, const void *second)
{
    guint32 a = *(const guint32 *)first;
    guint32 b = *(const guint32 *)second;
    return (a > b) - (a < b);
}

static void load_window(Rearrangement *work, const Step *steps, gsize count)
{
    const SpokenText *text = &work->sides[work->moving];
    work->places.count = work->words.count = work->optional.count = work->own_turns.count = 0;
    work->fixed.count = work->guide.count = 0;
    for (gsize i = 0; i < count; i++) {
        guint32 place = step_index(steps[i], work->moving);
        WordId fixed = word_at(work, steps[i], !work->moving);
        array_push(&work->guide, (Step){place == STEP_GAP ? STEP_GAP : work->places.count,
                                        fixed == NO_WORD ? STEP_GAP : work->fixed.count});
        if (place != STEP_GAP)
            array_push(&work->places, place);
        if (fixed != NO_WORD)
            array_push(&work->fixed, fixed);
    }
    const guint32 *places = work->places.items;
    qsort(work->places.items, work->places.count, sizeof *places, compare_places);
    for (guint32 i = 0; i < work->places.count; i++) {
        const Turn *turn = work->turns[places[i]];
        if (i == 0 || turn != work->turns[places[i - 1]])
            array_push(&work->own_turns, (Turn){i, 0, turn->speaker, turn->start, turn->end});
        work->own_turns.items[work->own_turns.count - 1].word_count++;
        array_push(&work->words, text->words.words[places[i]]);
        array_push(&work->optional, text->optional[places[i]]);
    }
}

static gsize count_correct(const Rearrangement *work, const Step *steps, gsize count)
{
    gsize correct = 0;
    for (gsize i = 0; i < count; i++)
        correct += is_correct(work, steps[i]);
    return correct;
}

/* Appends the window's steps to `improved`, in a better order if the search finds one. */
static void improve_window(Rearrangement *work, const Step *steps, gsize count, Steps *improved)
{
    load_window(work, steps, count);
    InterleaveInput input = {
        .ref = {{work->words.items, work->words.count},
                work->optional.items,
                {work->own_turns.items, work->own_turns.count}},
        .hyp = {work->fixed.items, work->fixed.count},
        .guide = &work->guide,
        .judge = work->aligner->trellis.judge,
        .beam = WINDOW_BEAM,
        .tolerance = WINDOW_TOLERANCE,
    };
    interleave_turns(&input, &work->order);

    Steps *trial = &work->trial;
    const guint32 *next = work->order.items;
    trial->count = 0;
    for (gsize i = 0; i < count; i++) {
        Step step = steps[i];
        guint32 *moved = work->moving == ON_REF ? &step.ref : &step.hyp;
        if (*moved != STEP_GAP)
            *moved = work->places.items[*next++];
        array_push(trial, step);
    }
    edit_realign(work->aligner, work->sides[ON_REF].words, work->sides[ON_HYP].words, FEWEST_ERRORS,
                 trial);
    gsize before = count_correct(work, steps, count);
    gsize after = count_correct(work, trial->items, trial->count);
    if (after > before && trial->count - after <= count - before) {
        steps = trial->items;
        count = trial->count;
    }
    memcpy(array_extend(improved, count), steps, count * sizeof *steps);
}

void rearrange_side(EditAligner *aligner, const SpokenText sides[SIDES], guint moving, Steps *path)
{
    g_autofree const Turn **turns = turns_by_word(sides[moving].turns);
    Rearrangement work = {aligner, sides, moving, .turns = turns};
    g_autofree gsize *ends = find_windows(&work, path);
    Steps improved = {0};

    for (gsize first = 0; first < path->count;) {
        gsize end = ends[first];
        for (gsize at = first; at < end; at++)
            end = MAX(end, ends[at]);
        if (end)
            improve_window(&work, path->items + first, end - first, &improved);
        else
            array_push(&improved, path->items[first]);
        first = MAX(end, first + 1);
    }
    array_free(path);
    *path = improved;
    array_free(&work.places);
    array_free(&work.words);
    array_free(&work.optional);
    array_free(&work.own_turns);
    array_free(&work.fixed);
    array_free(&work.guide);
    array_free(&work.order);
    array_free(&work.trial);
}
