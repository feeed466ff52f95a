#include "lang/fold.h"

#include <string.h>

static gboolean is_folded(const char *word)
{
    while (g_ascii_islower(*word) || g_ascii_isdigit(*word))
        word++;
    return *word == '\0';
}

static void append_lower(const char *word, GString *out)
{
    g_autofree char *composed =
        g_str_is_ascii(word) ? NULL : g_utf8_normalize(word, -1, G_NORMALIZE_NFKC);
    for (const char *at = composed ? composed : word; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == u'’' || letter == u'‘' || letter == u'ʼ')
            letter = '\'';
        else if (letter == u'‐')
            letter = '-';
        g_string_append_unichar(out, g_unichar_tolower(letter));
    }
}

void word_fold(const char *word, GString *out)
{
    if (is_folded(word)) {
        g_string_assign(out, word);
        return;
    }
    append_lower(word, g_string_truncate(out, 0));

    const char *start = NULL;
    const char *end = NULL;
    for (const char *at = out->str; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalnum(letter) || (start && g_unichar_ismark(letter))) {
            start = start ? start : at;
            end = g_utf8_next_char(at);
        }
    }
    if (!start) {
        g_string_truncate(out, 0);
        return;
    }
    gboolean opens = start > out->str && start[-1] == '\'';
    gboolean closes = strchr(end, '\'') != NULL;
    if ((opens && !closes) || (start > out->str && start[-1] == '%'))
        start--;
    /* Two hyphens are a dash. */
    if (end[0] == '-' && end[1] != '-')
        end++;
    g_string_truncate(out, end - out->str);
    g_string_erase(out, 0, start - out->str);
}
