/* Reads NIST's markup: { a / b / @ }, (optional) and word;tag. */
#pragma once

#include "base/error.h"

enum { MAX_NESTING = 32 };

typedef enum {
    PIECE_TEXT,
    PIECE_OPTIONAL, /* the text between the parentheses */
    PIECE_OPEN,
    PIECE_NEXT,
    PIECE_CLOSE,
    PIECE_END,
} PieceKind;

typedef struct {
    PieceKind kind;
    gsize start;
    gsize end;
} MarkupSpan;

/* Starts with `text` and `length` set and the rest zeroed. */
typedef struct {
    const char *text;
    gsize length;
    gsize at;
    guint depth;
} MarkupReader;

/* Gives the next piece. Fails on unbalanced braces and past MAX_NESTING. */
gboolean markup_next(MarkupReader *reader, MarkupSpan *piece, GError **error);
