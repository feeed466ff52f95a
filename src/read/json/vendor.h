/* The JSON of recognisers. Each has a file of its own and an entry in the list in json.c. */
#pragma once

#include "read/json/json_rows.h"
#include "read/reader.h"

typedef struct {
    Reader *reader;
    Segment turn;        /* the speaker and channel of the words in the draft */
    const char *lacking; /* the keys of the first text that was not there; or NULL */
} Vendor;

typedef struct {
    const char *name;
    gboolean (*fits)(const json_t *root);
    void (*read)(Vendor *vendor, const json_t *root);
} JsonDialect;

extern const JsonDialect assemblyai_dialect, aws_dialect, azure_dialect, deepgram_dialect,
    google_dialect, whisper_cpp_dialect, whisper_dialect;

/* The value of the first of the space-separated `keys` that `object` has; or NULL. This and all
 * below take NULL for an object or value. */
const json_t *json_member(const json_t *object, const char *keys);
/* The first item of that member. */
const json_t *json_first(const json_t *object, const char *keys);
/* A number, or a string that holds one; else NAN. */
double json_quantity(const json_t *value);
/* A string; empty if it is none. */
Span json_span(const json_t *value);

/* A string that must be there. */
Span vendor_text(Vendor *vendor, const json_t *object, const char *keys);
void vendor_language(const Vendor *vendor, const json_t *code);
/* Says who speaks next, and on which channel. Either is a string, a number or NULL. Words that
 * are in the draft become utterances if that is a change. */
void vendor_turn(Vendor *vendor, const json_t *speaker, const json_t *channel);
/* Makes the draft one segment of the current turn. */
void vendor_add_segment(const Vendor *vendor, double start, double end);
/* Whether the objects in `array` differ in this member. */
gboolean json_varies(const json_t *array, const char *keys);
