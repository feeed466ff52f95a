#include "analyses/building/request.h"
#include "analyses/entries.h"
#include "base/comma_list.h"

static const TableEntry *const entries[] = {
    &summary_entry,     &categories_entry,  &errors_entry,
    &ngrams_entry,      &utterances_entry,  &words_entry,
    &phenomena_entry,   &confusions_entry,  &sequences_entry,
    &frequency_entry,   &surprisal_entry,   &flags_entry,
    &tests_entry,       &agreement_entry,   &suspects_entry,
    &forgiven_entry,    &alignment_entry,   &runs_entry,
    &occurrences_entry, &differences_entry, &respellings_entry,
    &estimates_entry,   &estimators_entry,  &blame_entry,
    &verdicts_entry,    &repairs_entry,     NULL,
};

const TableEntry *const *catalogue_entries(void)
{
    return entries;
}

const TableEntry *catalogue_find(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const TableEntry *const *entry = entries; *entry; entry++) {
        if (g_str_equal((*entry)->name, name))
            return *entry;
        comma_list_add(names, (*entry)->name);
    }
    fail_usage(error, _("there is no table “%s”; choose from: %s"), name, names->str);
    return NULL;
}

DatasetParts catalogue_needs(const Query *query)
{
    const TableEntry *entry = catalogue_find(query->table, NULL);
    return (entry ? entry->needs : 0) | query_keys_need(query);
}

static gboolean check_query(const TableEntry *entry, const Dataset *dataset, const Query *query,
                            GError **error)
{
    for (const QueryOption *option = query_options(); option->name; option++)
        if (query_option(query, option->name) &&
            !(entry->options && g_strv_contains(entry->options, option->name)))
            return fail_usage(error, _("the table %s does not take --%s"), entry->name,
                              option->name);
    if (query->by && !entry->groups)
        return fail_usage(error, _("the table %s does not take --%s"), entry->name, "by");
    DatasetParts needed = entry == &summary_entry ? query_keys_need(query) : catalogue_needs(query);
    if (needed & ~dataset->parts)
        return fail(error, _("this table needs more than was loaded; index the transcripts and use "
                             "misheard export"));
    return TRUE;
}

static void explain_emptiness(Table *table, const TableRequest *request)
{
    const Query *query = request->query;
    if (table->row_count > 0)
        table_add_note(table, _("--rows or --limit leaves no row."));
    else if (request->dataset->corpora.count == 0)
        table_add_note(table, _("The database holds no corpus; add one with misheard index."));
    else if (!*table_notes(table))
        table_add_note(table, "%s",
                       query->terms->len
                           ? _("Nothing of this kind passes the filter.")
                           : _("There is nothing of this kind in these transcripts."));
}

static void note_namesake(Table *table, GStrv attributes, const char *key)
{
    const char *attribute =
        key_find_definition(key)->name ? key_match_attribute(attributes, key) : NULL;
    if (attribute)
        table_add_note(
            table,
            _("“%s” is misheard's own key here; for the attribute of that name, write “%s”."), key,
            attribute);
}

static void note_namesakes(Table *table, const Dataset *dataset, const Query *query)
{
    if (!query->by && query->terms->len == 0)
        return;
    g_auto(GStrv) attributes = key_attribute_names(dataset);
    for (GStrv key = query->by; key && *key; key++)
        note_namesake(table, attributes, *key);
    for (guint i = 0; i < query->terms->len; i++)
        note_namesake(table, attributes, ((const Term *)query->terms->pdata[i])->key);
}

Table *catalogue_run(const Dataset *dataset, const Query *query, Task *task, GError **error)
{
    const TableEntry *entry = catalogue_find(query->table, error);
    if (!entry || !check_query(entry, dataset, query, error))
        return NULL;
    g_autoptr(Filter) filter = filter_new(dataset, query, error);
    if (!filter)
        return NULL;

    TableRequest request = {dataset, query, filter, task};
    g_autoptr(Table) table = entry->build(&request, error);
    if (!table || !task_advance(task, 1, 1, error) || !table_shape(table, query, task, error))
        return NULL;
    if (query_find_term(query, "category") || query_find_term(query, "phenomenon") ||
        query_find_term(query, "pos"))
        request_note_no_categories(&request, table);
    if (table_row_count(table) == 0)
        explain_emptiness(table, &request);
    note_namesakes(table, dataset, query);
    return g_steal_pointer(&table);
}
