/* Reads the files of a folder as one transcript. */
#pragma once

#include "read/file.h"

typedef struct Folder Folder;

/* Reads each file by itself. One that cannot be read is no failure yet. */
Folder *folder_read(const char *path, ReadRequest request, guint threads, GError **error);
void folder_testify(const Folder *folder, Witness *witness);
/* Settles the files' doubts, and fails on one that could not be read unless it is a stray.
 * `witness` may be NULL. */
gboolean folder_reconsider(Folder *folder, Witness *witness, GError **error);
/* The result is yet to be arranged. id_parts.h explains `keep_order`. */
Transcript *folder_join(Folder *folder, gboolean keep_order, GError **error);
void folder_free(Folder *folder);

/* Reads a Kaldi data folder, whose files together describe one list of utterances, as one file. */
gboolean kaldi_folder_read(const char *path, ReadRequest request, InputFile *file, GError **error);
gboolean is_kaldi_folder(const char *path);

/* The paths, relative to the folder and sorted, of the files in and below it that may be
 * transcripts. `format` is the one that the user named, or NULL. Fails if there are none.
 * Subfolders count only where it has none itself; else `*unread`, which the caller frees, may be
 * set to a file in one. */
GPtrArray *folder_list(const char *path, const char *format, char **unread, GError **error);
