/* Tells the user how the files were read and paired, once for all systems. */
#pragma once

#include "read/pairing/passages.h"

/* Fills the comparison's reports and warnings. `pairings` has an item for each system. */
void report_comparison(Comparison *comparison, const Pairing *pairings);
