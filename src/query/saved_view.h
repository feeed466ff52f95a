/* A query that is kept in the database under a name. */
#pragma once

#include "corpus/dataset.h"
#include "query/query.h"

/* The query as it is stored: the arguments of `misheard export`, quoted as for a shell. */
char *saved_view_arguments(const Query *query);
/* An unknown name is an error that lists the dataset's views. */
Query *saved_view_find(const Dataset *dataset, const char *name, GError **error);
