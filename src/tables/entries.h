/* The tables, each defined in the file that builds it and listed in catalogue.c. */
#pragma once

#include "tables/catalogue.h"

/* The options of a table that has only --pool. */
extern const char *const pooling_options[];

extern const TableEntry summary_entry;
extern const TableEntry categories_entry;
extern const TableEntry errors_entry;
extern const TableEntry utterances_entry;
extern const TableEntry phenomena_entry;
extern const TableEntry alignment_entry;
