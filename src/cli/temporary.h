/* Browses a database that lasts only that long. */
#pragma once

#include "base/error.h"

typedef gboolean DatabaseFiller(const char *database, const void *filler, GError **error);

/* `inputs`, which may be NULL, are the paths that an export must not overwrite. */
gboolean browse_temporary(DatabaseFiller *fill, const void *filler, const char *const *inputs,
                          GError **error);
