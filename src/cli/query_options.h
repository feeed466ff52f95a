/* The FILTER options, and those that shape a table. */
#pragma once

#include "query/query.h"

/* Adds the options of one kind to the parser. They fill `query`, which must outlive it. */
void query_options_add(GOptionContext *parser, QueryOptionKind kind, Query *query);
/* The same without the options whose names the command has `taken` for something else. */
void query_options_add_except(GOptionContext *parser, QueryOptionKind kind, Query *query,
                              const char *const *taken);

/* The list of tables, for a command's help. */
char *describe_tables(void);
