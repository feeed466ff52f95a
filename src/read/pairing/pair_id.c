/* Pairs utterances that have the same id. */
#include "read/formats.h"
#include "read/pairing/methods.h"
#include "read/partners.h"

typedef struct {
    const Segment *segments;
    guint32 count;
    gboolean any_case; /* as sclite reads trn */
    Vocabulary *ids;
    guint32 *places; /* of the first segment with each of `ids` */
} Index;

static void build_index(Index *index)
{
    index->ids = vocabulary_new();
    index->places = g_new(guint32, index->count);
    for (guint32 i = 0; i < index->count; i++) {
        g_autofree char *folded = index->any_case ? name_key(index->segments[i].id, -1) : NULL;
        const char *key = folded ? folded : index->segments[i].id;
        guint32 known = vocabulary_count(index->ids);
        if (vocabulary_intern(index->ids, key, strlen(key)) == known)
            index->places[known] = i;
    }
}

/* Both files are mostly in one order, so the index is built only once `guess` is wrong. */
static guint32 find_id(Index *index, const char *id, guint32 guess)
{
    if (guess < index->count && strcmp(index->segments[guess].id, id) == 0)
        return guess;
    if (!index->ids)
        build_index(index);
    g_autofree char *folded = index->any_case ? name_key(id, -1) : NULL;
    const char *key = folded ? folded : id;
    WordId found = vocabulary_find(index->ids, key, strlen(key));
    return found == NO_WORD ? NO_PARTNER : index->places[found];
}

/* A thousand systems with a few rows each must not each go through the whole reference. */
static void pair_own_rows(Pairing *pairing, SegmentRange hypothesis)
{
    const Transcript *reference = pairing->reference;
    const Segment *rows = pairing->hypothesis->transcript->segments.items + hypothesis.first;
    GHashTable *places = pairing->reference_ids;
    for (gsize i = g_hash_table_size(places); i < reference->segments.count; i++)
        g_hash_table_insert(places, (gpointer)reference->segments.items[i].id,
                            &reference->segments.items[i]);
    for (guint32 i = 0; i < hypothesis.count; i++) {
        const Segment *found = g_hash_table_lookup(places, rows[i].id);
        if (found)
            pairing_add(pairing, (SegmentRange){(guint32)(found - reference->segments.items), 1},
                        &rows[i], 1);
        else
            leftovers_add(&pairing->unpaired, rows[i].id);
    }
    passages_sort(&pairing->hypothesis->passages, 0);
    pairing->missing.count = reference->segments.count - pairing->hypothesis->passages.count;
}

void pair_by_id(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    const Transcript *output = pairing->hypothesis->transcript;
    Index index = {.segments = output->segments.items + hypothesis.first,
                   .count = hypothesis.count,
                   .any_case = g_str_equal(output->format, trn_format.name) ||
                               g_str_equal(pairing->reference->format, trn_format.name)};
    if (pairing_ignores_missing(pairing) && !index.any_case && !output->ids_repeat &&
        !pairing->reference->ids_repeat) {
        pair_own_rows(pairing, hypothesis);
        return;
    }
    g_autofree guint8 *taken = g_new0(guint8, hypothesis.count + 1);
    guint32 guess = 0;

    array_reserve(&pairing->hypothesis->passages, reference.count);
    for (guint32 i = reference.first; i < reference.first + reference.count; i++) {
        const char *id = pairing->reference->segments.items[i].id;
        guint32 found = find_id(&index, id, guess);
        if (found == NO_PARTNER || taken[found]) {
            leftovers_add(&pairing->missing, id);
            pairing_add_missing(pairing, i);
            continue;
        }
        taken[found] = TRUE;
        guess = found + 1;
        pairing_add(pairing, (SegmentRange){i, 1}, &index.segments[found], 1);
    }
    for (guint32 i = 0; i < hypothesis.count; i++)
        if (!taken[i] && !(index.segments[i].flags & SEGMENT_SPACER))
            leftovers_add(&pairing->unpaired, index.segments[i].id);
    g_clear_pointer(&index.ids, vocabulary_free);
    g_free(index.places);
}
