/* The overall error rates of each system. */
#include "analyses/building/drawing.h"
#include "analyses/counting/tally.h"
#include "analyses/entries.h"

static const Field fields[] = {
    {{"utterances", COLUMN_COUNT, N_("Utterances scored"), TRUE}, {"utterances", .ops = "CSDI"}},
    {{"missing", COLUMN_COUNT, N_("Utterances for which the system has no output"), TRUE},
     {"utterances", "CSDI", "missing", .value = "yes"}},
    {{"ref_words", COLUMN_COUNT, N_("Words in the reference"), FALSE}, {"alignment", .ops = "CSD"}},
    {{"hyp_words", COLUMN_COUNT, N_("Words in the hypothesis"), TRUE},
     {"alignment", "CSI", .by_hyp = TRUE}},
    {{"correct", COLUMN_COUNT, N_("Correct words"), TRUE}, {"alignment", .ops = "C"}},
    {{"sub", COLUMN_COUNT, N_("Substituted words"), FALSE}, {"errors", .ops = "S"}},
    {{"del", COLUMN_COUNT, N_("Deleted words"), FALSE}, {"errors", .ops = "D"}},
    {{"ins", COLUMN_COUNT, N_("Inserted words"), FALSE}, {"errors", .ops = "I"}},
    {.column = {"wer", COLUMN_RATE, N_("Word error rate: errors per reference word"), FALSE}},
    {.column = {"wer_low", COLUMN_RATE, LOW_HELP, TRUE}},
    {.column = {"wer_high", COLUMN_RATE, HIGH_HELP, TRUE}},
    {{"sub_rate", COLUMN_RATE, N_("Substitutions per reference word"), TRUE},
     {"errors", .ops = "S"}},
    {{"del_rate", COLUMN_RATE, N_("Deletions per reference word"), TRUE}, {"errors", .ops = "D"}},
    {{"ins_rate", COLUMN_RATE, N_("Insertions per reference word"), TRUE}, {"errors", .ops = "I"}},
    {.column = {"length_gap", COLUMN_RATE,
                N_("How much shorter the hypothesis is than the reference"), TRUE}},
    {.column = {"mer", COLUMN_RATE, N_("Match error rate: errors per aligned pair"), TRUE}},
    {.column = {"wil", COLUMN_RATE, N_("Word information lost"), TRUE}},
    {{"ser", COLUMN_RATE, N_("Sentence error rate: the share of utterances with an error"), TRUE},
     {"utterances", .ops = "SDI"}},
    {.column = {"mean_wer", COLUMN_RATE, N_("Mean WER of the utterances that have reference words"),
                TRUE}},
    {.column = {"errors", COLUMN_COUNT, N_("Substitutions, deletions and insertions"), TRUE}},
    {{"wrong_utterances", COLUMN_COUNT, N_("Utterances with an error"), TRUE},
     {"utterances", .ops = "SDI"}},
    {.column = {"interval_unit", COLUMN_LABEL, N_("What the interval resamples"), TRUE}},
};

static double information_lost(const WordCounts *words)
{
    double correct = word_counts_of(words, 'C');
    if (word_counts_ref(words) == 0)
        return NAN;
    return correct ? 1 - correct / word_counts_ref(words) * correct / word_counts_hyp(words) : 1;
}

static void add_row(Table *table, Tally *tally, guint group)
{
    RateIntervals intervals =
        tally_intervals(tally, group, (tally->depth == TALLY_INTERVALS) << MEASURE_ERRORS);
    const GroupTally *own = tally_of(tally, group);
    const WordCounts *words = &own->words;
    const Filter *filter = tally->request->filter;
    guint32 ref_words = word_counts_ref(words);
    guint32 sub = word_counts_measure(words, filter, MEASURE_SUB);
    guint32 del = word_counts_measure(words, filter, MEASURE_DEL);
    guint32 ins = word_counts_measure(words, filter, MEASURE_INS);
    guint32 errors = sub + del + ins;
    Cell cells[G_N_ELEMENTS(fields)] = {
        cell_integer(own->utterances),
        cell_integer(own->missing),
        cell_integer(ref_words),
        cell_integer(word_counts_hyp(words)),
        cell_integer(word_counts_of(words, 'C')),
        cell_integer(sub),
        cell_integer(del),
        cell_integer(ins),
        cell_ratio(errors, ref_words),
        cell_real(intervals.of[MEASURE_ERRORS].low),
        cell_real(intervals.of[MEASURE_ERRORS].high),
        cell_ratio(sub, ref_words),
        cell_ratio(del, ref_words),
        cell_ratio(ins, ref_words),
        cell_ratio((double)ref_words - word_counts_hyp(words), ref_words),
        cell_ratio(errors, ref_words + word_counts_of(words, 'I')),
        cell_real(filter->ops == ALL_OPS ? information_lost(words) : NAN),
        cell_ratio(own->wrong_utterances, own->utterances),
        cell_ratio(own->wer_sum, own->rated_utterances),
        cell_integer(errors),
        cell_integer(own->wrong_utterances),
        cell_text(intervals.any ? unit_names[intervals.unit] : NULL),
    };
    groups_add_row(tally->groups, table, group, cells);

    if (own->missing)
        table_set_secondary(table, "missing", FALSE);
    if (intervals.any) {
        table_set_secondary(table, "wer_low", FALSE);
        table_set_secondary(table, "wer_high", FALSE);
    }
    if (ref_words == 0)
        table_add_note(table, _("A rate is empty where there are no reference words."));
    else if (tally->depth == TALLY_INTERVALS && !intervals.any)
        table_note_no_interval(table);
}

static void draw(const Table *table, Chart *chart)
{
    static const char *const rates[] = {"sub_rate", "del_rate", "ins_rate"};
    static const char *const names[] = {N_("substituted"), N_("deleted"), N_("inserted")};
    *chart = (Chart){.kind = CHART_STACKED_BARS,
                     .title = _("Composition of errors"),
                     .x_label = "",
                     .y_label = _("Errors per reference word"),
                     .y_is_rate = TRUE};
    g_auto(RowNamer) namer = row_namer_new(table, NULL);
    for (guint shown = 0; shown < chart_row_count(table); shown++) {
        guint row = table_built_row(table, shown);
        for (guint i = 0; i < G_N_ELEMENTS(rates); i++) {
            ChartMark mark = {.row = shown,
                              .y = table_named_number(table, row, rates[i]),
                              .low = NAN,
                              .high = NAN};
            if (isnan(mark.y))
                continue;
            mark.group = chart_group(chart, row_namer_name(&namer, row));
            mark.series = chart_series(chart, _(names[i]));
            array_push(&chart->marks, mark);
        }
    }
}

/* The list of utterances also has the lines without words, which are not counted here. */
static void refine_evidence(G_GNUC_UNUSED const Table *table, G_GNUC_UNUSED guint row,
                            const char *column, Query *query)
{
    if (g_str_equal(column, "utterances") || g_str_equal(column, "missing"))
        query_narrow(query, "wordless", "no");
}

/* Language and kind follow from corpus and system, so they split no row. */
static Groups *make_groups(const TableRequest *request, GError **error)
{
    static const char *const usual[] = {"corpus", "lang", "system", "kind", NULL};
    static const char *const kind[] = {"kind", NULL};
    gboolean pooled = query_option(request->query, "pool") != NULL;
    if (!request->query->by && !pooled)
        return groups_new(request, usual, error);
    return groups_by_system(request, pooled ? NULL : kind, error);
}

static Table *build(const TableRequest *request, GError **error)
{
    g_autoptr(Groups) groups = make_groups(request, error);
    if (!groups)
        return NULL;
    gboolean with_intervals =
        (request->dataset->parts & PART_COUNTS) &&
        (request_wants(request, "wer_low") || request_wants(request, "wer_high") ||
         request_wants(request, "interval_unit"));
    g_autoptr(Tally) tally =
        tally_new(request, groups, with_intervals ? TALLY_INTERVALS : TALLY_UTTERANCES);

    Table *table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields),
                                    (Evidence){.table = "errors"});
    table->draw = draw;
    table_refine_evidence(table, refine_evidence);
    request_note_amendments(request, table);
    table_set_secondary(table, "lang", !request->query->by);
    table_set_secondary(table, "kind", !query_option(request->query, "pool"));
    /* A system keeps its row even if neither side has a word. */
    gboolean lists_all = !request->query->by && request->query->terms->len == 0;
    g_autofree guint *order = groups_order(groups);
    for (guint i = 0;
         i < groups_count(groups) && task_advance(request->task, i, groups_count(groups), NULL);
         i++)
        if (lists_all || tally_has(tally, order[i]))
            add_row(table, tally, order[i]);
    if (request->filter->ops != ALL_OPS && request_wants(request, "wil"))
        table_add_note(table, _("WIL is empty, as it needs errors of every type."));
    return table;
}

const TableEntry summary_entry = {
    "summary",
    N_("Overview"),
    N_("A row is a system: its word error rate and what that consists of."),
    pooling_options,
    TRUE,
    PART_COUNTS,
    build,
};
