/* The main tables, their plots and their settings as one HTML page, without scripts or links to
 * anything outside it. */
#pragma once

#include "base/task.h"
#include "table/table.h"

typedef struct {
    const Dataset *dataset; /* with all its parts */
    const Query *filter;
    const char *database; /* as the title and the commands name it */
    Task *task;
} Report;

/* The page. Fails if not even the summary can be made under the filter; any other table that
 * cannot gives its reason in the page. */
GString *report_compose(const Report *report, GError **error);
