/* Numbers, units and months in words, from ICU's data for a language. */
#pragma once

#include <glib.h>

typedef struct Spellout Spellout;

/* `lang` may be NULL, and must outlive it. ICU is opened on first use. */
Spellout *spellout_new(const char *lang);
void spellout_free(Spellout *spellout);

/* Adds to `readings` the lower-case words that ICU has for `text` under `rule`, if any:
 *
 *   %spellout-ordinal    a number, with at most one decimal sign, by ICU's rule set of that name
 *   %spellout-cardinal*  the same by every rule set whose name starts so
 *   %unit/kilometer      each form of the name of that unit, whatever the text
 *   %currency/EUR        the same for a currency
 *   %month               each form of the name of the month with that number
 *   %decimal-sign        nothing to say, but only if the text is the language's decimal sign */
void spellout_read(Spellout *spellout, const char *rule, const char *text, GPtrArray *readings);
