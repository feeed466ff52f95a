/* Numbers in words, by ICU's rules for a language. */
#pragma once

#include <glib.h>

typedef struct Spellout Spellout;

/* `lang` may be NULL, and must outlive it. ICU is opened on first use. */
Spellout *spellout_new(const char *lang);
void spellout_free(Spellout *spellout);

/* `number` is digits with at most one decimal point or comma; `rule_set` is a name such as
 * "%spellout-ordinal". Gives lower-case words, or NULL where ICU has none. The caller frees them.
 */
char *spellout_number(Spellout *spellout, const char *rule_set, const char *number);
