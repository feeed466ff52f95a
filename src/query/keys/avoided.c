#include "query/keys/avoided.h"

#include "base/pair_map.h"
#include "query/filter.h"

static guint32 identify_error(PairMap *errors, const Spot *spot, gboolean by_position)
{
    Token token = spot_word(spot);
    guint32 position = 2 * (by_position ? spot->ref_index : 0) + (spot->op == 'I');
    return pair_map_intern(errors, position << CATEGORY_WIDTH | token_category(token), token.word);
}

void find_avoided_errors(PairFlags *avoided, Place own, Place other)
{
    guint32 pairs = counts_pairs(own.result->counts);
    avoided->count = 0;
    memset(array_extend(avoided, pairs), 0, pairs);
    if (!counts_errors(own.result->counts))
        return;

    gboolean by_position = results_share_reference(own.result, other.result);
    g_auto(PairMap) errors = {0};
    g_autofree guint32 *unmatched =
        g_new0(guint32, counts_errors(own.result->counts) + counts_errors(other.result->counts));
    Spot spot = spot_at(other);
    for (spot_first_error(&spot); spot.op; spot_next_error(&spot))
        unmatched[identify_error(&errors, &spot, by_position)]++;
    spot = spot_at(own);
    for (spot_first_error(&spot); spot.op; spot_next_error(&spot)) {
        guint32 *left = &unmatched[identify_error(&errors, &spot, by_position)];
        avoided->items[spot.pair] = *left == 0;
        *left -= *left > 0;
    }
}

typedef struct {
    char *name;
    Filter *filter;    /* of the other system and its results */
    PairFlags avoided; /* of the key's last source; empty if the other system does not pass */
} AvoidedState;

gboolean avoided_open(Key *key, const Query *query, GError **error)
{
    GStrv names = query_find_term(query, key->name)->values;
    if (g_strv_length(names) != 1)
        return fail_usage(error, _("%s takes one system"), key->name);
    g_autoptr(Query) others = query_new(query->table);
    query_set_term(others, "system", (const char *const *)names);
    for (guint i = 0; i < query->terms->len; i++) {
        const Term *term = query->terms->pdata[i];
        if (!term->off && key_find_definition(term->key)->level == LEVEL_RESULT)
            query_set_term(others, term->key, (const char *const *)term->values);
    }
    AvoidedState *state = key->state = g_new0(AvoidedState, 1);
    state->name = g_strdup(*names);
    state->filter = filter_new(key->dataset, others, error);
    return state->filter != NULL;
}

void avoided_free(void *state)
{
    AvoidedState *own = state;
    g_free(own->name);
    g_clear_pointer(&own->filter, filter_free);
    array_free(&own->avoided);
    g_free(own);
}

static void compare_results(AvoidedState *state, const Spot *spot)
{
    const System *system = corpus_find_system(spot->corpus, state->name);
    const Result *result = system ? system_find_result(system, spot->result->utterance) : NULL;
    state->avoided.count = 0;
    if (!result)
        return;
    Place place = {spot->corpus, system, result, NO_PAIR};
    Spot other = spot_at(place);
    if (filter_passes(state->filter, LEVEL_RESULT, &other))
        find_avoided_errors(&state->avoided, spot_place(spot, NO_PAIR), place);
}

guint32 avoided_by_other(Key *key, Spot *spot)
{
    AvoidedState *state = key->state;
    if (key->last_source != spot->result)
        compare_results(state, spot);
    key->last_source = spot->result;
    return spot->op && spot->pair < state->avoided.count && state->avoided.items[spot->pair];
}
