#include "corpus/utterance_names.h"

#include "base/error.h"
#include "read/partners.h"

/* Each maps a key to an utterance's number. */
struct UtteranceNames {
    GHashTable *ids;
    GHashTable *recordings;
};

static char *make_full_key(const char *recording, const char *id)
{
    g_autofree char *first = id_key(recording);
    g_autofree char *second = id_key(id);
    return g_strconcat(first, "/", second, NULL);
}

/* These two take the key. */
static void put(GHashTable *table, char *key, guint32 utterance)
{
    guint32 value = g_hash_table_contains(table, key) ? MANY_UTTERANCES : utterance;
    g_hash_table_insert(table, key, g_memdup2(&value, sizeof value));
}

static guint32 get(GHashTable *table, char *key)
{
    const guint32 *value = g_hash_table_lookup(table, key);
    g_free(key);
    return value ? *value : NO_UTTERANCE;
}

UtteranceNames *utterance_names_new(void)
{
    UtteranceNames *names = g_new(UtteranceNames, 1);
    names->ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    names->recordings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return names;
}

UtteranceNames *utterance_names_of_corpus(const Dataset *dataset, const Corpus *corpus)
{
    UtteranceNames *names = utterance_names_new();
    for (guint32 i = 0; i < corpus->utterances.count; i++) {
        const Utterance *utterance = &corpus->utterances.items[i];
        utterance_names_add(names, vocabulary_text(dataset->names, utterance->recording),
                            utterance->id, i);
    }
    return names;
}

void utterance_names_add(UtteranceNames *names, const char *recording, const char *id,
                         guint32 utterance)
{
    put(names->ids, id_key(id), utterance);
    put(names->ids, make_full_key(recording, id), utterance);
    put(names->recordings, id_key(recording), utterance);
}

guint32 utterance_names_find(const UtteranceNames *names, const char *recording, const char *name)
{
    guint32 found = *recording ? get(names->ids, make_full_key(recording, name)) : NO_UTTERANCE;
    if (found == NO_UTTERANCE)
        found = get(names->ids, id_key(name));
    return found == NO_UTTERANCE ? get(names->recordings, id_key(name)) : found;
}

void utterance_names_free(UtteranceNames *names)
{
    g_hash_table_unref(names->ids);
    g_hash_table_unref(names->recordings);
    g_free(names);
}

gboolean fail_many_utterances(GError **error, const char *path, guint line, const char *name)
{
    return fail_at(error, path, line,
                   _("“%s” could mean several utterances; give the recording and the utterance's "
                     "id as RECORDING/ID"),
                   name);
}

gboolean fail_no_utterance(GError **error, const char *path)
{
    return fail_at(error, path, 0,
                   _("no row is about the utterances in the database; use the ids that the table "
                     "“utterances” shows"));
}
