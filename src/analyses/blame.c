/* How many of a speaker's wrong utterances go back to each cause. */
#include "analyses/blame.h"

#include "analyses/building/drawing.h"
#include "analyses/counting/tally.h"
#include "analyses/entries.h"
#include "base/comma_list.h"

static const char *const cause_help[CAUSE_COUNT] = {
    N_("Search errors: the right sentence had the better total score"),
    N_("Acoustic-model errors: that model and the total preferred the wrong sentence"),
    N_("Language-model errors: only the total preferred the wrong sentence"),
    N_("Wrong utterances that lack a score"),
    N_("Rule set A: acoustic model errors"),
    N_("Rule set A: syllable splitting errors"),
    N_("Rule set A: acoustic search errors"),
    N_("Rule set A: syllable range errors"),
    N_("Rule set A: level-two splitting errors"),
    N_("Rule set A: errors to which no rule applies"),
    N_("Rule set B: acoustic model errors"),
    N_("Rule set B: syllable splitting errors"),
    N_("Rule set B: acoustic search errors"),
    N_("Rule set B: syllable range errors"),
    N_("Rule set B: level-two splitting errors"),
    N_("Rule set B: errors to which no rule applies"),
};

static const char *const share_names[CAUSE_COUNT] = {
    "search_share", "acoustic_share", "language_share", "unscored_share",
    "a_ame_share",  "a_sse_share",    "a_ase_share",    "a_sre_share",
    "a_tse_share",  "a_none_share",   "b_ame_share",    "b_sse_share",
    "b_ase_share",  "b_sre_share",    "b_tse_share",    "b_none_share",
};

/* A count and a share for each cause follow the fields `utterances` and `wrong`. */
enum { FIRST_CAUSE_FIELD = 2, FIELD_COUNT = FIRST_CAUSE_FIELD + 2 * CAUSE_COUNT };

typedef struct {
    guint possible;
    guint32 utterances;
    guint32 wrong;
    guint32 of[CAUSE_COUNT];
} CauseCounts;

gboolean blame_scan_next(BlameScan *scan)
{
    Spot *spot = &scan->scan.spot;
    while (scan_next_result(&scan->scan)) {
        if (spot->system != scan->system)
            scan->possible = blame_possible_causes(scan->system = spot->system);
        if (!scan->possible)
            continue;
        WordCounts words = count_result(scan->scan.filter, spot);
        if (!any_pair_passes(&words, scan->scan.filter))
            continue;
        Margins margins = blame_margins(spot->result);
        scan->causes = counts_errors(spot->result->counts) ? blame_causes(&margins) : 0;
        return TRUE;
    }
    return FALSE;
}

void blame_note_systems(const TableRequest *request, Table *table)
{
    g_autoptr(GString) without = g_string_new(NULL);
    Scan scan = request_scan(request);
    while (scan_next_system(&scan))
        if (!blame_possible_causes(scan.spot.system))
            comma_list_add(without, scan.spot.system->name);
    if (without->len)
        table_add_note(table,
                       _("These systems have no decoder scores, which misheard index takes with "
                         "--scores FILE: %s."),
                       without->str);
}

/* Pooled systems may have scores or lack them, so every count opens `verdicts`. */
static void choose_cause(G_GNUC_UNUSED const Table *table, G_GNUC_UNUSED guint row,
                         const char *column, Query *query)
{
    if (g_str_equal(column, "utterances"))
        query_set_option(query, "all", "");
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (g_str_equal(column, cause_names[cause]) || g_str_equal(column, share_names[cause]))
            query_set_option(query, "cause", cause_names[cause]);
}

static void draw(const Table *table, Chart *chart)
{
    *chart = (Chart){.kind = CHART_GROUPED_BARS,
                     .title = _("Causes of wrong utterances"),
                     .x_label = _("Cause"),
                     .y_label = _("Share of wrong utterances"),
                     .y_is_rate = TRUE};
    g_auto(RowNamer) namer = row_namer_new(table, NULL);
    for (guint shown = 0; shown < chart_row_count(table); shown++) {
        guint row = table_built_row(table, shown);
        for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
            double share = table_named_number(table, row, share_names[cause]);
            if (isnan(share))
                continue;
            ChartMark mark = {.row = shown, .y = share, .low = NAN, .high = NAN};
            mark.group = chart_group(chart, cause_names[cause]);
            mark.series = chart_series(chart, row_namer_name(&namer, row));
            array_push(&chart->marks, mark);
        }
    }
}

/* All columns are always there, for scripts; those that the scores cannot fill are secondary. */
static Table *new_table(const Groups *groups, const TableRequest *request, guint possible)
{
    Field fields[FIELD_COUNT] = {
        {.column = {"utterances", COLUMN_COUNT, N_("Utterances, right or wrong"), TRUE}},
        {.column = {"wrong", COLUMN_COUNT, N_("Utterances with any error"), FALSE}},
    };
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        gboolean empty = !(possible >> cause & 1);
        Field *pair = &fields[FIRST_CAUSE_FIELD + 2 * cause];
        pair[0].column = (Column){cause_names[cause], COLUMN_COUNT, cause_help[cause],
                                  empty || cause > CAUSE_UNSCORED};
        pair[1].column = (Column){share_names[cause], COLUMN_RATE, cause_help[cause],
                                  empty || cause == CAUSE_UNSCORED};
    }
    Table *table =
        groups_new_table(groups, request, fields, FIELD_COUNT, (Evidence){.table = "verdicts"});
    table_refine_evidence(table, choose_cause);
    table->draw = draw;
    return table;
}

static void add_row(const Groups *groups, Table *table, guint group, const CauseCounts *counts)
{
    Cell cells[FIELD_COUNT] = {cell_integer(counts->utterances), cell_integer(counts->wrong)};
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        if (counts->possible >> cause & 1) {
            cells[FIRST_CAUSE_FIELD + 2 * cause] = cell_integer(counts->of[cause]);
            cells[FIRST_CAUSE_FIELD + 2 * cause + 1] = cell_ratio(counts->of[cause], counts->wrong);
        }
    }
    groups_add_row(groups, table, group, cells);
    if (counts->of[CAUSE_UNSCORED])
        table_add_note(table, _("A wrong utterance that lacks a score counts as unscored."));
}

static Table *build(const TableRequest *request, GError **error)
{
    const char *const by_speaker[] = {"speaker", NULL};
    g_autoptr(Groups) groups =
        groups_by_system(request, request->query->by ? NULL : by_speaker, error);
    if (!groups || !groups_check_whole_results(groups, request, error))
        return NULL;
    ARRAY_OF(CauseCounts) counts = {0};
    guint possible = 0;
    BlameScan scan = {.scan = request_scan(request)};
    while (blame_scan_next(&scan)) {
        guint group = groups_find(groups, &scan.scan.spot);
        CauseCounts *own = array_reach(&counts, group);
        possible |= own->possible |= scan.possible;
        own->utterances++;
        own->wrong += scan.causes != 0;
        for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
            own->of[cause] += scan.causes >> cause & 1;
    }

    Table *table = new_table(groups, request, possible);
    g_autofree guint *order = groups_order(groups);
    for (gsize i = 0; i < counts.count; i++)
        add_row(groups, table, order[i], &counts.items[order[i]]);
    array_free(&counts);
    blame_note_systems(request, table);
    return table;
}

const TableEntry blame_entry = {
    "blame",
    N_("Blame"),
    N_("A row shares out a speaker's wrong utterances among the decoder's search and its models, "
       "by the scores given to misheard index --scores."),
    pooling_options,
    TRUE,
    PART_COUNTS,
    build,
};
