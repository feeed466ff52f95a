/* Chooses how a file is read. */
#pragma once

#include "read/formats.h"

/* The format of a file, plain text being the last resort; NULL for one that we do not read. */
const Format *choose_format(const char *path, Span text, GError **error);
