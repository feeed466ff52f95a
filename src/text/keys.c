#include "text/keys.h"

#include "base/arena.h"

#include <string.h>

struct KeyTable {
    Speller *speller;
    ARRAY_OF(WordKeys) words;
    Arena memory;
    GString *key;
};

KeyTable *key_table_new(Speller *speller)
{
    KeyTable *table = g_new0(KeyTable, 1);
    table->speller = speller;
    table->key = g_string_new(NULL);
    return table;
}

void key_table_free(KeyTable *table)
{
    array_free(&table->words);
    arena_clear(&table->memory);
    g_string_free(table->key, TRUE);
    g_free(table);
}

static void append_letter(const KeyTable *table, const char *at, const char *end)
{
    char letter[8] = "";
    memcpy(letter, at, end - at);
    const char *plain = rules_find(speller_rules(table->speller), LIST_LETTERS, letter);
    g_string_append(table->key, plain ? plain : letter);
}

/* NULL if no letter is left. */
static const char *make_key(KeyTable *table, const char *text)
{
    GString *key = g_string_truncate(table->key, 0);
    for (const char *at = text, *end; *at; at = end) {
        end = g_utf8_next_char(at);
        gboolean after_letter = key->len > 0 && key->str[key->len - 1] != ' ';
        if (end - at > 1)
            append_letter(table, at, end);
        else if (*at != '-' && *at != '*' && (after_letter || (*at != ' ' && *at != '\'')))
            g_string_append_c(key, *at);
    }
    while (key->len > 0 && strchr(" '", key->str[key->len - 1]))
        g_string_truncate(key, key->len - 1);
    return key->len ? arena_string(&table->memory, key->str, key->len) : NULL;
}

static guint64 initial_bit(const char *key)
{
    return (guint64)1 << ((guchar)*key % 64);
}

G_GNUC_NO_INLINE static void add_key(KeyTable *table, WordId word)
{
    while (word >= table->words.count)
        array_push(&table->words, (WordKeys){0});
    const char *text = vocabulary_text(speller_vocabulary(table->speller), word);
    const char *key = make_key(table, text);
    key = key ? key : text;
    table->words.items[word] = (WordKeys){.key = key, .initial = initial_bit(key)};
}

const WordKeys *keys_find(KeyTable *table, WordId word)
{
    if (G_UNLIKELY(word >= table->words.count || !table->words.items[word].key))
        add_key(table, word);
    return &table->words.items[word];
}

G_GNUC_NO_INLINE static void add_readings(KeyTable *table, WordId written)
{
    WordKeys *entry = &table->words.items[written];
    g_autoptr(GPtrArray) readings = speller_readings(table->speller, written);
    const char **keys = arena_alloc(&table->memory, (readings->len + 1) * sizeof *keys);
    entry->readings = keys;
    for (guint at = 0; at < readings->len; at++) {
        *keys = make_key(table, readings->pdata[at]);
        if (*keys)
            entry->reading_initials |= initial_bit(*keys++);
    }
    *keys = NULL;
}

const WordKeys *keys_find_readings(KeyTable *table, WordId written)
{
    const WordKeys *entry = keys_find(table, written);
    if (G_UNLIKELY(!entry->readings))
        add_readings(table, written);
    return entry;
}
