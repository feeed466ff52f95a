/* Walks over a segment in pieces that no cut may divide: words, bracketed marks, alternatives. */
#pragma once

#include "read/reader.h"

typedef struct {
    Span text;
    guint32 first_word; /* its timed words are the segment's from this one to before `end_word` */
    guint32 end_word;
} SegmentPart;

/* The last byte of the mark that begins at the bracket `open`. */
const char *piece_end_of_mark(const Segment *segment, const char *open);

/* Moves `piece`, which starts zeroed, on to the next one. FALSE at the end. */
static inline gboolean piece_next(const Segment *segment, SegmentPart *piece)
{
    static const guint8 stops[256] = {
        ['('] = 1, ['['] = 1, ['{'] = 1, ['<'] = 1, [' '] = 1, ['\t'] = 1};
    const char *at = piece->text.text ? span_end(piece->text) : segment->text;
    const char *end = segment->text + segment->length;
    while (at < end && is_blank(*at))
        at++;
    const char *start = at;
    for (; at < end; at++) {
        if (!stops[(guchar)*at])
            continue;
        if (is_blank(*at))
            break;
        at = piece_end_of_mark(segment, at);
    }
    if (start == at)
        return FALSE;
    piece->text = span_between(start, at);
    piece->first_word = piece->end_word;
    while (segment->detail && piece->end_word < segment->detail->word_count &&
           segment->text + segment->detail->words[piece->end_word].offset < at)
        piece->end_word++;
    return TRUE;
}

/* The part of the segment from `first` to `last`, both included. */
Segment piece_slice(const Segment *segment, const SegmentPart *first, const SegmentPart *last,
                    Arena *memory);
