/* A path on its way to becoming transcripts. */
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

/* Reads a file or folder; but a file that fits no format except plain text is only loaded, since
 * the other side may yet show that its first words are ids. */
gboolean input_start(Input *input, GError **error);
/* Makes a waiting file Kaldi text if its first words are the ids of `other`; and both, if
 * `other` waits too and has the same first words in another order. */
void input_consult(Input *input, Input *other);
gboolean input_finish(Input *input, GError **error);
void input_clear(Input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Input, input_clear)

static inline const char *side_encoding(const ReadOptions *options, Side side)
{
    return options->side_encoding[side] ? options->side_encoding[side] : options->encoding;
}

/* Reads one file of a folder, whose recording is `stem`, without arranging it. */
Transcript *input_read_member(const char *path, const char *stem, ReadRequest request,
                              GError **error);
