#include "analyses/facet.h"

#include "analyses/counting/tally.h"

GStrv facet_keys(const Dataset *dataset)
{
    return key_offered_names(dataset);
}

const char *facet_key_help(const char *key)
{
    return key_find_definition(key)->help;
}

static Table *list_values(const TableRequest *request, Groups *groups)
{
    Key *key = groups->steps[0].key;
    const Column columns[] = {
        {"value", key_column(key).type, key->definition->help, FALSE},
        {"words", COLUMN_COUNT, N_("Reference words, over all systems"), FALSE},
        {"errors", COLUMN_COUNT, N_("Substitutions, deletions and insertions"), FALSE},
    };
    Table *table = table_new(key->name, columns, G_N_ELEMENTS(columns));
    g_autoptr(Tally) tally = tally_new(request, groups, TALLY_WORDS);
    g_autofree guint *order = groups_order(groups);
    for (guint i = 0; i < groups_count(groups); i++) {
        if (!tally_has(tally, order[i]))
            continue;
        const WordCounts *words = &tally_of(tally, order[i])->words;
        table_add_row(
            table,
            (Cell[]){cell_text(key_text(key, groups_last_step(groups, order[i]).second)),
                     cell_integer(word_counts_ref(words)),
                     cell_integer(word_counts_measure(words, request->filter, MEASURE_ERRORS))});
    }
    if (table->row_count == 0)
        table_add_note(table, _("Nothing of this kind passes the filter."));
    return table;
}

static gboolean check_loaded(const Dataset *dataset, const Query *query, GError **error)
{
    return !(query_keys_need(query) & ~dataset->parts) ||
           fail(error, _("the transcripts are not loaded yet"));
}

Table *facet_values(const Dataset *dataset, const Query *query, const char *key, Task *task,
                    GError **error)
{
    g_autoptr(Query) rest = query_with_filter("summary", query);
    query_set_term(rest, key, NULL);
    rest->by = g_strdupv((char *[]){(char *)key, NULL});
    if (!check_loaded(dataset, rest, error))
        return NULL;
    g_autoptr(Filter) filter = filter_new(dataset, rest, error);
    TableRequest request = {dataset, rest, filter, task};
    g_autoptr(Groups) groups =
        filter ? groups_new(&request, (const char *const *)rest->by, error) : NULL;
    if (!groups)
        return NULL;

    g_autoptr(Table) table = list_values(&request, groups);
    if (!task_advance(task, 1, 1, error))
        return NULL;
    if (key_find_definition(key)->values == VALUES_WORDS &&
        !table_sort(table, "-errors", task, error))
        return NULL;
    return g_steal_pointer(&table);
}

static guint64 count_system_errors(Scan *scan)
{
    Filter *filter = scan->filter;
    Spot *spot = &scan->spot;
    const Totals *totals = &spot->system->totals;
    if (!(scan->dataset->parts & PART_COUNTS))
        return totals->sub + totals->del + totals->ins;

    guint64 count = 0;
    while (scan_next_in_system(scan)) {
        if (!filter_picks_words(filter)) {
            WordCounts words = count_result(filter, spot);
            count += word_counts_measure(&words, filter, MEASURE_ERRORS);
            continue;
        }
        for (spot_first_error(spot); spot->op; spot_next_error(spot))
            count += filter_passes_pair(filter, spot);
    }
    return count;
}

static gboolean count_errors(const Dataset *dataset, const Query *query, guint64 *count, Task *task,
                             GError **error)
{
    g_autoptr(Filter) filter = filter_new(dataset, query, error);
    if (!filter)
        return FALSE;
    *count = 0;
    Scan scan = scan_dataset(dataset, filter, task);
    while (scan_next_system(&scan))
        *count += count_system_errors(&scan);
    return task_advance(task, 1, 1, error);
}

gboolean facet_count_hidden(const Dataset *dataset, const Query *query, guint64 *shown,
                            guint64 *hidden, Task *task, GError **error)
{
    g_autoptr(Query) trial = query_with_filter("summary", query);
    if (!check_loaded(dataset, trial, error) || !count_errors(dataset, trial, shown, task, error))
        return FALSE;
    for (guint i = 0; i < trial->terms->len; i++) {
        Term *term = trial->terms->pdata[i];
        hidden[i] = 0;
        if (term->off)
            continue;
        guint64 without;
        term->off = TRUE;
        if (!count_errors(dataset, trial, &without, task, error))
            return FALSE;
        term->off = FALSE;
        hidden[i] = without > *shown ? without - *shown : 0;
    }
    return TRUE;
}
