#include "store/stored_reference.h"

#include "store/rows.h"
#include "store/schema.h"

struct StoredReference {
    Vocabulary *keys; /* recording, NUL, id; a key's id is its utterance's number */
    ARRAY_OF(StoredUtterance) utterances;
    GString *key;
};

static const GString *make_key(StoredReference *reference, const char *recording, const char *id)
{
    return g_string_append(g_string_append_c(g_string_assign(reference->key, recording), '\0'), id);
}

/* FNV-1a. Under g_str_hash(), texts that differ in two neighbouring bytes can be equal. */
static guint64 add_to_hash(guint64 hash, const char *text)
{
    do
        hash = (hash ^ (guchar)*text) * 0x100000001B3U;
    while (*text++);
    return hash;
}

static guint64 fingerprint(const char *speaker, const char *text)
{
    return add_to_hash(add_to_hash(0xCBF29CE484222325U, speaker), text);
}

static gboolean take_utterance(void *taker, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    StoredReference *reference = taker;
    gsize length;
    const char *recording = column_text(row, 1, &length);
    const char *id = column_text(row, 2, &length);
    const char *text = column_text(row, 3, &length);
    const char *speaker = column_text(row, 6, &length);

    if (!recording || !id || !text || !speaker)
        return FALSE;
    const GString *key = make_key(reference, recording, id);
    guint32 number = reference->utterances.count;
    array_push(&reference->utterances, (StoredUtterance){number, sqlite3_column_int(row, 4),
                                                         sqlite3_column_int(row, 5) / PACKED_TOKEN,
                                                         fingerprint(speaker, text)});
    return row_number(row) == number &&
           vocabulary_intern(reference->keys, key->str, key->len) == number;
}

StoredReference *stored_reference_load(const Database *database, gint64 corpus, GError **error)
{
    StoredReference *reference = g_new(StoredReference, 1);
    *reference = (StoredReference){.keys = vocabulary_new(), .key = g_string_new(NULL)};
    if (!database_each_row(database,
                           "SELECT id, recording, name, text, coalesce(attributes, -1),"
                           " length(tokens), speaker FROM utterance WHERE" SQL_OWNED "ORDER BY id",
                           corpus, take_utterance, reference, error))
        g_clear_pointer(&reference, stored_reference_free);
    return reference;
}

void stored_reference_free(StoredReference *reference)
{
    vocabulary_free(reference->keys);
    array_free(&reference->utterances);
    g_string_free(reference->key, TRUE);
    g_free(reference);
}

guint32 stored_reference_count(const StoredReference *reference)
{
    return reference->utterances.count;
}

void stored_reference_add(StoredReference *reference, const Batch *batch,
                          const Utterance *utterance, guint32 attributes)
{
    const GString *key =
        make_key(reference, vocabulary_text(batch->names, utterance->recording), utterance->id);
    WordId number = vocabulary_intern(reference->keys, key->str, key->len);
    array_push(&reference->utterances,
               (StoredUtterance){number, attributes, utterance->token_count,
                                 fingerprint(vocabulary_text(batch->names, utterance->speaker),
                                             utterance->text)});
}

StoredUtterance *stored_reference_find(StoredReference *reference, const Batch *batch,
                                       const Utterance *utterance)
{
    if (reference->utterances.count == 0)
        return NULL;
    const GString *key =
        make_key(reference, vocabulary_text(batch->names, utterance->recording), utterance->id);
    WordId number = vocabulary_find(reference->keys, key->str, key->len);
    return number == NO_WORD ? NULL : &reference->utterances.items[number];
}

gboolean stored_utterance_is(const StoredUtterance *stored, const Batch *batch,
                             const Utterance *utterance)
{
    return stored->token_count == utterance->token_count &&
           stored->fingerprint ==
               fingerprint(vocabulary_text(batch->names, utterance->speaker), utterance->text);
}
