/* A file or folder on its way to becoming transcripts. The steps are taken in the order below. */
#pragma once

#include "read/folder.h"

/* Start with `path` and `request`, and all else zeroed. */
typedef struct {
    const char *path;
    ReadRequest request;
    guint threads;          /* for the files of a folder */
    gboolean keep_order;    /* see id_parts.h */
    InputFile file;         /* unless it is a folder */
    Folder *folder;         /* or NULL */
    GPtrArray *transcripts; /* at least one, once it is finished */
} Input;

/* Reads it by itself. */
gboolean input_start(Input *input, GError **error);
/* Adds what was read so far to a witness for the other side. */
void input_testify(const Input *input, Witness *witness);
/* Settles its doubts. `witness` is NULL where there is no other side. */
gboolean input_reconsider(Input *input, Witness *witness, GError **error);
gboolean input_finish(Input *input, GError **error);
void input_clear(Input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Input, input_clear)
