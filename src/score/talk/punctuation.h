/* Reads from the reference as it was written where its sentences end. */
#pragma once

#include "lang/responses.h"
#include "score/written.h"

/* The strongest punctuation between two offsets in a segment's text, outside tags and comments. */
Punctuation find_punctuation(const Segment *segment, guint32 from, guint32 to);

/* The punctuation between the word at index `at` of `places` and the next. */
static inline Punctuation punctuation_after(const Written *written, const Places *places, gsize at)
{
    const Segment *segment = written->segments;
    const Origin *origins = written->wording.origins.items;
    const Origin *word = &origins[places->items[at]];
    guint32 to = at + 1 < places->count ? origins[places->items[at + 1]].offset : segment->length;
    /* From the word's last byte, since some profiles leave punctuation on it. */
    guint32 from = word->offset + MAX(word->length, 1) - 1;
    if (from >= to ||
        (to - from == 2 && g_ascii_isalnum(segment->text[from]) && segment->text[from + 1] == ' '))
        return PUNCTUATION_NONE;
    while (from > word->offset && (segment->text[from] & 0xC0) == 0x80)
        from--;
    return find_punctuation(segment, from, MIN(to, segment->length));
}
