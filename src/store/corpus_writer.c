#include "store/roster.h"
#include "store/rows.h"
#include "store/schema.h"
#include "store/stored_reference.h"

struct CorpusWriter {
    const Database *database;
    const CorpusChange *change;
    gint64 corpus;
    StoredSystem *systems;
    StoredReference *reference;
    guint32 utterance_count;
    guint32 found_count; /* of the stored utterances */
    Dictionary *words;
    Dictionary *attribute_sets;
    GHashTable *renumberings; /* a batch's Vocabulary to its Renumbering */
    Attributes last_attributes;
    guint32 last_attributes_number;
    sqlite3_stmt *insert_utterance;
    sqlite3_stmt *update_attributes;
    sqlite3_stmt *insert_result;

    /* The batch at hand. */
    const Batch *batch;
    Renumbering *word_numbers;
    ARRAY_OF(guint32) utterance_numbers;
    Arena blobs;
};

static void free_renumbering(void *data)
{
    Renumbering *numbers = data;
    array_free(numbers);
    g_free(numbers);
}

gboolean corpus_writer_next_shard(CorpusWriter *writer, const CorpusChange *change, GError **error)
{
    writer->change = change;
    g_free(writer->systems);
    writer->systems = g_new0(StoredSystem, change->corpus->systems.count);
    /* These know an earlier shard's memory by its address. */
    g_hash_table_remove_all(writer->renumberings);
    writer->last_attributes = NULL;
    return roster_enter(writer->database, change, &writer->corpus, writer->systems, error);
}

static gboolean prepare_writer(CorpusWriter *writer, GError **error)
{
    const Database *database = writer->database;
    return (writer->reference = stored_reference_load(database, writer->corpus, error)) &&
           (writer->words = dictionary_open(database, "word", writer->corpus, error)) &&
           (writer->attribute_sets =
                dictionary_open(database, "attribute_set", writer->corpus, error)) &&
           (writer->insert_utterance = database_prepare(
                database, "INSERT INTO utterance VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", 0,
                error)) &&
           (writer->update_attributes = database_prepare(
                database, "UPDATE utterance SET attributes = ?2 WHERE id = ?1", 0, error)) &&
           (writer->insert_result = database_prepare(
                database,
                "INSERT OR IGNORE INTO result VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", 0,
                error));
}

CorpusWriter *corpus_writer_new(const Database *database, const CorpusChange *change,
                                GError **error)
{
    g_autoptr(CorpusWriter) writer = g_new0(CorpusWriter, 1);
    writer->database = database;
    writer->renumberings = g_hash_table_new_full(NULL, NULL, NULL, free_renumbering);
    if (!corpus_writer_next_shard(writer, change, error) || !prepare_writer(writer, error))
        return NULL;
    writer->utterance_count = stored_reference_count(writer->reference);
    return g_steal_pointer(&writer);
}

void corpus_writer_free(CorpusWriter *writer)
{
    sqlite3_finalize(writer->insert_utterance);
    sqlite3_finalize(writer->update_attributes);
    sqlite3_finalize(writer->insert_result);
    g_clear_pointer(&writer->reference, stored_reference_free);
    g_clear_pointer(&writer->words, dictionary_free);
    g_clear_pointer(&writer->attribute_sets, dictionary_free);
    g_hash_table_unref(writer->renumberings);
    array_free(&writer->utterance_numbers);
    arena_clear(&writer->blobs);
    g_free(writer->systems);
    g_free(writer);
}

/* Words get their numbers as they are first written, so the threads' own ids leave no trace. */
static void number_word(const CorpusWriter *writer, WordId word)
{
    const Vocabulary *words = writer->batch->words;
    if (G_UNLIKELY(writer->word_numbers->items[word] == NO_WORD))
        writer->word_numbers->items[word] = dictionary_number(
            writer->words, vocabulary_text(words, word), vocabulary_length(words, word));
}

static Blob token_blob(CorpusWriter *writer, const Token *tokens, gsize count)
{
    for (gsize i = 0; i < count; i++)
        number_word(writer, tokens[i].word);
    return pack_tokens(tokens, count, writer->word_numbers, &writer->blobs);
}

static Blob forgiven_blob(CorpusWriter *writer, const Forgiven *stretches, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        number_word(writer, stretches[i].rule);
        number_word(writer, stretches[i].ref);
        number_word(writer, stretches[i].hyp);
    }
    return pack_forgiven(stretches, count, writer->word_numbers, &writer->blobs);
}

static guint32 number_attributes(const CorpusWriter *writer, Attributes old, Attributes new)
{
    g_autofree char *text = pack_attributes(old, new);
    return dictionary_number(writer->attribute_sets, text, strlen(text));
}

/* Gives the number of their set, or NO_ATTRIBUTES. */
static guint32 bind_attributes(CorpusWriter *writer, sqlite3_stmt *statement, int parameter,
                               Attributes attributes)
{
    if (!attributes || !*attributes) {
        sqlite3_bind_null(statement, parameter);
        return NO_ATTRIBUTES;
    }
    if (attributes != writer->last_attributes) {
        writer->last_attributes = attributes;
        writer->last_attributes_number = number_attributes(writer, NULL, attributes);
    }
    sqlite3_bind_int64(statement, parameter, writer->last_attributes_number);
    return writer->last_attributes_number;
}

static gboolean insert_utterance(CorpusWriter *writer, const Utterance *utterance, GError **error)
{
    sqlite3_stmt *insert = writer->insert_utterance;
    array_push(&writer->utterance_numbers, writer->utterance_count);
    sqlite3_bind_int64(insert, 1, schema_row_id(writer->corpus, writer->utterance_count++));
    bind_text(insert, 2, utterance->id);
    bind_text(insert, 3, vocabulary_text(writer->batch->names, utterance->recording));
    bind_text(insert, 4, vocabulary_text(writer->batch->names, utterance->speaker));
    sqlite3_bind_double(insert, 5, utterance->start); /* SQLite stores NAN as NULL */
    sqlite3_bind_double(insert, 6, utterance->end);
    guint32 attributes = bind_attributes(writer, insert, 7, utterance->attributes);
    if (writer->change->mode == ADD_SHARD)
        stored_reference_add(writer->reference, writer->batch, utterance, attributes);
    bind_blob(insert, 8, token_blob(writer, utterance->tokens, utterance->token_count));
    bind_text(insert, 9, utterance->text);
    bind_blob(insert, 10, pack_times(utterance->times, utterance->token_count, &writer->blobs));
    return database_finish(writer->database, insert, error);
}

/* A stored utterance keeps its attributes and gains the new ones. */
static gboolean update_attributes(CorpusWriter *writer, StoredUtterance *stored,
                                  Attributes attributes, GError **error)
{
    const char *text = dictionary_text(writer->attribute_sets, stored->attributes);
    guint32 number = number_attributes(
        writer, text ? unpack_attributes(text, &writer->blobs) : NULL, attributes);
    if (number == stored->attributes)
        return TRUE;
    stored->attributes = number;
    sqlite3_bind_int64(writer->update_attributes, 1, schema_row_id(writer->corpus, stored->number));
    sqlite3_bind_int64(writer->update_attributes, 2, number);
    return database_finish(writer->database, writer->update_attributes, error);
}

static gboolean refuse_utterance(const CorpusWriter *writer, const Utterance *utterance,
                                 GError **error)
{
    const char *corpus = writer->change->corpus->name;
    const char *recording = vocabulary_text(writer->batch->names, utterance->recording);
    if (writer->change->mode == ADD_SHARD)
        return fail(error,
                    _("corpus “%s” has another utterance “%s” in recording “%s”; shards need the "
                      "same reference, or utterance ids or file names that tell them apart"),
                    corpus, utterance->id, recording);
    return fail(error,
                _("corpus “%s” has another reference (see utterance “%s” of recording “%s”); "
                  "name another --corpus, or index all its systems again with --replace"),
                corpus, utterance->id, recording);
}

static gboolean write_utterance(CorpusWriter *writer, const Utterance *utterance, GError **error)
{
    StoredUtterance *stored = stored_reference_find(writer->reference, writer->batch, utterance);
    gboolean may_grow =
        writer->change->mode == ADD_SHARD || stored_reference_count(writer->reference) == 0;

    if (!stored && may_grow)
        return insert_utterance(writer, utterance, error);
    if (!stored || !stored_utterance_is(stored, writer->batch, utterance))
        return refuse_utterance(writer, utterance, error);
    writer->found_count++;
    array_push(&writer->utterance_numbers, stored->number);
    return !utterance->attributes ||
           update_attributes(writer, stored, utterance->attributes, error);
}

static gboolean write_result(CorpusWriter *writer, gsize system, const Result *result,
                             GError **error)
{
    const Utterance *utterance = &writer->batch->utterances[result->utterance];
    const Alignment *alignment = result->alignment;
    Counts counts = result->counts;
    sqlite3_stmt *insert = writer->insert_result;

    sqlite3_bind_int64(insert, 1,
                       schema_row_id(writer->systems[system].id,
                                     writer->utterance_numbers.items[result->utterance]));
    sqlite3_bind_int64(insert, 2, counts.correct);
    sqlite3_bind_int64(insert, 3, counts.sub);
    sqlite3_bind_int64(insert, 4, counts.del);
    sqlite3_bind_int64(insert, 5, counts.ins);
    sqlite3_bind_int64(insert, 6, result->flags);
    sqlite3_bind_double(insert, 7, result->decode_time);
    bind_attributes(writer, insert, 8, result->attributes);
    bind_blob(insert, 9, (Blob){(const guint8 *)alignment->ops, counts_pairs(counts)});
    bind_blob(insert, 10, token_blob(writer, alignment->hyp, counts_hyp_words(counts)));
    bind_blob(insert, 11,
              alignment->ref == utterance->tokens &&
                      counts_ref_words(counts) == utterance->token_count
                  ? (Blob){0}
                  : token_blob(writer, alignment->ref, counts_ref_words(counts)));
    bind_blob(insert, 12, forgiven_blob(writer, alignment->forgiven, alignment->forgiven_count));
    bind_text(insert, 13, alignment->text);
    bind_blob(insert, 14, pack_times(alignment->times, counts_hyp_words(counts), &writer->blobs));
    totals_add(&writer->systems[system].totals, result);
    return database_finish(writer->database, insert, error) &&
           (sqlite3_changes(writer->database->handle) == 1 ||
            fail(error,
                 _("both databases hold utterance “%s” for system “%s” of corpus “%s”; "
                   "take one out with “misheard remove”"),
                 utterance->id, writer->change->corpus->systems.items[system].name,
                 writer->change->corpus->name));
}

static void begin_batch(CorpusWriter *writer, const Batch *batch)
{
    writer->batch = batch;
    writer->utterance_numbers.count = 0;
    arena_clear(&writer->blobs);
    writer->word_numbers = g_hash_table_lookup(writer->renumberings, batch->words);
    if (!writer->word_numbers) {
        writer->word_numbers = g_new0(Renumbering, 1);
        g_hash_table_insert(writer->renumberings, (void *)batch->words, writer->word_numbers);
    }
    while (writer->word_numbers->count < vocabulary_count(batch->words))
        array_push(writer->word_numbers, NO_WORD);
}

gboolean corpus_writer_add(void *writer, const Batch *batch, GError **error)
{
    gboolean done = TRUE;
    begin_batch(writer, batch);
    for (gsize i = 0; done && i < batch->utterance_count; i++)
        done = write_utterance(writer, &batch->utterances[i], error);
    for (gsize system = 0; system < batch->system_count; system++)
        for (gsize i = 0; done && i < batch->systems[system].results.count; i++)
            done = write_result(writer, system, &batch->systems[system].results.items[i], error);
    /* What is bound does not outlast the batch. */
    sqlite3_clear_bindings(((CorpusWriter *)writer)->insert_utterance);
    sqlite3_clear_bindings(((CorpusWriter *)writer)->insert_result);
    return done;
}

gint64 corpus_writer_next_id(const CorpusWriter *writer)
{
    return schema_row_id(writer->corpus, writer->utterance_count);
}

gboolean corpus_writer_finish(CorpusWriter *writer, guint32 *uneven, GError **error)
{
    const CorpusChange *change = writer->change;
    guint32 stored_count = stored_reference_count(writer->reference);
    gboolean joins_others = change->mode != ADD_SHARD && stored_count > 0;

    if (joins_others && writer->found_count < stored_count)
        return fail(error,
                    _("corpus “%s” has another reference (this one has %u of its %u utterances); "
                      "name another --corpus, or index all its systems again with --replace"),
                    change->corpus->name, writer->found_count, stored_count);
    gboolean done = dictionary_save(writer->words, "INSERT INTO word VALUES (?1, ?2, ?3)",
                                    change->rate_word, change->rater, error) &&
                    dictionary_save(writer->attribute_sets,
                                    "INSERT INTO attribute_set VALUES (?1, ?2)", NULL, NULL, error);
    for (gsize i = 0; done && i < change->corpus->systems.count; i++)
        done = roster_save_totals(writer->database, &writer->systems[i], error);
    return done &&
           (!joins_others || recount_uneven(writer->database, writer->corpus, uneven, error));
}
