/* Which reference words both, one or neither of two systems get wrong. */
#include "analyses/building/groups.h"
#include "analyses/counting/versus.h"
#include "analyses/entries.h"

static const Field fields[] = {
    {.column = {"a", COLUMN_TEXT, N_("System A"), FALSE}},
    {.column = {"b", COLUMN_TEXT, N_("System B"), FALSE}},
    {{"words", COLUMN_COUNT, N_("Reference words that both systems were scored on"), TRUE},
     {"alignment", .ops = "CSD"}},
    {.column = {"both", COLUMN_COUNT, N_("Words that both substitute or delete"), FALSE}},
    {.column = {"only_a", COLUMN_COUNT, N_("Words that only A gets wrong"), FALSE}},
    {.column = {"only_b", COLUMN_COUNT, N_("Words that only B gets wrong"), FALSE}},
    {.column = {"neither", COLUMN_COUNT, N_("Words that both get right"), FALSE}},
    {.column = {"kappa", COLUMN_REAL,
                N_("Cohen's kappa: 0 if they err independently, 1 if on the same words"), TRUE}},
};

/* Words by whether A and whether B has them wrong. */
typedef struct {
    guint32 words[2][2];
} Outcomes;

typedef ARRAY_OF(Outcomes) OutcomesByGroup;

static void count_utterance(SharedScan *scan, Groups *groups, OutcomesByGroup *outcomes)
{
    Spot *a = &scan->spot;
    Spot b = shared_scan_spot(scan, 1);
    if (!results_share_reference(a->result, b.result))
        return;
    spot_first_pair(&b);
    for (spot_first_pair(a); a->op; spot_next_pair(a)) {
        if (a->op == 'I')
            continue;
        while (b.op == 'I')
            spot_next_pair(&b);
        if (filter_passes(scan->request->filter, LEVEL_PAIR, a)) {
            guint group = groups_find(groups, a);
            array_reach(outcomes, group)->words[a->op != 'C'][b.op != 'C']++;
        }
        spot_next_pair(&b);
    }
}

static void add_row(const Groups *groups, Table *table, guint group, SystemPair pair,
                    const Outcomes *outcomes)
{
    gint64 both = outcomes->words[1][1];
    gint64 only_a = outcomes->words[1][0];
    gint64 only_b = outcomes->words[0][1];
    gint64 neither = outcomes->words[0][0];
    gint64 words = both + only_a + only_b + neither;
    if (words == 0)
        return;
    Cell kappa = cell_ratio(
        2.0 * (double)(both * neither - only_a * only_b),
        (double)((both + only_a) * (only_a + neither) + (both + only_b) * (only_b + neither)));
    groups_add_row(groups, table, group,
                   (Cell[]){cell_text(pair.a), cell_text(pair.b), cell_integer(words),
                            cell_integer(both), cell_integer(only_a), cell_integer(only_b),
                            cell_integer(neither), kappa});
    if (kappa.kind == CELL_EMPTY)
        table_add_note(table,
                       _("Kappa is empty where both systems have all words right, or all wrong."));
}

static void compare_pair(SharedScan *scan, Groups *groups, SystemPair pair, Table *table)
{
    const Dataset *dataset = scan->request->dataset;
    OutcomesByGroup outcomes = {0};
    for (gsize i = 0; i < dataset->corpora.count; i++)
        if (shared_scan_start_pair(scan, &dataset->corpora.items[i], pair))
            while (shared_scan_next(scan))
                count_utterance(scan, groups, &outcomes);
    g_autofree guint *order = groups_order(groups);
    for (guint i = 0; i < groups_count(groups); i++)
        add_row(groups, table, order[i], pair, array_reach(&outcomes, order[i]));
    array_free(&outcomes);
}

/* Every count is listed from A's side. */
static void refine(const Table *table, guint row, const char *column, Query *query)
{
    gboolean a_right = g_str_equal(column, "only_b") || g_str_equal(column, "neither");
    gboolean b_right = g_str_equal(column, "only_a") || g_str_equal(column, "neither");
    const char *key = b_right ? "right_in" : "wrong_in";
    if (g_str_equal(column, "words")) {
        key = "scored_in";
    } else if (a_right) {
        query_narrow(query, "op", "C");
    } else {
        query_take_evidence(query, (Evidence){"errors", .ops = "SD"});
    }
    const char *a = table_named_text(table, row, "a");
    query_narrow(query, "system", a);
    query_narrow(query, "missing", "no");
    query_add_values(query, key, (const char *const[]){table_named_text(table, row, "b"), NULL});
}

static Table *build(const TableRequest *request, GError **error)
{
    g_autoptr(Groups) groups =
        groups_across_systems(request, (const char *const[]){"category", NULL}, error);
    g_autoptr(GArray) pairs = groups ? versus_pairs(request, error) : NULL;
    if (!pairs)
        return NULL;
    Table *table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields),
                                    (Evidence){"alignment", .ops = "CSDI"});
    table_refine_evidence(table, refine);
    /* The counts describe, and are listed from, the words of A that pass the filter. */
    g_auto(SharedScan) scan = {.request = request, .follows_first = TRUE};
    for (guint i = 0; i < pairs->len; i++)
        compare_pair(&scan, groups, g_array_index(pairs, SystemPair, i), table);
    shared_scan_note(&scan, table);
    if (pairs->len == 0)
        table_note_no_pairs(table);
    if (request->filter->ops != ALL_OPS)
        table_add_note(
            table,
            _("The filter on op does not apply: a word is wrong if it is substituted or deleted."));
    return table;
}

static const char *const options[] = {"versus", NULL};

const TableEntry agreement_entry = {
    "agreement",
    N_("Agreement"),
    N_("A row counts the words of a category that both, one or neither of two systems get wrong."),
    options,
    TRUE,
    PART_COUNTS | PART_WORDS,
    build,
};
