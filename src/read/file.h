/* Reads one file. */
#pragma once

#include "read/formats.h"

/* Start with `path` and `request`, and all else zeroed. */
typedef struct {
    const char *path;
    ReadRequest request;
    guint threads;          /* for the files of a folder */
    GPtrArray *transcripts; /* at least one, once it is read */
    /* Set while the file waits for input_finish(). */
    Reader *reader;
    const Format *format;
} Input;

GPtrArray *new_transcripts(void);
/* Loads the text, and chooses its format. */
gboolean input_load(Input *input, const char *stem, GError **error);
/* Makes transcripts of it, which are yet to be arranged. */
gboolean input_parse(Input *input, GError **error);
void input_clear(Input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Input, input_clear)

static inline const char *side_encoding(const ReadOptions *options, Side side)
{
    return options->side_encoding[side] ? options->side_encoding[side] : options->encoding;
}

/* Reads one file of a folder, whose recording is `stem`, without arranging it. */
Transcript *input_read_member(const char *path, const char *stem, ReadRequest request,
                              GError **error);
