/* The command that gives a table. */
#pragma once

#include "query/query.h"

/* "misheard export DATABASE TABLE ...", with "-o PATH" unless `path` is NULL, quoted for a shell.
 */
char *export_command_line(const char *database, const Query *query, const char *path);
