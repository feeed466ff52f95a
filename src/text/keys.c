#include "text/keys.h"

#include "base/arena.h"

#include <string.h>

/* Short numbers and fractions may be read as others are: 1/2 and 0.5. */
enum { LONGEST_LISTED_LETTERS = 3, FEWEST_FIGURES = 3 };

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

/* Appends the key for the longest run of letters at `at` that [letters] lists, or else the letter
 * itself, and returns what follows. A line with ^ holds at the start of a word alone. */
static const char *append_letters(const KeyTable *table, const char *at, gboolean starts_word)
{
    const TextRules *rules = speller_rules(table->speller);
    char letters[4 * LONGEST_LISTED_LETTERS + 2] = "^";
    const char *end = at;
    const char *plain = NULL;
    const char *next = g_utf8_next_char(at);
    for (guint count = 0; count < LONGEST_LISTED_LETTERS && *end; count++) {
        end = g_utf8_next_char(end);
        memcpy(letters + 1, at, end - at);
        const char *found = rules_find(rules, LIST_LETTERS, letters + 1);
        found = !found && starts_word ? rules_find(rules, LIST_LETTERS, letters) : found;
        plain = found ? found : plain;
        next = found ? end : next;
    }
    if (!plain)
        g_string_append_len(table->key, at, next - at);
    else if (*plain != '-')
        g_string_append(table->key, plain);
    return next;
}

/* NULL if no letter is left. */
static const char *make_key(KeyTable *table, const char *text)
{
    GString *key = g_string_truncate(table->key, 0);
    for (const char *at = text, *end; *at; at = end) {
        end = g_utf8_next_char(at);
        gboolean after_letter = key->len > 0 && key->str[key->len - 1] != ' ';
        if (end - at > 1)
            end = append_letters(table, at, !after_letter);
        else if (*at != '-' && *at != '*' && (after_letter || (*at != ' ' && *at != '\'')))
            g_string_append_c(key, *at);
    }
    while (key->len > 0 && strchr(" '", key->str[key->len - 1]))
        g_string_truncate(key, key->len - 1);
    return key->len ? arena_string(&table->memory, key->str, key->len) : NULL;
}

static const char *make_figures(KeyTable *table, const char *text)
{
    GString *figures = g_string_truncate(table->key, 0);
    gboolean has_digits = FALSE;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        int digit = g_ascii_isalpha(*at) ? -1 : g_unichar_digit_value(g_utf8_get_char(at));
        has_digits |= digit >= 0;
        if (digit > 0)
            g_string_append_c(figures, (char)('0' + digit));
    }
    if (figures->len < FEWEST_FIGURES || strchr(text, '/'))
        return has_digits ? "" : NULL;
    return arena_string(&table->memory, figures->str, figures->len);
}

G_GNUC_NO_INLINE static void add_key(KeyTable *table, WordId word)
{
    while (word >= table->words.count)
        array_push(&table->words, (WordKeys){0});
    const char *text = vocabulary_text(speller_vocabulary(table->speller), word);
    const char *key = make_key(table, text);
    key = key ? key : text;
    table->words.items[word] =
        (WordKeys){.key = key, .initial = key_initial(key), .figures = make_figures(table, text)};
}

const WordKeys *keys_find(KeyTable *table, WordId word)
{
    if (G_UNLIKELY(word >= table->words.count || !table->words.items[word].key))
        add_key(table, word);
    return &table->words.items[word];
}

G_GNUC_NO_INLINE static void add_readings(KeyTable *table, WordId written)
{
    g_autoptr(GPtrArray) readings = speller_readings(table->speller, written);
    WordKeys *entry = &table->words.items[written];
    const char **keys = arena_alloc(&table->memory, (readings->len + 1) * sizeof *keys);
    entry->readings = keys;
    for (guint at = 0; at < readings->len; at++) {
        *keys = make_key(table, readings->pdata[at]);
        if (*keys)
            entry->reading_initials |= key_initial(*keys++);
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
