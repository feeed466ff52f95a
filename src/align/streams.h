/* Says in which orders the words of overlapping turns may be read. Turns that follow one another
 * share a stream, so a point in the reading is the next word of each stream. */
#pragma once

#include "align/path.h"

/* One utterance within a passage's reference. */
typedef struct {
    guint32 first_word;
    guint32 word_count;
    guint32 speaker; /* equal numbers mean the same speaker */
    double start;    /* seconds, or NAN */
    double end;
} Turn;

/* With more turns at once, a further one waits for the one that ends first. */
enum { MAX_STREAMS = 8 };

#define STREAM_END G_MAXUINT32

typedef struct {
    guint32 next[MAX_STREAMS]; /* a word's index, or STREAM_END */
} Progress;

typedef struct {
    guint32 next; /* in its stream */
    guint32 gate; /* for a turn's first word, its index in `gates`; else STREAM_END */
    gint32 reach; /* about how many words may change sides at this one's place */
} StreamWord;

/* A zeroed one is ready. */
typedef struct {
    guint count;
    Progress start;
    ARRAY_OF(StreamWord) words;
    ARRAY_OF(Progress) gates; /* how far the reading must be for a turn to begin */
} TurnStreams;

/* Whether any of these turns overlaps an earlier one of another speaker. */
gboolean turns_overlap(const Turn *turns, gsize count);

/* The turns cover `word_count` words in order. */
void streams_assign(TurnStreams *streams, const Turn *turns, gsize turn_count, guint32 word_count);
/* Whether the next word of `stream` may be read now. The earliest of all next words always may. */
gboolean streams_allow(const TurnStreams *streams, const Progress *progress, guint stream);
void streams_clear(TurnStreams *streams);
