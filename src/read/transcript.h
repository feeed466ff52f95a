/* What every reader gives: the text of a file or folder as written, in segments. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/attributes.h"
#include "base/error.h"
#include "base/word_time.h"

typedef struct {
    guint32 offset; /* of the word's first byte in its segment's text */
    WordTime time;
} TimedWord;

/* What few formats say about a segment. Kept apart so that a Segment stays small. */
typedef struct {
    const char *channel;    /* or NULL */
    const TimedWord *words; /* by rising offset; or NULL */
    guint32 word_count;
    float decode_time; /* seconds, or NAN */
    Attributes attributes;
} SegmentDetail;

typedef enum {
    SEGMENT_MARKUP = 1 << 0,  /* the text may hold NIST's { a / b }, @ and (optional) */
    SEGMENT_IGNORED = 1 << 1, /* not to be scored */
    SEGMENT_SPACER = 1 << 2,  /* a blank line: an utterance only for a system with words there */
} SegmentFlags;

/* All pointers are valid as long as the transcript. */
typedef struct {
    const char *text;            /* valid UTF-8 without NUL; not NUL-terminated */
    const char *id;              /* NULL where the format has none */
    const char *recording;       /* never NULL */
    const char *speaker;         /* or NULL */
    const SegmentDetail *detail; /* or NULL */
    double start;                /* seconds, or NAN */
    double end;
    guint32 length;
    guint32 line : 29; /* in its file, for messages */
    guint32 flags : 3; /* SegmentFlags */
} Segment;

typedef struct {
    char *path;
    const char *format; /* its name for --ref-format */
    const char *lang; /* the file's own statement, as an ISO 639-1 code where one exists; or NULL */
    ARRAY_OF(Segment) segments;
    Arena memory;
} Transcript;

typedef enum { SIDE_REFERENCE, SIDE_HYPOTHESIS } Side;

/* Zeroed for the defaults. */
typedef struct {
    char *format[2];         /* by Side */
    char *encoding;          /* --encoding */
    GStrv tiers;             /* --tier */
    char *recording_pattern; /* --recording */
    char *id_column;         /* --id-column, and so on */
    char *ref_column;
    GStrv hyp_columns;
    char *speaker_column;
    char *recording_column;
    char *start_column;
    char *end_column;
    guint threads;
} ReadOptions;

/* Reads a file or a folder of files. `side` picks the text where a file holds both. */
Transcript *transcript_read(const char *path, Side side, const ReadOptions *options,
                            GError **error);
void transcript_free(Transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)
