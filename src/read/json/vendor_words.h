/* The state of reading a vendor's JSON, and what is done with its words and their speakers. */
#pragma once

#include "read/json/vendor.h"

/* How many words or segments show what the rest are like. */
enum { SAMPLE_ITEMS = 200 };

typedef struct {
    Reader *reader;
    const Vendor *vendor;
    JsonDocument *document;
    JsonPath paths[VENDOR_FIELDS];
    JsonValues parts, segments, words, turns, all_words;
    gsize next_word;          /* the first of `all_words` that no segment has taken */
    gsize turn;               /* the one of `turns` that was last asked for */
    double origin;            /* seconds to add to each time */
    double per_second;        /* 1000 where times that state no unit turn out to be milliseconds */
    gboolean in_channels;     /* there is more than one */
    char part[16];            /* its number, where there are several */
    Segment model;            /* the speaker and channel of the words in the draft */
    Span speaker, channel;    /* the same as the file has them */
    const JsonValue *lacking; /* the first segment or word that has no text */
    VendorField lacked;
} VendorReader;

typedef struct {
    double start, end;
} TimeSpan;

static inline const JsonValue *field(const VendorReader *in, VendorField name,
                                     const JsonValue *from)
{
    return in->paths[name].count ? json_find(&in->paths[name], from) : NULL;
}

static inline Span field_text(const VendorReader *in, VendorField name, const JsonValue *from)
{
    return json_text(field(in, name, from));
}

static inline gboolean has_flag(const VendorReader *in, VendorFlags flag)
{
    return (in->vendor->flags & flag) != 0;
}

/* Remembers the first segment or word that has no text, for the refusal. */
void vendor_note_lacking(VendorReader *in, const JsonValue *item, VendorField name);
/* In seconds from the start of the recording; see odd_times.h. */
TimeSpan vendor_times(const VendorReader *in, const JsonValue *item);
/* The speaker whom a segment or word names, or else the one whose turn it starts in. */
Span vendor_speaker(VendorReader *in, const JsonValue *item, double start);
Span vendor_channel(const VendorReader *in, const JsonValue *item, Span otherwise);
/* Says who speaks next. If that is a change, the words in the draft become utterances. */
void vendor_set_turn(VendorReader *in, Span speaker, Span channel);
/* Drafts a segment from its words. The other arguments are what the segment says itself. */
void vendor_draft_words(VendorReader *in, const JsonValues *words, Span whole, Span speaker,
                        Span channel);
/* Gives the drafted text the times of the segment's words. */
void vendor_time_words(VendorReader *in);
