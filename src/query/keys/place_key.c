#include "query/keys/place_key.h"

#include "base/pair_map.h"
#include "corpus/place.h"

typedef struct {
    Gazetteer *gazetteer;
    GHashTable *by_utterance; /* to an array of PlaceName */
    GHashTable *results;      /* those that were visited, to their numbers from 1 */
    PairMap pairs;            /* a result's number and a pair that is named */
} PlaceSet;

gboolean places_open(Key *key, const Query *query, GError **error)
{
    PlaceSet *set = key->state = g_new(PlaceSet, 1);
    *set = (PlaceSet){gazetteer_new(key->dataset),
                      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                      .results = g_hash_table_new(NULL, NULL)};
    for (GStrv text = query_find_term(query, key->name)->values; *text; text++) {
        g_auto(PlaceName) name = {0};
        if (!place_name_parse(*text, &name, error))
            return FALSE;
        const Corpus *corpus;
        const Utterance *utterance = gazetteer_find_utterance(set->gazetteer, &name, &corpus);
        if (!utterance)
            return fail(error, _("the place “%s” is not in these transcripts"), *text);
        GArray *names = g_hash_table_lookup(set->by_utterance, utterance);
        if (!names) {
            names = g_array_new(FALSE, FALSE, sizeof name);
            g_array_set_clear_func(names, (GDestroyNotify)place_name_clear);
            g_hash_table_insert(set->by_utterance, (void *)utterance, names);
        }
        g_array_append_val(names, name);
        name = (PlaceName){0};
    }
    return TRUE;
}

void places_free(void *state)
{
    PlaceSet *set = state;
    gazetteer_free(set->gazetteer);
    g_hash_table_unref(set->by_utterance);
    g_hash_table_unref(set->results);
    pair_map_clear(&set->pairs);
    g_free(set);
}

guint32 places_have_pair(Key *key, Spot *spot)
{
    PlaceSet *set = key->state;
    const GArray *names = g_hash_table_lookup(set->by_utterance, spot->utterance);
    if (!names || !spot->op)
        return FALSE;
    guint32 number = GPOINTER_TO_UINT(g_hash_table_lookup(set->results, spot->result));
    if (!number) {
        number = g_hash_table_size(set->results) + 1;
        g_hash_table_insert(set->results, (void *)spot->result, GUINT_TO_POINTER(number));
        for (guint32 i = 0, pair; i < names->len; i++)
            if (gazetteer_find_pair(set->gazetteer, &g_array_index(names, PlaceName, i),
                                    spot->corpus, spot->system, spot->result, &pair))
                pair_map_intern(&set->pairs, number, pair);
    }
    return pair_map_find(&set->pairs, number, spot->pair) != NO_ID;
}

gboolean places_have_utterance(Key *key, Spot *spot)
{
    return g_hash_table_contains(((PlaceSet *)key->state)->by_utterance, spot->utterance);
}
