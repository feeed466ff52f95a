/* The FILTER options, and those that shape a table. */
#pragma once

#include "query/query.h"

/* Adds the options of one kind to the parser. They fill `query`, which must outlive it. */
void query_options_add(GOptionContext *parser, QueryOptionKind kind, Query *query);
