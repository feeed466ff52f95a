/* Tells which language pack a text belongs to. */
#pragma once

#include <glib.h>

/* The code of the pack that clearly fits a sample of `text` as written; else NULL. A text in
 * a language without a pack fits none. The caller frees it. */
char *language_identify(const char *text);
