/* Compares what two stretches with digits are worth. */
#pragma once

#include "text/rules.h"

/* Whether two stretches that can be read aloud alike may count as equal. 1.25 and 125 may not,
 * though both can be "one twenty five"; 2,400,000 and 2.4 million may. Each text is written forms,
 * parted by spaces or hyphens. Where one has no digits, the shared reading is enough. */
gboolean quantities_agree(const TextRules *rules, const char *one, const char *other);
