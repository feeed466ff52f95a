/* Text that is rewritten in passes, and still knows where each of its bytes came from. */
#pragma once

#include "base/array.h"
#include "read/span.h"

/* A range of bytes in the text as written. */
typedef struct {
    guint32 start;
    guint32 end;
} Trace;

/* A zeroed one is empty. The two arrays run in step; `bytes` is not NUL-terminated. */
typedef struct {
    ARRAY_OF(char) bytes;
    ARRAY_OF(Trace) traces;
} TracedText;

/* A run of bytes between spaces. Past the last word, `text` is empty. */
typedef struct {
    Span text;
    gsize start; /* in the traced text */
    gsize end;
} TracedWord;

/* Appends text that stands for all of `trace`. */
void traced_put(TracedText *out, Span text, Trace trace);
/* Appends the bytes [start, end) of `from`, with their traces. */
void traced_copy(TracedText *out, const TracedText *from, gsize start, gsize end);
/* What the bytes [start, end) came from; there must be at least one. */
Trace traced_origin(const TracedText *text, gsize start, gsize end);
/* The first word at or after the byte `from`. */
TracedWord traced_word(const TracedText *text, gsize from);
/* Makes `out` the text for the next pass, and leaves `out` empty. */
void traced_take(TracedText *text, TracedText *out);
void traced_clear(TracedText *text);
