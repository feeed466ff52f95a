/* Reads the files of a folder as one transcript. */
#pragma once

#include "read/reader.h"

/* The result is yet to be arranged. */
Transcript *folder_read(const char *path, ReadRequest request, guint threads, GError **error);

/* The same for a Kaldi data folder, whose files together describe one list of utterances. */
Transcript *kaldi_folder_read(const char *path, ReadRequest request, GError **error);
gboolean is_kaldi_folder(const char *path);

/* The paths, relative to the folder and sorted, of the files in and below it that may be
 * transcripts. `format` is the one that the user named, or NULL. Fails if there are none.
 * Subfolders count only where it has none itself; else `*unread`, which the caller frees, may be
 * set to a file in one. */
GPtrArray *folder_list(const char *path, const char *format, char **unread, GError **error);
