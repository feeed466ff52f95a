#include "read/guess/bare_talk.h"

#include "read/guess/ids.h"
#include "read/guess/names.h"

#include <math.h>

#define ID_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."

/* Whether it has a time of the clock, a second "Name:", or a number with a fraction at its start.
 */
static gboolean may_have_fields(Span words)
{
    gsize digits = strspn(words.text, "[(<|0123456789");
    if (digits && digits + 1 < words.length && strchr(".,", words.text[digits]) &&
        g_ascii_isdigit(words.text[digits + 1]))
        return TRUE;
    for (Span rest = words; span_has(rest, ':');) {
        Span last = span_last_word(span_take_until(&rest, ':'));
        if (last.length && (is_capitalised(last) || span_count_digits(last)))
            return TRUE;
    }
    return FALSE;
}

/* The line without a name of letters, digits and spaces, and its colon. */
static Span without_name(Span line)
{
    gsize length = 0;
    while (length < MIN(line.length, LONGEST_NAME_BYTES) &&
           (g_ascii_isalnum(line.text[length]) || line.text[length] == ' '))
        length++;
    if (!g_ascii_isalpha(line.text[0]) || !span_starts(span_after(line, length), ": ") ||
        span_count_digits((Span){line.text, length}) > (is_role((Span){line.text, length}) ? 2 : 0))
        return line;
    return span_trim(span_after(line, length + 1));
}

static gboolean is_upper(Span word)
{
    return g_unichar_isupper(g_utf8_get_char(word.text));
}

static gboolean has_plain_edges(Span words)
{
    Span rest = words, first = span_take_word(&rest), last = span_last_word(words);
    return words.length && !span_has(words, '\t') && !span_has(words, '|') &&
           !span_count_digits(first) && !span_count_digits(last) &&
           !strchr("[(<*#", first.text[0]) && !span_has(span_strip(first, ",;"), ',') &&
           !span_has(first, ';') && !span_has(span_strip(last, ","), ',') && !span_has(last, ';') &&
           !strchr("])>*", last.text[last.length - 1]) &&
           (!is_upper(last) || strchr(".?!,", last.text[last.length - 1]));
}

gboolean is_bare_talk(Span text)
{
    Lines lines = {text, 0};
    guint count = 0, plain = 0, unnamed = 0, ids = 0;
    gboolean opens_with_id = FALSE;
    for (Span line; lines_next_filled(&lines, &line); count++) {
        Span rest = line, first = span_take_first(&rest);
        gboolean id = span_count_digits(first) && first.length == strspn(first.text, ID_BYTES) &&
                      !span_all_digits(first) && isnan(span_number(first)) && is_surely_id(first);
        line = id ? rest : without_name(line);
        if (may_have_fields(line))
            return FALSE;
        opens_with_id |= id && !count;
        ids += id;
        plain += has_plain_edges(line);
        /* A capital could begin a name that only a space sets off. */
        unnamed += !line.length || !is_upper(line) || opens_sentences(line);
    }
    return plain * 4 >= count * 3 && (count == 1 || unnamed * 4 >= count) &&
           (!ids || opens_with_id);
}
