/* A request for a table: which, under what filter, grouped and sorted how. It holds exactly what
 * the options of `misheard export` can say, so every view of the browser has a command. */
#pragma once

#include "base/error.h"

/* One condition of the filter: the key has one of the values. */
typedef struct {
    char *key; /* "system", "category" ... or an attribute */
    GStrv values;
    gboolean off; /* kept in view but not applied */
} Term;

typedef struct {
    char *table;
    GPtrArray *terms;    /* of Term; all must hold */
    GStrv by;            /* or NULL */
    char *sort;          /* a list of columns, each with a leading - for descending; or NULL */
    GStrv columns;       /* or NULL for the table's own */
    GArray *rows;        /* rising guint row numbers from 0, after sorting; or NULL for all */
    gint64 sample;       /* how many rows to draw at random; negative for all */
    gint64 seed;         /* of that */
    gint64 limit;        /* negative for none */
    GHashTable *options; /* the table's own, such as "versus", to their values */
} Query;

enum { DEFAULT_SEED = 1 };

typedef enum { OPTION_FILTER, OPTION_SHAPE, OPTION_TABLE } QueryOptionKind;

typedef struct {
    const char *name;     /* without the dashes */
    const char *argument; /* for help; NULL for a flag */
    const char *help;     /* marked for translation */
    QueryOptionKind kind;
} QueryOption;

/* Every option that query_set() takes, ending in a zeroed one. */
const QueryOption *query_options(void);

Query *query_new(const char *table);
Query *query_copy(const Query *query);
void query_free(Query *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

/* Applies --NAME VALUE; `value` is NULL for a flag. A malformed value is ERROR_USAGE. */
gboolean query_set(Query *query, const char *name, const char *value, GError **error);
/* Replaces the terms on `key` with one for `values`, or with none if that is NULL. */
void query_set_term(Query *query, const char *key, const char *const *values);
/* The table's name and the options that rebuild the query, unquoted, without terms that are off. */
GStrv query_to_arguments(const Query *query);
/* The reverse of that. */
Query *query_from_arguments(const char *const *arguments, GError **error);

/* The term on `key` that is not off, or NULL. A query has at most one for each key: naming a key
 * again adds to its values. */
const Term *query_find_term(const Query *query, const char *key);
/* A query for `table` with only the filter of `query`. */
Query *query_with_filter(const char *table, const Query *query);
/* The value of one of the table's own options, "" for a flag that is set; or NULL. */
const char *query_option(const Query *query, const char *name);

/* 1 if the query sorts by the column with the smallest first, -1 if with the largest, else 0. */
int query_sort_direction(const Query *query, const char *column);

/* A comma list, in which a backslash makes a comma, an equals sign or itself plain. */
GStrv query_split_list(const char *text);
char *query_join_list(const char *const *values);
/* Adds values to the term on `key`, or makes one. */
void query_add_values(Query *query, const char *key, const char *const *values);
/* Sets one of the table's own options unchecked. */
void query_set_option(Query *query, const char *name, const char *value);
