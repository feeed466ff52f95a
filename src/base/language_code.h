/* The ways in which people and files name a language. */
#pragma once

#include <glib.h>

/* The shortest ISO 639 code for a code such as "en-US" or "nld", or for an English name; NULL if it
 * names no one language. The caller frees it. */
char *language_code_of(const char *name);
