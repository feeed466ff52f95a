#include "score/matching/matcher_overlap.h"

#include "align/rearrange.h"
#include "align/weave.h"

#include <math.h>

enum { BEAM = 32, TOLERANCE = 12 }; /* of the search through a whole passage */

/* One reading of a side, as the searches for an order take it. */
typedef struct {
    const LatticeSide *side;
    const Forgiveness *forgiveness;
    guint8 *aligned;  /* by place: whether the word is in a pair */
    guint32 *indexes; /* by place: where the word is in `words` */
    ARRAY_OF(WordId) words;
    ARRAY_OF(guint8) optional;
    ARRAY_OF(guint32) leads; /* the place of the word or group that each brings along, or none */
    ARRAY_OF(Turn) turns;
} Outline;

/* The place after the word or group of alternatives that begins at `place`. */
static guint32 unit_end(const LatticeSide *side, guint32 place)
{
    for (guint depth = 0;;) {
        WordId word = side->sequence.words[place++];
        depth += (word == WORD_OPEN) - (word == WORD_CLOSE);
        if (depth == 0)
            return place;
    }
}

static void add_word(Outline *outline, guint32 place, guint32 lead, gboolean optional)
{
    outline->indexes[place] = outline->words.count;
    array_push(&outline->words, outline->side->sequence.words[place]);
    array_push(&outline->optional, optional);
    array_push(&outline->leads, lead);
}

/* Takes the words that were aligned. Where the empty alternative was, the first that has words may
 * still fit elsewhere. */
static void add_unit(Outline *outline, guint32 start, guint32 end)
{
    const LatticeSide *side = outline->side;
    guint32 lead = start;
    for (guint32 place = start; place < end; place++) {
        if (outline->aligned[place]) {
            add_word(outline, place, lead, !!side_omission_rule(side, place, outline->forgiveness));
            lead = NO_PLACE;
        }
    }
    if (lead == NO_PLACE)
        return;
    for (guint32 place = start; place < end; place++) {
        if (!word_is_bracket(side->sequence.words[place])) {
            add_word(outline, place, lead, TRUE);
            lead = NO_PLACE;
        } else if (lead == NO_PLACE) {
            break;
        }
    }
}

static void add_turn(Outline *outline, Turn turn)
{
    guint32 first = outline->words.count;
    for (guint32 place = turn.first_word; place < turn.first_word + turn.word_count;) {
        guint32 end = unit_end(outline->side, place);
        add_unit(outline, place, end);
        place = end;
    }
    turn.first_word = first;
    turn.word_count = outline->words.count - first;
    array_push(&outline->turns, turn);
}

static SpokenText outline_side(Outline *outline, const OverlapInput *input, guint side)
{
    guint32 count = input->sides[side].sequence.count;
    Turns turns = input->turns[side];
    *outline = (Outline){&input->sides[side], input->forgiveness, g_new0(guint8, count + 1),
                         .indexes = g_new0(guint32, count + 1)};
    for (gsize i = 0; i < input->in_order->count; i++) {
        guint32 place = pair_place(input->in_order->items[i], side);
        if (place != NO_PLACE)
            outline->aligned[place] = TRUE;
    }
    if (turns.count == 0)
        add_turn(outline, (Turn){0, count, NO_WORD, NAN, NAN});
    for (gsize i = 0; i < turns.count; i++)
        add_turn(outline, turns.items[i]);
    return (SpokenText){{outline->words.items, outline->words.count},
                        outline->optional.items,
                        {outline->turns.items, outline->turns.count}};
}

static void outline_clear(Outline *outline)
{
    g_free(outline->aligned);
    g_free(outline->indexes);
    array_free(&outline->words);
    array_free(&outline->optional);
    array_free(&outline->leads);
    array_free(&outline->turns);
}

static void reordering_reset(Reordering *reordering)
{
    reordering->words.count = reordering->origins.count = reordering->places.count = 0;
}

/* Gives whether any of the words stands elsewhere than it did. */
static gboolean reordering_add(Reordering *reordering, const LatticeSide *side, guint32 place,
                               guint32 end)
{
    gboolean moved = reordering->places.count > 0 &&
                     place < reordering->places.items[reordering->places.count - 1];
    for (; place < end; place++) {
        array_push(&reordering->words, side->sequence.words[place]);
        array_push(&reordering->origins, side->origins[place]);
        array_push(&reordering->places, place);
    }
    return moved;
}

/* Adds what the outline's word stands for, unless it is STEP_GAP. Gives whether that has moved. */
static gboolean add_outlined(Reordering *reordering, const Outline *outline, guint32 word)
{
    guint32 place = word < outline->leads.count ? outline->leads.items[word] : NO_PLACE;
    return place != NO_PLACE &&
           reordering_add(reordering, outline->side, place, unit_end(outline->side, place));
}

gboolean reorder_reference(const OverlapInput *input, Reordering orders[SIDES])
{
    const LatticeSide *hyp = &input->sides[ON_HYP];
    g_autofree WordId *heard = g_new(WordId, hyp->sequence.count + 1);
    Outline outline;
    Steps guide = {0};
    InterleaveInput search = {outline_side(&outline, input, ON_REF),       {heard, 0}, &guide,
                              word_facts_judge(input->forgiveness->facts), BEAM,       TOLERANCE};

    /* The search need not see the hypothesis's words that are forgiven wherever they stand. */
    for (gsize i = 0; i < input->in_order->count; i++) {
        Pair pair = input->in_order->items[i];
        if (!pair_counts(pair))
            continue;
        array_push(&guide, (Step){pair.ref == NO_PLACE ? STEP_GAP : outline.indexes[pair.ref],
                                  pair.hyp == NO_PLACE ? STEP_GAP : search.hyp.count});
        if (pair.hyp != NO_PLACE)
            heard[search.hyp.count++] = hyp->sequence.words[pair.hyp];
    }
    WordOrder order = {0};
    interleave_turns(&search, &order);

    gboolean moved = FALSE;
    reordering_reset(&orders[ON_REF]);
    for (gsize i = 0; i < order.count; i++)
        moved |= add_outlined(&orders[ON_REF], &outline, order.items[i]);
    reordering_reset(&orders[ON_HYP]);
    reordering_add(&orders[ON_HYP], hyp, 0, hyp->sequence.count);
    array_free(&order);
    array_free(&guide);
    outline_clear(&outline);
    return moved;
}

gboolean reorder_both(const OverlapInput *input, EditAligner *aligner, PairMap *counterparts,
                      Reordering orders[SIDES])
{
    Outline outlines[SIDES];
    SpokenText texts[SIDES];
    Steps path = {0};
    gboolean moved = FALSE;

    for (guint side = 0; side < SIDES; side++)
        texts[side] = outline_side(&outlines[side], input, side);
    if (weave_sides(aligner, texts, counterparts, &path)) {
        rearrange_side(aligner, texts, ON_REF, &path);
        rearrange_side(aligner, texts, ON_HYP, &path);
    }
    for (guint side = 0; side < SIDES; side++) {
        reordering_reset(&orders[side]);
        for (gsize i = 0; i < path.count; i++)
            moved |= add_outlined(&orders[side], &outlines[side], step_index(path.items[i], side));
        outline_clear(&outlines[side]);
    }
    array_free(&path);
    return moved;
}

void reordering_clear(Reordering *reordering)
{
    array_free(&reordering->words);
    array_free(&reordering->origins);
    array_free(&reordering->places);
}
