#include "read/formats/nist.h"

gboolean nist_next_line(Lines *lines, Span *line)
{
    while (lines_next_filled(lines, line))
        if (!span_starts(*line, ";;"))
            return TRUE;
    return FALSE;
}

gboolean nist_is_channel(Span field)
{
    if (field.length == 1)
        return g_ascii_isalnum(field.text[0]);
    return (span_count_digits(field) && !span_has(field, '.')) ||
           span_among(field, "left right mono na <na>");
}

static void draft_untagged(GString *draft, Span word)
{
    gboolean in_tags = FALSE;
    if (draft->len)
        g_string_append_c(draft, ' ');
    for (gsize i = 0; i < word.length; i++) {
        gboolean escaped = span_starts(span_after(word, i), "\\;");
        i += escaped;
        in_tags |= !escaped && word.text[i] == ';' && i > 0;
        /* A brace may follow a word's tags without a space. */
        if (!in_tags || word.text[i] == '}')
            g_string_append_c(draft, word.text[i]);
    }
}

void nist_draft_text(Reader *reader, Span text)
{
    if (!span_has(text, ';')) {
        draft_text(reader, text);
        return;
    }
    for (Span word; (word = span_take_word(&text)).length;)
        draft_untagged(reader->draft, word);
}

GHashTable *nist_spellings_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

const char *nist_name(Reader *reader, GHashTable *spellings, Span name)
{
    g_autofree char *key = g_ascii_strdown(name.text, (gssize)name.length);
    const char *spelling = g_hash_table_lookup(spellings, key);
    if (!spelling) {
        spelling = reader_name(reader, name);
        g_hash_table_insert(spellings, g_steal_pointer(&key), (gpointer)spelling);
    }
    return spelling;
}
