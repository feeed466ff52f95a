#include "analyses/building/evidence.h"

#include "query/choices.h"

struct Openings {
    Query *filter;
    Evidence *by_field;
    RefineEvidence *refine;
    Evidence main;
};

static guint op_bits(const char *ops)
{
    guint bits = 0;
    for (; *ops; ops++)
        bits |= 1U << op_index(*ops);
    return bits;
}

static void set_ops(Query *query, guint bits)
{
    const char *values[] = {"none", NULL, NULL, NULL, NULL};
    guint count = 0;
    for (guint i = 0; op_names[i]; i++)
        if (bits >> i & 1)
            values[count++] = op_names[i];
    query_set_term(query, "op", bits == ALL_OPS ? NULL : values);
}

/* Cuts each of the term's ranges down to the part within `bin`. */
static void narrow_ranges(Query *query, const Term *term, gboolean whole, Range bin)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    for (GStrv value = term->values; *value; value++) {
        Range range;
        if (!range_parse(*value, whole, &range))
            continue;
        range = (Range){MAX(range.low, bin.low), MIN(range.high, bin.high)};
        if (range.low < range.high || (range.low == range.high && whole))
            g_ptr_array_add(values, range_format(range));
    }
    if (values->len == 0)
        g_ptr_array_add(values, g_strdup("1..0"));
    g_ptr_array_add(values, NULL);
    query_set_term(query, term->key, (const char *const *)values->pdata);
}

static gboolean term_has_label(const Term *term, const char *const *labels, const char *label)
{
    for (GStrv value = term->values; *value; value++)
        if (find_label(labels, term->key, *value, NULL) ==
            find_label(labels, term->key, label, NULL))
            return TRUE;
    return FALSE;
}

void query_narrow(Query *query, const char *key, const char *value)
{
    const KeyDefinition *definition = key_find_definition(key);
    const Term *term = query_find_term(query, key);
    gboolean whole = definition->values == VALUES_WHOLE;
    Range bin;
    if (definition->role == ROLE_OPS)
        set_ops(query, filter_ops_of(query) & op_bits(value));
    else if (term && definition->number && range_parse(value, whole, &bin))
        narrow_ranges(query, term, whole, bin);
    else if (term && definition->labels && !term_has_label(term, definition->labels, value))
        set_ops(query, 0);
    else
        query_set_term(query, key, (const char *const[]){value, NULL});
}

void query_take_evidence(Query *query, Evidence evidence)
{
    g_free(query->table);
    query->table = g_strdup(evidence.table);
    if (evidence.ops && strchr(evidence.ops, 'C'))
        set_ops(query, op_bits(evidence.ops));
    else if (evidence.ops)
        query_narrow(query, "op", evidence.ops);
    if (evidence.by_hyp)
        query_set_term(query, KEY_JUDGED_BY, (const char *const[]){"hyp", NULL});
    if (evidence.key)
        query_narrow(query, evidence.key, evidence.value);
}

Query *table_open_cell(const Table *table, guint row, guint column)
{
    const Openings *openings = table->openings;
    if (!openings)
        return NULL;
    row = table_built_row(table, row);
    column = table->shown_columns.items[column];
    Evidence evidence = openings->main;
    if (column >= table->key_count && openings->by_field[column - table->key_count].table)
        evidence = openings->by_field[column - table->key_count];

    Query *query = query_with_filter(evidence.table, openings->filter);
    query_take_evidence(query, evidence);
    if (openings->refine)
        openings->refine(table, row, table->columns.items[column].name, query);
    for (guint i = 0; i < table->key_count; i++) {
        const char *key = table->columns.items[i].name;
        query_narrow(query, key, table_named_text(table, row, key));
    }

    return query;
}

void openings_free(Openings *openings)
{
    query_free(openings->filter);
    g_free(openings->by_field);
    g_free(openings);
}

void table_add_fields(Table *table, const Query *query, const Field *fields, guint count,
                      Evidence main)
{
    Openings *openings = g_new(Openings, 1);
    *openings = (Openings){query_copy(query), g_new(Evidence, count), NULL, main};
    table->key_count = table->columns.count;
    table->openings = openings;
    for (guint i = 0; i < count; i++) {
        table_add_column(table, fields[i].column);
        openings->by_field[i] = fields[i].evidence;
    }
}

void table_refine_evidence(Table *table, RefineEvidence *refine)
{
    table->openings->refine = refine;
}

const Query *table_query(const Table *table)
{
    return table->openings->filter;
}
