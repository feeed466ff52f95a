/* Word's documents. */
#pragma once

#include "read/office/package.h"

/* Appends the text of the document in `part`, as it reads once all tracked changes are accepted. */
gboolean docx_read(Package *package, const char *part, GString *out, GError **error);
