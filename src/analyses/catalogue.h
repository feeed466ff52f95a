/* The one list of tables. An entry gets a browser view, every export format and its help. */
#pragma once

#include "base/task.h"
#include "table/table.h"

typedef struct TableRequest TableRequest;

typedef struct {
    const char *name;
    const char *title;          /* marked for translation, like `help` */
    const char *help;           /* what a row is */
    const char *const *options; /* the names of its own options, ending in NULL; or NULL */
    gboolean groups;            /* it takes --by */
    DatasetParts needs;         /* without a filter on words */
    Table *(*build)(const TableRequest *request, GError **error);
} TableEntry;

/* All entries, ending in NULL. */
const TableEntry *const *catalogue_entries(void);
/* An unknown name is ERROR_USAGE, with the names that exist. */
const TableEntry *catalogue_find(const char *name, GError **error);

/* The questions that tables answer, by which a list of them is grouped. */
typedef enum {
    QUESTION_HOW_MUCH,
    QUESTION_WHICH_WORDS,
    QUESTION_WHERE,
    QUESTION_DIFFERENCE,
    QUESTION_WHY,
    QUESTION_TRUST,
    QUESTION_OWN_WORK,
    QUESTION_COUNT,
} Question;

/* Marked for translation. */
extern const char *const question_titles[QUESTION_COUNT];
Question catalogue_question(const TableEntry *entry);
/* What the dataset lacks for the table to have any rows, such as "needs a language model", marked
 * for translation; or NULL. It is quick, and works with whatever parts are loaded. */
const char *catalogue_lacks(const TableEntry *entry, const Dataset *dataset);

/* Whether the table exists and has this option of its own. */
gboolean catalogue_takes(const char *table, const char *option);
/* Checks that the query's table exists and takes its options, which needs no data. */
gboolean catalogue_check(const Query *query, GError **error);
/* What must be loaded to answer the query, whose table exists. */
DatasetParts catalogue_needs(const Query *query);

/* Builds the table, then sorts it and picks its rows and columns. It refers to `dataset`, not to
 * `query`. A filter value that matches nothing is an error that lists what exists. Any thread may
 * call it. With no parts loaded, plain `summary` still works, from the totals, without intervals.
 */
Table *catalogue_run(const Dataset *dataset, const Query *query, Task *task, GError **error);
