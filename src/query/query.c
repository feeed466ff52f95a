#include "query/query.h"

#include <string.h>

static void term_free(gpointer data)
{
    Term *term = data;
    g_free(term->key);
    g_strfreev(term->values);
    g_free(term);
}

static Term *term_new(const char *key, const char *const *values)
{
    Term *term = g_new0(Term, 1);
    term->key = g_strdup(key);
    term->values = g_strdupv((GStrv)values);
    return term;
}

Query *query_new(const char *table)
{
    Query *query = g_new0(Query, 1);
    query->table = g_strdup(table);
    query->terms = g_ptr_array_new_with_free_func(term_free);
    query->limit = query->sample = -1;
    query->seed = DEFAULT_SEED;
    query->options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return query;
}

Query *query_with_filter(const char *table, const Query *query)
{
    Query *copy = query_new(table);
    for (guint i = 0; i < query->terms->len; i++) {
        const Term *term = query->terms->pdata[i];
        Term *twin = term_new(term->key, (const char *const *)term->values);
        twin->off = term->off;
        g_ptr_array_add(copy->terms, twin);
    }
    return copy;
}

Query *query_copy(const Query *query)
{
    Query *copy = query_with_filter(query->table, query);
    copy->by = g_strdupv(query->by);
    copy->sort = g_strdup(query->sort);
    copy->columns = g_strdupv(query->columns);
    copy->rows = query->rows ? g_array_copy(query->rows) : NULL;
    copy->limit = query->limit;
    copy->sample = query->sample;
    copy->seed = query->seed;

    GHashTableIter options;
    gpointer name;
    gpointer value;
    g_hash_table_iter_init(&options, query->options);
    while (g_hash_table_iter_next(&options, &name, &value))
        g_hash_table_insert(copy->options, g_strdup(name), g_strdup(value));
    return copy;
}

void query_free(Query *query)
{
    if (!query)
        return;
    g_free(query->table);
    g_ptr_array_unref(query->terms);
    g_strfreev(query->by);
    g_free(query->sort);
    g_strfreev(query->columns);
    g_clear_pointer(&query->rows, g_array_unref);
    g_hash_table_unref(query->options);
    g_free(query);
}

const Term *query_find_term(const Query *query, const char *key)
{
    for (guint i = 0; i < query->terms->len; i++) {
        const Term *term = query->terms->pdata[i];
        if (!term->off && g_str_equal(term->key, key))
            return term;
    }
    return NULL;
}

void query_set_term(Query *query, const char *key, const char *const *values)
{
    /* Copied first, as the arguments may belong to a term that is replaced. */
    Term *fresh = term_new(key, values);
    guint position = query->terms->len;
    for (guint i = query->terms->len; i-- > 0;) {
        const Term *term = query->terms->pdata[i];
        if (g_str_equal(term->key, fresh->key)) {
            g_ptr_array_remove_index(query->terms, i);
            position = i;
        }
    }
    if (values)
        g_ptr_array_insert(query->terms, (gint)position, fresh);
    else
        term_free(fresh);
}

void query_add_values(Query *query, const char *key, const char *const *values)
{
    const Term *old = query_find_term(query, key);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (old)
        g_strv_builder_addv(builder, (const char **)old->values);
    for (; *values; values++)
        if (!old || !g_strv_contains((const char *const *)old->values, *values))
            g_strv_builder_add(builder, *values);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    query_set_term(query, key, (const char *const *)all);
}

const char *query_option(const Query *query, const char *name)
{
    return g_hash_table_lookup(query->options, name);
}

void query_set_option(Query *query, const char *name, const char *value)
{
    g_hash_table_insert(query->options, g_strdup(name), g_strdup(value));
}

int query_sort_direction(const Query *query, const char *column)
{
    g_auto(GStrv) names = query->sort ? query_split_list(query->sort) : NULL;
    for (GStrv name = names; name && *name; name++)
        if (g_str_equal(*name + (**name == '-'), column))
            return **name == '-' ? -1 : 1;
    return 0;
}
