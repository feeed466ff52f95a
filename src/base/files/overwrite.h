/* Keeps output from destroying input. */
#pragma once

#include "base/error.h"

/* Whether both paths exist and lead to one file. */
gboolean is_same_file(const char *first, const char *second);

/* Fails if `output` exists and is a database, one of `inputs` under any name, or a file below one
 * of them. `inputs` ends in NULL, or is NULL; an input may have the form NAME=PATH. */
gboolean overwrite_check(const char *output, const char *const *inputs, GError **error);

/* Fails if something other than a database or an empty file is at `path`. */
gboolean overwrite_check_database(const char *path, GError **error);
/* Sets `error` as that does, and returns FALSE. */
gboolean fail_not_database(GError **error, const char *path);
