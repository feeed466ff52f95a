/* Decides which language a transcript is scored in. */
#pragma once

#include "read/transcript.h"

/* The language's code, or NULL. `asked` is the value of --lang, or NULL. A very short transcript is
 * judged together with `second`, which may be NULL. Unless "none" was asked for, `note` becomes a
 * sentence on how the language was chosen. The caller frees both. */
char *language_choose(const char *asked, const Transcript *transcript, const Transcript *second,
                      char **note);
