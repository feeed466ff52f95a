/* An Office Open XML package: a ZIP archive of XML parts, with relationships between them. Parts
 * are unpacked as they are parsed, so the memory needed does not depend on their size. */
#pragma once

#include "base/files/libzip.h"
#include "read/xml/xml.h"

typedef struct {
    const char *path;
    const LibZip *lib;
    zip_t *archive;
    gsize unpacked; /* bytes so far */
    gsize kept;     /* bytes of text so far */
} Package;

gboolean package_open(Package *package, const char *path, Span bytes, GError **error);
void package_close(Package *package);

gboolean package_has(const Package *package, const char *part);
gboolean package_parse(Package *package, const char *part, const XmlHandlers *handlers, void *data,
                       GError **error);
/* The parts that `part` refers to, "" being the package itself: a table from each relationship's
 * id, and from the end of its type, such as "/styles", to the name of a part. */
GHashTable *package_relationships(Package *package, const char *part, GError **error);
/* For handlers: counts bytes of text that are kept. Past the limit, stops the parser and fails. */
gboolean package_keep(Package *package, XmlParser *parser, gsize bytes);

static inline void package_append(Package *package, XmlParser *parser, GString *out, Span text)
{
    if (package_keep(package, parser, text.length))
        g_string_append_len(out, text.text, (gssize)text.length);
}
