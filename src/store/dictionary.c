#include "store/dictionary.h"

#include "store/rows.h"
#include "store/schema.h"

struct Dictionary {
    const Database *database;
    gint64 corpus;
    Vocabulary *distinct;
    /* The two differ because `remove` blanks the texts that nothing uses any more. */
    ARRAY_OF(guint32) number_of_distinct;
    ARRAY_OF(WordId) distinct_of_number;
    guint32 stored_count;
};

static guint32 add(Dictionary *dictionary, WordId distinct)
{
    guint32 number = dictionary->distinct_of_number.count;
    array_push(&dictionary->distinct_of_number, distinct);
    if (distinct == dictionary->number_of_distinct.count)
        array_push(&dictionary->number_of_distinct, number);
    return number;
}

static gboolean take_text(void *taker, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    Dictionary *dictionary = taker;
    gsize length;
    const char *text = column_text(row, 1, &length);
    return text && row_number(row) ==
                       add(dictionary, vocabulary_intern(dictionary->distinct, text, length));
}

Dictionary *dictionary_open(const Database *database, const char *table, gint64 corpus,
                            GError **error)
{
    g_autofree char *sql =
        g_strdup_printf("SELECT id, text FROM %s WHERE" SQL_OWNED "ORDER BY id", table);
    Dictionary *dictionary = g_new(Dictionary, 1);

    *dictionary = (Dictionary){database, corpus, .distinct = vocabulary_new()};
    if (!database_each_row(database, sql, corpus, take_text, dictionary, error)) {
        dictionary_free(dictionary);
        return NULL;
    }
    dictionary->stored_count = dictionary->distinct_of_number.count;
    return dictionary;
}

void dictionary_free(Dictionary *dictionary)
{
    vocabulary_free(dictionary->distinct);
    array_free(&dictionary->number_of_distinct);
    array_free(&dictionary->distinct_of_number);
    g_free(dictionary);
}

guint32 dictionary_number(Dictionary *dictionary, const char *text, gsize length)
{
    WordId distinct = vocabulary_intern(dictionary->distinct, text, length);
    return distinct < dictionary->number_of_distinct.count
               ? dictionary->number_of_distinct.items[distinct]
               : add(dictionary, distinct);
}

const char *dictionary_text(const Dictionary *dictionary, guint32 number)
{
    if (number >= dictionary->distinct_of_number.count)
        return NULL;
    return vocabulary_text(dictionary->distinct, dictionary->distinct_of_number.items[number]);
}

gboolean dictionary_save(Dictionary *dictionary, const char *sql, TextRater *rate,
                         const void *rater, GError **error)
{
    g_autoptr(sqlite3_stmt) insert = database_prepare(dictionary->database, sql, 0, error);
    gboolean done = insert != NULL;

    while (done && dictionary->stored_count < dictionary->distinct_of_number.count) {
        guint32 number = dictionary->stored_count++;
        const char *text = dictionary_text(dictionary, number);
        sqlite3_bind_int64(insert, 1, schema_row_id(dictionary->corpus, number));
        bind_text(insert, 2, text);
        if (rate)
            sqlite3_bind_double(insert, 3, rate(rater, text));
        done = database_finish(dictionary->database, insert, error);
    }
    return done;
}
