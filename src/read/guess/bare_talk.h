/* A quick look that spares most files the search for a layout. */
#pragma once

#include "read/span.h"

/* Whether the lines plainly hold nothing but words, after an id or a "Name:". */
gboolean is_bare_talk(Span text);
