/* Reads the file of --equivalents: a list of equal spellings, or NIST's GLM rules. */
#pragma once

#include "base/array.h"
#include "base/error.h"

/* `from` becomes `to` between `before` and `after`. All are text as written, perhaps empty. */
typedef struct {
    const char *from;
    const char *to;
    const char *before;
    const char *after;
    guint line;
} Equivalent;

typedef struct {
    char *path;
    char *text;
    char *checksum; /* of its text */
    /* In GLM, `to` may hold NIST's markup. In a list, spellings that share a `to` or a `from` are
     * all equal. */
    gboolean is_glm;
    ARRAY_OF(Equivalent) entries;
    GStringChunk *strings;
} Equivalents;

/* Reads the file, unless its `text` is given; `path` then only names it in messages. */
Equivalents *equivalents_read(const char *path, const char *text, GError **error);
void equivalents_free(Equivalents *equivalents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Equivalents, equivalents_free)
