/* The JSON of recognisers and corpora, described as data. All have the same levels, of which any
 * may be absent: a document has parts, such as channels; a part has segments; and a segment has a
 * text, a list of words, or both. To add one, describe it in vendors.c. */
#pragma once

#include "read/json/path.h"
#include "read/reader.h"

/* Each has a path; see path.h. */
typedef enum {
    /* From the document. */
    FIELD_LANGUAGE,
    FIELD_PARTS,     /* where there are several, they are channels */
    FIELD_TURNS,     /* stretches with a start and a speaker, for words that name none */
    FIELD_ORIGIN,    /* the time from which its other times count */
    FIELD_ALL_WORDS, /* the words of all segments, where those list none */
    /* From a part. */
    FIELD_SEGMENTS,
    /* From a segment. */
    FIELD_TEXT,
    FIELD_WORDS,
    FIELD_ID,
    FIELD_RECORDING,
    FIELD_ATTRIBUTES, /* keys to keep, each alternative being one */
    /* From a word. */
    FIELD_WORD,
    FIELD_CONFIDENCE,
    FIELD_LOG_CONFIDENCE,
    FIELD_IS_EVENT,       /* it is a sound, such as laughter */
    FIELD_JOINS_PREVIOUS, /* it is a sign with no space before it, as stops and commas always are */
    FIELD_JOINS_NEXT,
    /* From a segment or a word. */
    FIELD_SKIP,
    FIELD_START,
    FIELD_END,
    FIELD_DURATION,
    FIELD_SPEAKER,
    FIELD_CHANNEL,
    VENDOR_FIELDS
} VendorField;

typedef enum {
    VENDOR_WORDS_FIRST = 1 << 0,      /* the words are better than the text, where there are both */
    VENDOR_RUNS = 1 << 1,             /* its segments are no utterances, and are cut anew */
    VENDOR_PIECES = 1 << 2,           /* its words are pieces that bring their own spaces */
    VENDOR_WORD_SEGMENTS = 1 << 3,    /* it can be asked to write each word as a segment */
    VENDOR_CHANNEL_SPEAKERS = 1 << 4, /* each channel numbers its speakers afresh */
    VENDOR_OMITS_ZEROS = 1 << 5,      /* as Protocol Buffers do: no start is 0, and no text is "" */
    VENDOR_SEQUENCES = 1 << 6,        /* a file may hold many documents of one recording */
    VENDOR_RECAPS = 1 << 7,           /* a last segment may repeat all words, with their speakers */
    VENDOR_ANY_UNIT = 1 << 8,         /* times are milliseconds if nobody could speak that slowly */
} VendorFlags;

typedef struct {
    const char *name;
    const char *sign; /* a path that leads to something in its documents, and in no later one's */
    VendorFlags flags;
    const char *paths[VENDOR_FIELDS]; /* without one for parts or segments, there is just one */
} Vendor;

/* In the order in which they are tried, up to one without a name. */
extern const Vendor known_vendors[];
/* The usual keys for each field, for JSON that is no known vendor's. It has no path for segments.
 */
extern const Vendor any_vendor;

/* Adds the speech of `count` documents, which follow one another from `first` on. */
gboolean vendor_read(Reader *reader, const Vendor *vendor, JsonDocument *document,
                     const JsonValue *first, gsize count, GError **error);
