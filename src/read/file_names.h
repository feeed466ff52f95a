/* What the names of files say. */
#pragma once

#include "read/span.h"

/* The extension of a path without its dot, looking past ".gz"; empty if there is none. */
Span file_extension(const char *path);
/* A path without that extension and ".gz". */
Span file_without_extension(const char *path);
/* The same without its folders, as valid UTF-8 in NFC. The caller frees it. */
char *file_stem(const char *path);

gboolean is_media_extension(Span extension);
/* The name of a recording that a table gives as the path of its audio; any other name as it is. */
Span media_stem(const char *name);

static inline gboolean is_name_separator(char byte)
{
    return byte == '_' || byte == '-' || byte == '.' || byte == ' ';
}

/* The longest ending that all `names` share, that begins with a separator, and that leaves
 * something of each. */
Span shared_ending(const char *const *names, gsize count);
