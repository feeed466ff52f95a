/* Users' text inside XML and HTML. */
#pragma once

#include <glib.h>

/* Appends `text` so that it stays text, in an element or a quoted attribute, and is harmless on a
 * terminal. */
void markup_append(GString *out, const char *text);
/* Appends <tag>text</tag> and a line end. `tag` may be followed by attributes. */
void markup_append_element(GString *out, const char *tag, const char *text);
