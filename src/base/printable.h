/* Makes users' text harmless on a terminal. */
#pragma once

#include <glib.h>

/* Appends `text` with invalid bytes, control characters (line ends too) and bidirectional
 * overrides replaced by visible signs. */
void printable_append(GString *out, const char *text);
