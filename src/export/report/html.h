/* The parts of the report's page. */
#pragma once

#include "table/table.h"

/* Appends everything up to the page's content, and after it. */
void html_open_page(GString *out, const char *title);
void html_close_page(GString *out);

/* Appends the first `most_rows` rows without the secondary columns and the column `known`, which
 * may be NULL, and says what it left out. */
void html_append_table(GString *out, const Table *table, guint most_rows, const char *known);
