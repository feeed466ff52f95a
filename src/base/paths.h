/* Where the program's own files are. */
#pragma once

#include <glib.h>

/* $MISHEARD_DATA; else ../share/misheard beside the executable, so that a build or a moved
 * installation works; else the configured folder. */
const char *paths_data_folder(void);
const char *paths_locale_folder(void);

/* The way to `path` from the folder that holds `file`, which must exist. The caller frees it. */
char *path_relative_to(const char *file, const char *path);
/* The reverse: an absolute path. */
char *path_seen_from(const char *file, const char *relative);
