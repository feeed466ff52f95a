/* What the tests of tables share. */
#pragma once

#include "analyses/catalogue.h"

/* A query from a table's name and options, as a shell would split them. */
Query *test_query(const char *command);
Query *test_query_of_arguments(GStrv arguments);
/* The table, which must build. */
Table *test_table(const Dataset *dataset, const char *command);
double test_number(const Table *table, guint row, const char *column);
/* The shipped conversations in these languages, each a corpus named after its language. */
Dataset *test_demo_dataset(const char *const *languages);
