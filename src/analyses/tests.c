/* Significance tests between systems, and the list of what a test rests on. */
#include "analyses/building/listing.h"
#include "analyses/counting/paired.h"
#include "analyses/entries.h"
#include "stats/significance.h"

static const Field fields[] = {
    {.column = {"a", COLUMN_TEXT, N_("System A"), FALSE}},
    {.column = {"b", COLUMN_TEXT, N_("System B"), FALSE}},
    {.column = {"test", COLUMN_LABEL, N_("The two-sided, paired test"), FALSE}},
    {.column = {"measure", COLUMN_LABEL, N_("The errors that are counted"), FALSE}},
    {.column = {"unit", COLUMN_LABEL, N_("What is paired"), TRUE}},
    {.column = {"n", COLUMN_COUNT,
                N_("Units on which the systems differ; for mapsswe, segments with an error"),
                TRUE}},
    {.column = {"statistic", COLUMN_REAL,
                N_("Z, positive where B has more errors; for sign and mcnemar, the units where B "
                   "is worse"),
                TRUE}},
    {.column = {"p", COLUMN_P_VALUE,
                N_("The chance of so large a difference between equally good systems"), TRUE}},
    {.column = {"p_adjusted", COLUMN_P_VALUE,
                N_("p after Holm's correction for all tests in the table"), FALSE}},
    {.column = {"rate_a", COLUMN_RATE,
                N_("A's errors per reference word, on what both systems have"), FALSE}},
    {.column = {"rate_b", COLUMN_RATE,
                N_("B's errors per reference word, on what both systems have"), FALSE}},
};

typedef struct {
    const TableRequest *request;
    TestPlan plan;
    GArray *pairs;
    SharedScan scan;
    PairedList utterances;
    PairedList units;
} Testing;

static void testing_clear(Testing *testing)
{
    g_clear_pointer(&testing->pairs, g_array_unref);
    shared_scan_clear(&testing->scan);
    array_free(&testing->utterances);
    array_free(&testing->units);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Testing, testing_clear)

static gboolean testing_init(Testing *testing, const TableRequest *request, GError **error)
{
    testing->request = testing->scan.request = request;
    if (!test_plan_read(&testing->plan, request, error))
        return FALSE;
    testing->pairs = versus_pairs(request, error);
    return testing->pairs != NULL;
}

static void add_test(const PairedList *units, PairedTest test, Unit unit, Measure measure,
                     Cell *cells)
{
    static Significance (*const run[TEST_COUNT])(const gint64 *, gsize) = {wilcoxon_test, sign_test,
                                                                           sign_test, mean_test};
    g_autofree gint64 *differences = g_new(gint64, units->count + 1);
    gsize count = 0;
    for (gsize i = 0; i < units->count; i++)
        count += paired_difference(&units->items[i], test, measure, &differences[count]);
    Significance result = run[test](differences, count);
    gboolean is_count = run[test] == sign_test && count > 0;
    Cell statistic =
        is_count ? cell_integer((gint64)result.statistic) : cell_real(result.statistic);
    memcpy(cells,
           (Cell[]){cell_text(test_names[test]), cell_text(measure_names[measure]),
                    cell_text(paired_unit_name(test, unit)), cell_integer((gint64)count), statistic,
                    cell_real(result.p)},
           6 * sizeof *cells);
}

static Cell rate_cell(const Paired *utterances, gsize count, guint side, Measure measure)
{
    double errors = 0;
    double words = 0;
    for (gsize i = 0; i < count; i++) {
        errors += utterances[i].errors[side][measure];
        words += utterances[i].words[side];
    }
    return cell_ratio(errors, words);
}

static void test_group(Testing *testing, Table *table, const Groups *groups,
                       const Paired *utterances, gsize count)
{
    const TestPlan *plan = &testing->plan;
    Unit unit = test_plan_unit(plan, utterances, count);
    guint tests = plan->tests;
    if (!tests)
        tests =
            unit == UNIT_UTTERANCE ? (1U << TEST_COUNT) - 1 : 1U << TEST_WILCOXON | 1U << TEST_SIGN;
    if (plan->unit == UNIT_COUNT && unit != UNIT_UTTERANCE)
        table_add_note(table, "%s",
                       unit == UNIT_SPEAKER
                           ? _("Errors are paired by speaker, as one speaker's utterances are not "
                               "independent; --paired-by utterance takes them as if they were, and "
                               "adds mcnemar and mapsswe.")
                           : _("Errors are paired by recording, as its utterances are not "
                               "independent; --paired-by utterance takes them as if they were, and "
                               "adds mcnemar and mapsswe."));

    WordId speaker = spot_at(utterances->place).utterance->speaker;
    if (plan->unit == UNIT_SPEAKER &&
        vocabulary_length(testing->request->dataset->names, speaker) == 0)
        table_add_note(table, _("Utterances that name no speaker count as one speaker's."));

    Cell rates[MEASURE_COUNT][2];
    for (guint i = 0; i < 2 * MEASURE_COUNT; i++)
        rates[i / 2][i % 2] = rate_cell(utterances, count, i % 2, i / 2);
    for (PairedTest test = 0; test < TEST_COUNT; test++) {
        if (!(tests >> test & 1))
            continue;
        paired_make_units(testing->request, utterances, count, test, unit, &testing->units);
        if (testing->units.count <= BOOTSTRAP_MIN_UNITS && test != TEST_MAPSSWE)
            table_add_note(table, _("With five units or fewer, no difference can reach p < 0.05."));
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
            if (!(plan->measures >> measure & 1))
                continue;
            Cell cells[G_N_ELEMENTS(fields)] = {
                cell_text(utterances->place.system->name),
                cell_text(utterances->other_system->name), [9] = rates[measure][0],
                rates[measure][1]};
            add_test(&testing->units, test, unit, measure, cells + 2);
            groups_add_row(groups, table, utterances->group, cells);
        }
    }
}

static void refine(const Table *table, guint row, G_GNUC_UNUSED const char *column, Query *query)
{
    g_autofree char *versus = query_join_list((const char *const[]){
        table_named_text(table, row, "a"), table_named_text(table, row, "b"), NULL});
    const char *unit = table_named_text(table, row, "unit");
    query_set_option(query, "versus", versus);
    query_set_option(query, "test", table_named_text(table, row, "test"));
    query_set_option(query, "measure", table_named_text(table, row, "measure"));
    if (g_strv_contains(unit_names, unit))
        query_set_option(query, "paired-by", unit);
}

static void add_notes(const Testing *testing, Table *table)
{
    shared_scan_note(&testing->scan, table);
    if (testing->pairs->len == 0)
        table_note_no_pairs(table);
}

static Table *build_tests(const TableRequest *request, GError **error)
{
    g_auto(Testing) testing = {0};
    g_autoptr(Groups) groups = groups_across_systems(request, NULL, error);
    if (!groups || !groups_check_whole_results(groups, request, error) ||
        !testing_init(&testing, request, error))
        return NULL;
    Table *table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields),
                                    (Evidence){.table = "differences"});
    table_refine_evidence(table, refine);
    for (guint i = 0; i < testing.pairs->len; i++) {
        paired_collect(&testing.scan, g_array_index(testing.pairs, SystemPair, i), groups,
                       &testing.utterances);
        const Paired *utterances = testing.utterances.items;
        for (gsize first = 0, end = 0; first < testing.utterances.count; first = end) {
            while (end < testing.utterances.count &&
                   utterances[end].group == utterances[first].group)
                end++;
            test_group(&testing, table, groups, utterances + first, end - first);
        }
    }
    if (!table_adjust_p(table))
        table_add_note(table, _("A test is empty where the systems' counts differ nowhere, or "
                                "for mapsswe by the same amount everywhere."));
    add_notes(&testing, table);
    return table;
}

/* What an extent's numbers hold. */
enum { ERRORS_A, ERRORS_B, SYSTEM_B, UNIT };
/* In the place of the unit, for a speaker whose label starts afresh in each recording. */
enum { LOCAL_SPEAKER = UNIT_COUNT };

static Cell unit_cell(ListedRow *row)
{
    const Utterance *utterance = row->spot.utterance;
    guint32 unit = row->extent.numbers[UNIT];
    if (unit == UNIT_UTTERANCE)
        return cell_unless_blank(utterance->id);
    if (unit == LOCAL_SPEAKER)
        return cell_text(spell_local_person(row->scratch, row->listing->dataset, utterance));
    return cell_unless_blank(
        vocabulary_text(row->listing->dataset->names,
                        unit == UNIT_SPEAKER ? utterance->speaker : utterance->recording));
}

LISTED_CELL(a_cell, cell_text(row->spot.system->name))
LISTED_CELL(b_cell, cell_text(row->spot.corpus->systems.items[row->extent.numbers[SYSTEM_B]].name))
LISTED_CELL(errors_a_cell, cell_integer(row->extent.numbers[ERRORS_A]))
LISTED_CELL(errors_b_cell, cell_integer(row->extent.numbers[ERRORS_B]))
LISTED_CELL(difference_cell,
            cell_integer((gint64)row->extent.numbers[ERRORS_B] - row->extent.numbers[ERRORS_A]))

static const ListedColumn difference_columns[] = {
    {{"a", COLUMN_TEXT, N_("System A"), FALSE}, a_cell},
    {{"b", COLUMN_TEXT, N_("System B"), FALSE}, b_cell},
    {{"unit", COLUMN_TEXT, N_("The speaker, recording or utterance"), FALSE}, unit_cell},
    {{"errors_a", COLUMN_COUNT, N_("A's errors there"), FALSE}, errors_a_cell},
    {{"errors_b", COLUMN_COUNT, N_("B's errors there"), FALSE}, errors_b_cell},
    {{"difference", COLUMN_COUNT, N_("B's errors less A's"), FALSE}, difference_cell},
    {.cell = NULL},
};

static void list_differences(Testing *testing, Listing *listing)
{
    const PairedList *utterances = &testing->utterances;
    PairedTest test =
        testing->plan.tests ? (PairedTest)g_bit_nth_lsf(testing->plan.tests, -1) : TEST_WILCOXON;
    Measure measure = g_bit_nth_lsf(testing->plan.measures, -1);
    Unit unit = test >= TEST_MCNEMAR
                    ? UNIT_UTTERANCE
                    : test_plan_unit(&testing->plan, utterances->items, utterances->count);
    paired_make_units(testing->request, utterances->items, utterances->count, test, unit,
                      &testing->units);
    for (gsize i = 0; i < testing->units.count; i++) {
        const Paired *paired = &testing->units.items[i];
        gint64 difference;
        if (!paired_difference(paired, test, measure, &difference))
            continue;
        Spot spot = spot_at(paired->place);
        spot.ref_index = paired->ref_first;
        gboolean is_local =
            unit == UNIT_SPEAKER &&
            people_is_local(&testing->scan.people, listing->dataset, spot.corpus, spot.utterance);
        listing_add(listing, &spot,
                    (Extent){unit == UNIT_UTTERANCE ? paired->ref_count : 0,
                             0,
                             {paired->errors[0][measure], paired->errors[1][measure],
                              paired->other_system - spot.corpus->systems.items,
                              is_local ? (guint32)LOCAL_SPEAKER : unit}});
    }
}

static Table *build_differences(const TableRequest *request, GError **error)
{
    g_auto(Testing) testing = {0};
    if (!testing_init(&testing, request, error))
        return NULL;
    Listing *listing = listing_new(request->dataset);
    for (guint i = 0; i < testing.pairs->len; i++) {
        paired_collect(&testing.scan, g_array_index(testing.pairs, SystemPair, i), NULL,
                       &testing.utterances);
        list_differences(&testing, listing);
    }
    Table *table = listing_finish(
        listing, request, "corpus? a b unit errors_a errors_b difference ref?", difference_columns);
    add_notes(&testing, table);
    return table;
}

static const char *const options[] = {"versus", "paired-by", "test", "measure", NULL};

const TableEntry tests_entry = {
    "tests",     N_("Tests"), N_("A row tests whether two systems differ in one kind of error."),
    options,     TRUE,        PART_COUNTS | PART_WORDS,
    build_tests,
};

const TableEntry differences_entry = {
    "differences",
    N_("Differences"),
    N_("A row is a speaker, recording, utterance or segment that a test of two systems rests on."),
    options,
    FALSE,
    PART_COUNTS | PART_WORDS,
    build_differences,
};
