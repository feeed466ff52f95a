/* Removes what some programs write beside their fields, and what would hide a text's layout. */
#pragma once

#include "read/span.h"

/* A copy with as many lines, but without times that are repeated in words ("0:07", "7 seconds") and
 * without the names of fields ("TC", "Text:"), and in which a header of facts above a rule is made
 * comments. NULL if there is none of these. */
GString *remove_clutter(Span text);
