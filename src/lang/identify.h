/* Tells which language a text is in. */
#pragma once

#include <glib.h>

/* The code of the language that clearly fits a sample of `text` as written, by its common words or
 * its script; else NULL. The language may have no pack. The caller frees it. */
char *language_identify(const char *text);
