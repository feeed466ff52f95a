#include "analyses/catalogue.h"
#include "cli/command.h"
#include "cli/input_options.h"
#include "cli/output_options.h"
#include "corpus/collector.h"

static Dataset *count_errors(Workload *workload, GError **error)
{
    g_autoptr(Dataset) dataset = dataset_new(PART_COUNTS);
    gsize utterances = workload->comparison->reference->segments.count;

    array_push(&dataset->corpora, workload->corpus);
    workload->corpus = (Corpus){0};
    Corpus *corpus = dataset->corpora.items;
    array_reserve(&corpus->utterances, utterances);
    for (gsize i = 0; i < corpus->systems.count; i++)
        array_reserve(&corpus->systems.items[i].results, utterances);
    if (!scoring_run(workload->comparison, &workload->plan, collect_counts, dataset, error))
        return NULL;
    return g_steal_pointer(&dataset);
}

gboolean command_score(GStrv *arguments, GError **error)
{
    g_auto(InputOptions) input = INPUT_OPTIONS_INIT;
    g_auto(OutputOptions) output = {0};
    g_autoptr(Query) query = query_new("summary");
    g_autoptr(GOptionContext) parser = command_parser(
        "REF HYP…", _("Prints the summary table, without a database. REF and HYP are files or "
                      "folders; HYP may be NAME=PATH."));

    input_options_add(parser, &input);
    output_options_add(parser, &output, query);
    if (!command_parse(parser, arguments, 1, G_MAXUINT, error))
        return FALSE;
    if (catalogue_needs(query) & ~PART_COUNTS)
        return fail_usage(error, _("grouping by a property of words needs “misheard index”"));
    g_auto(GStrv) inputs = input_options_paths(&input, *arguments);
    if (!output_options_settle(&output, (const char *const *)inputs, error))
        return FALSE;

    g_autoptr(Workload) workload =
        input_options_load(&input, (const char *const *)*arguments, TRUE, error);
    g_autoptr(Dataset) dataset = workload ? count_errors(workload, error) : NULL;
    g_autoptr(Table) table = dataset ? catalogue_run(dataset, query, NULL, error) : NULL;
    return table && output_tables(&output, (const Table *[]){table}, 1, error);
}
