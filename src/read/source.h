/* Loads a file as text. */
#pragma once

#include "base/error.h"
#include "read/span.h"

/* The file, which may be a pipe or gzip-compressed, as valid UTF-8 with a NUL at its end and
 * nowhere else, no byte order mark, and "\n" for every kind of line end. A file without a byte
 * order mark is in `encoding`, or UTF-8 if that is NULL. The caller frees the text. `Lines` of
 * span.h walks over it. */
char *source_load(const char *path, const char *encoding, gsize *length, GError **error);
