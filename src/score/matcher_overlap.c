#include "score/matcher_overlap.h"

/* A passage with one reading of each side, as the search for an order takes it. */
typedef struct {
    const LatticeSide *side;
    const Forgiveness *forgiveness;
    guint8 *aligned;  /* by place: whether the word is in a pair */
    guint32 *indexes; /* by place: where the word is in `ref` */
    ARRAY_OF(WordId) ref;
    ARRAY_OF(guint8) optional;
    ARRAY_OF(guint32) leads; /* the place of the word or group that each brings along, or none */
    ARRAY_OF(Turn) turns;
    ARRAY_OF(WordId) hyp;
    Steps guide;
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
    outline->indexes[place] = outline->ref.count;
    array_push(&outline->ref, outline->side->sequence.words[place]);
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

static void outline_reference(Outline *outline, const MatchInput *input)
{
    for (gsize i = 0; i < input->turn_count; i++) {
        Turn turn = input->turns[i];
        guint32 first = outline->ref.count;
        for (guint32 place = turn.first_word; place < turn.first_word + turn.word_count;) {
            guint32 end = unit_end(outline->side, place);
            add_unit(outline, place, end);
            place = end;
        }
        turn.first_word = first;
        turn.word_count = outline->ref.count - first;
        array_push(&outline->turns, turn);
    }
}

/* Leaves out the words that are forgiven wherever they stand. */
static void outline_hypothesis(Outline *outline, const Wording *hyp, const Pairs *pairs)
{
    for (gsize i = 0; i < pairs->count; i++) {
        Pair pair = pairs->items[i];
        if (pair.ref == NO_PLACE && pair.op == 'C')
            continue;
        array_push(&outline->guide,
                   (Step){pair.ref == NO_PLACE ? STEP_GAP : outline->indexes[pair.ref],
                          pair.hyp == NO_PLACE ? STEP_GAP : outline->hyp.count});
        if (pair.hyp != NO_PLACE)
            array_push(&outline->hyp, hyp->words.items[pair.hyp]);
    }
}

/* Gives whether any word moved. */
static gboolean apply_order(Reordering *reordering, const Outline *outline, const WordOrder *order)
{
    const LatticeSide *side = outline->side;
    gboolean moved = FALSE;
    reordering->words.count = reordering->origins.count = reordering->places.count = 0;
    for (gsize i = 0; i < order->count; i++) {
        moved |= order->items[i] != i;
        guint32 place = outline->leads.items[order->items[i]];
        if (place == NO_PLACE)
            continue;
        for (guint32 end = unit_end(side, place); place < end; place++) {
            array_push(&reordering->words, side->sequence.words[place]);
            array_push(&reordering->origins, side->origins[place]);
            array_push(&reordering->places, place);
        }
    }
    return moved;
}

gboolean reordering_find(Reordering *reordering, const MatchInput *input, const LatticeSide *ref,
                         const Forgiveness *forgiveness, const Pairs *in_order)
{
    g_autofree guint8 *aligned = g_new0(guint8, ref->sequence.count);
    g_autofree guint32 *indexes = g_new0(guint32, ref->sequence.count);
    for (gsize i = 0; i < in_order->count; i++)
        if (in_order->items[i].ref != NO_PLACE)
            aligned[in_order->items[i].ref] = TRUE;
    Outline outline = {ref, forgiveness, aligned, .indexes = indexes};
    outline_reference(&outline, input);
    outline_hypothesis(&outline, input->hyp, in_order);

    InterleaveInput search = {
        .ref = {outline.ref.items, outline.ref.count},
        .optional = outline.optional.items,
        .hyp = {outline.hyp.items, outline.hyp.count},
        .turns = outline.turns.items,
        .turn_count = outline.turns.count,
        .guide = &outline.guide,
        .judge = word_facts_judge(forgiveness->facts),
    };
    WordOrder order = {0};
    interleave_turns(&search, &order);
    gboolean moved = apply_order(reordering, &outline, &order);

    array_free(&order);
    array_free(&outline.ref);
    array_free(&outline.optional);
    array_free(&outline.leads);
    array_free(&outline.turns);
    array_free(&outline.hyp);
    array_free(&outline.guide);
    return moved;
}

void reordering_clear(Reordering *reordering)
{
    array_free(&reordering->words);
    array_free(&reordering->origins);
    array_free(&reordering->places);
}
