#include "read/guess/word_hash.h"

/* The last word is looked for in so much of a text. */
enum { QUOTE_BYTES = 64 };
/* Scripts from here on have no spaces, so each character counts as a word. */
enum { FIRST_IDEOGRAPH = 0x2E80, FIRST_HANGUL = 0xAC00 };

WordHash take_hash(Span *text)
{
    WordHash hash = NO_HASH;
    while (text->length) {
        gunichar letter = g_utf8_get_char(text->text);
        gboolean alone = letter >= FIRST_IDEOGRAPH && letter < FIRST_HANGUL;
        if (alone && hash)
            break;
        *text = span_after(*text, MIN(text->length, (gsize)g_utf8_skip[(guchar)text->text[0]]));
        if (g_unichar_isalnum(letter))
            hash = ((hash * 0x9E3779B1U) ^ g_unichar_tolower(letter)) | 1U << 31;
        else if (hash && letter != '\'' && letter != 0x2019 && !g_unichar_ismark(letter))
            break;
        if (alone && hash)
            break;
    }
    return hash;
}

WordHash last_hash(Span text)
{
    WordHash last = NO_HASH;
    if (text.length > QUOTE_BYTES)
        text = span_between(g_utf8_prev_char(span_end(text) - QUOTE_BYTES + 1), span_end(text));
    for (WordHash hash; (hash = take_hash(&text));)
        last = hash;
    return last;
}
