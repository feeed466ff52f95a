/* Parses JSON, and collects objects as the rows of a sheet whose columns are their keys. */
#pragma once

#include "base/vocabulary.h"
#include "read/sheet.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Parses `text`, which begins on line `line` of the file. */
json_t *json_parse(const char *path, guint line, Span text, GError **error);

/* Adds an object's strings, numbers and truth values as a row. `keys`, empty at first, numbers the
 * columns. */
gboolean json_add_row(Sheet *sheet, Vocabulary *keys, json_t *object, guint line, GError **error);
