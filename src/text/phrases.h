/* The rules that look at a written word's neighbours: a number is read together with its unit, and
 * a suspended hyphen, as in "short- and long-term", marks no fragment. Under hub5, true fragments
 * become optional. */
#pragma once

#include "text/speller.h"

/* Appends the words of `from`, which came from `text`, the wording's next text. */
void phrases_append(Speller *speller, const char *text, const Wording *from, Wording *wording);
