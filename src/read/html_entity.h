/* HTML's character references, such as &amp; and &#39;. */
#pragma once

#include "read/span.h"

/* The length of the reference that `text` starts with, or 0 if it starts with none. `code` becomes
 * its character, or 0 for one that is not shown. */
gsize html_entity_read(Span text, gunichar *code);
