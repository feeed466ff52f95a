/* Walks over a segment in pieces that no cut may divide: words, bracketed marks, alternatives. */
#pragma once

#include "read/reader.h"

typedef struct {
    Span text;
    guint32 first_word; /* its timed words are the segment's from this one to before `end_word` */
    guint32 end_word;
} Piece;

/* Moves `piece`, which starts zeroed, on to the next one. FALSE at the end. */
gboolean piece_next(const Segment *segment, Piece *piece);

/* The part of the segment from `first` to `last`, both included. */
Segment piece_slice(const Segment *segment, const Piece *first, const Piece *last, Arena *memory);
