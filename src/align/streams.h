/* Says in which orders the words of overlapping turns may be read. Turns that follow one another
 * share a stream, so a point in the reading is the next word of each stream. */
#pragma once

#include "align/path.h"

/* One utterance or segment within a side of a passage. */
typedef struct {
    guint32 first_word;
    guint32 word_count;
    guint32 speaker; /* equal numbers mean the same speaker */
    double start;    /* seconds, or NAN */
    double end;
} Turn;

/* They cover a side's words in order, by rising start. */
typedef struct {
    const Turn *items;
    gsize count;
} Turns;

/* One side of a passage, without alternatives. */
typedef struct {
    Sequence words;
    const guint8 *optional; /* for each word, whether leaving it out is no error */
    Turns turns;
} SpokenText;

/* Whether the words of two turns may interleave. */
static inline gboolean turns_interleave(const Turn *a, const Turn *b)
{
    return a->speaker != b->speaker && a->start < b->end && b->start < a->end;
}

/* The turn of each word. The caller frees the array. */
const Turn **turns_by_word(Turns turns);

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

/* About how many words are said while another speaker talks. */
typedef struct {
    guint32 words;  /* 0 only if no turn may interleave with another */
    guint32 widest; /* between two turns */
    guint streams;  /* the most turns at once, up to MAX_STREAMS */
} OverlapSize;

OverlapSize turns_measure_overlap(Turns turns);

/* The turns cover `word_count` words in order. */
void streams_assign(TurnStreams *streams, Turns turns, guint32 word_count);
/* Whether the next word of `stream` may be read now. The earliest of all next words always may. */
static inline gboolean streams_allow(const TurnStreams *streams, const Progress *progress,
                                     guint stream)
{
    if (progress->next[stream] == STREAM_END)
        return FALSE;
    guint32 gate = streams->words.items[progress->next[stream]].gate;
    for (guint other = 0; gate != STREAM_END && other < streams->count; other++)
        if (progress->next[other] < streams->gates.items[gate].next[other])
            return FALSE;
    return TRUE;
}

void streams_clear(TurnStreams *streams);
