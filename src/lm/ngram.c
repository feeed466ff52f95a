#include "lm/ngram.h"

int ngram_entry_compare(const void *a, const void *b)
{
    const NgramEntry *left = a;
    const NgramEntry *right = b;
    if (left->context != right->context)
        return left->context < right->context ? -1 : 1;
    return (left->word > right->word) - (left->word < right->word);
}

Ngram *ngram_new(const NgramLevel *levels, guint order)
{
    ARRAY_OF(NgramState) states = {0};
    ARRAY_OF(NgramArc) arcs = {0};
    guint32 arcs_passed = 0;

    for (guint n = 0; n < order; n++) {
        NgramLevel longer = n + 1 < order ? levels[n + 1] : (NgramLevel){0};
        gsize child = 0;
        for (gsize i = 0; i < levels[n].count; i++) {
            const NgramEntry *entry = &levels[n].items[i];
            gsize first_child = child;
            while (child < longer.count && longer.items[child].context == i)
                child++;
            float backoff = n + 1 < order ? entry->backoff : 0;
            NgramArc arc = {.key = entry->word << 1, .cost = entry->cost};
            if (n == 0 || child > first_child || backoff != 0) {
                arc = (NgramArc){.key = arc.key | 1, .state = (guint32)states.count};
                array_push(&states, (NgramState){entry->cost, backoff, arcs_passed});
                arcs_passed += child - first_child;
            }
            if (n > 0)
                array_push(&arcs, arc);
        }
    }
    array_push(&states, (NgramState){.first_arc = arcs_passed});

    Ngram model = {.order = order,
                   .word_count = (guint32)levels[0].count,
                   .state_count = states.count,
                   .arc_count = arcs.count,
                   .states = states.items,
                   .arcs = arcs.items,
                   .memory = {states.items, arcs.items}};
    return g_memdup2(&model, sizeof model);
}

void ngram_free(Ngram *model)
{
    g_free(model->memory[0]);
    g_free(model->memory[1]);
    g_free(model);
}

gboolean ngram_is_sound(const Ngram *model)
{
    if (model->order < 1 || model->order > NGRAM_MAX_ORDER ||
        model->state_count <= model->word_count)
        return FALSE;
    gboolean sound = model->states[model->state_count - 1].first_arc == model->arc_count;
    for (const NgramState *state = model->states; state + 1 < model->states + model->state_count;
         state++)
        sound &= cost_is_sound(state->cost) && cost_is_sound(state->backoff) &&
                 state->first_arc <= state[1].first_arc;

    /* States are numbered in the order of their arcs, so no two arcs share one. */
    gsize next_state = model->word_count;
    for (gsize i = 0; i < model->arc_count; i++) {
        const NgramArc *arc = &model->arcs[i];
        sound &= ngram_arc_word(arc) < model->word_count &&
                 (arc->key & 1 ? arc->state == next_state++ : cost_is_sound(arc->cost));
    }
    return sound && next_state == model->state_count - 1;
}

static inline const NgramArc *find_arc(const Ngram *model, const NgramState *state, WordId word)
{
    guint32 count = state[1].first_arc - state->first_arc;
    if (count == 0)
        return NULL;
    const NgramArc *arc = model->arcs + state->first_arc;
    guint32 highest_key = word << 1 | 1;
    while (count > 1) {
        guint32 half = count / 2;
        arc += arc[half].key <= highest_key ? half : 0;
        count -= half;
    }
    return ngram_arc_word(arc) == word ? arc : NULL;
}

void ngram_rate(const Ngram *model, const WordId *words, gsize count, float *costs)
{
    /* history[n] is the state of the last n + 1 words, or NULL. */
    const NgramState *history[NGRAM_MAX_ORDER] = {&model->states[MARK_START]};

    for (gsize i = 0; i < count; i++) {
        const NgramState *shorter = &model->states[words[i]];
        float cost = shorter->cost;
        for (guint n = 0; n + 1 < model->order; n++) {
            const NgramState *context = history[n];
            const NgramArc *arc = context ? find_arc(model, context, words[i]) : NULL;
            history[n] = shorter;
            shorter = arc ? ngram_arc_state(model, arc) : NULL;
            if (arc)
                cost = shorter ? shorter->cost : arc->cost;
            else if (context)
                cost += context->backoff;
        }
        costs[i] = cost;
    }
}
