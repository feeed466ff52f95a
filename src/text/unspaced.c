#include "text/unspaced.h"

#include <string.h>

gboolean unspaced_occurs_in(const char *text, gsize length)
{
    /* All their letters start with one of two bytes. */
    for (int lead = 0xE0; lead <= 0xE1; lead++)
        for (const char *at = text; (at = memchr(at, lead, text + length - at)); at++)
            if (letter_is_unspaced(g_utf8_get_char(at)))
                return TRUE;
    return FALSE;
}

/* The vowel am, which normalising takes apart but the dictionaries hold whole. Some type its ring
 * before a tone mark. Returns whether it took `next` into the letters that end at `end`. */
static gboolean compose_am(Letter *end, const Letter *next)
{
    gunichar ring = next->code == U'า' ? 0x0E4D : next->code == U'າ' ? 0x0ECD : 0;
    if (!ring)
        return FALSE;
    if (end[-2].code == ring && g_unichar_ismark(end[-1].code))
        end[-2].code = end[-1].code;
    else if (end[-1].code != ring)
        return FALSE;
    end[-1].code = next->code + 1;
    end[-1].end = next->end;
    return TRUE;
}

static void close_up(Letters *letters)
{
    Letter *out = letters->items + LETTER_PADDING;
    for (const Letter *at = out; at < letters->items + letters->count; at++) {
        if (letter_is_unspaced(at->code)) {
            Letter *joined = out;
            while (joined[-1].code == ' ')
                joined--;
            out = letter_is_unspaced(joined[-1].code) ? joined : out;
        }
        if (!compose_am(out, at))
            *out++ = *at;
    }
    letters->count = out - letters->items;
}

static void divide_run(Letter *run, gsize count, UBreakIterator **breaker)
{
    g_autofree UChar *text = g_new(UChar, count);
    for (gsize at = 0; at < count; at++) {
        text[at] = (UChar)run[at].code;
        run[at].kind = at ? KIND_ACCENT : KIND_SYLLABLE;
    }
    UErrorCode status = U_ZERO_ERROR;
    if (!*breaker)
        *breaker = ubrk_open(UBRK_WORD, "", NULL, 0, &status);
    if (!*breaker)
        return;
    ubrk_setText(*breaker, text, (int32_t)count, &status);
    for (int32_t at; (at = ubrk_next(*breaker)) != UBRK_DONE && (gsize)at < count;)
        run[at].kind = KIND_SYLLABLE;
}

void unspaced_divide(Letters *letters, UBreakIterator **breaker)
{
    close_up(letters);
    for (gsize first = 0, end; first < letters->count; first = end + 1) {
        for (end = first; letter_is_unspaced(letters->items[end].code);)
            end++;
        if (end > first)
            divide_run(letters->items + first, end - first, breaker);
    }
}
