/* Each word's count and rank on both sides, how often it is missed and what it becomes. */
#include "tables/drawing.h"
#include "tables/entries.h"
#include "tables/tally.h"

enum { CHART_WORDS = 20 };

static const Field fields[] = {
    {{"ref_count", COLUMN_COUNT, N_("Occurrences in the reference"), FALSE},
     {"alignment", .ops = "CSD"}},
    {{"hyp_count", COLUMN_COUNT, N_("Occurrences in the hypothesis"), FALSE},
     {"alignment", "CSI", "judged_by", "hyp"}},
    {{"miss_rate", COLUMN_RATE,
      N_("The share of reference occurrences that are substituted or deleted"), FALSE},
     {"errors", .ops = "SD"}},
    {{"becomes", COLUMN_TEXT, N_("Its most frequent substitute"), FALSE}, {"errors", .ops = "S"}},
    {{"sub", COLUMN_COUNT, N_("Times it is substituted"), TRUE}, {"errors", .ops = "S"}},
    {{"del", COLUMN_COUNT, N_("Times it is deleted"), TRUE}, {"errors", .ops = "D"}},
    {{"ins", COLUMN_COUNT, N_("Times it is inserted"), TRUE}, {"errors", .ops = "I"}},
    {{"ref_rank", COLUMN_COUNT, N_("Rank by count in the reference"), TRUE},
     {"alignment", .ops = "CSD"}},
    {{"hyp_rank", COLUMN_COUNT, N_("Rank by count in the hypothesis"), TRUE},
     {"alignment", "CSI", "judged_by", "hyp"}},
    {{"becomes_count", COLUMN_COUNT, N_("Times it becomes that substitute"), TRUE},
     {"errors", .ops = "S"}},
    {{"sub_hyp", COLUMN_COUNT, N_("Times it stands in for another word"), TRUE},
     {"errors", "S", "judged_by", "hyp"}},
};

typedef struct {
    guint32 rank[2]; /* in the reference and the hypothesis; 0 where it does not occur */
    WordId becomes;
    guint32 becomes_count;
} WordFacts;

static void find_substitutes(const TableRequest *request, Groups *groups, WordFacts *facts)
{
    g_auto(PairMap) ids = {0};
    ARRAY_OF(guint32) counts = {0};
    Scan scan = request_scan(request);
    Spot *spot = &scan.spot;
    while (scan_next_result(&scan)) {
        for (spot_first_error(spot); spot->op; spot_next_error(spot)) {
            if (spot->op != 'S' || !filter_passes_pair(request->filter, spot))
                continue;
            guint group = groups_find(groups, spot);
            guint32 id = pair_map_intern(&ids, group, spot_hyp(spot).word);
            guint32 count = ++*array_reach(&counts, id);
            if (count > facts[group].becomes_count) {
                facts[group].becomes = spot_hyp(spot).word;
                facts[group].becomes_count = count;
            }
        }
    }
    array_free(&counts);
}

static int compare_levels(gconstpointer a, gconstpointer b, gpointer data)
{
    const NumberPair *levels = data;
    NumberPair x = levels[*(const guint32 *)a];
    NumberPair y = levels[*(const guint32 *)b];
    if (x.first != y.first)
        return x.first < y.first ? -1 : 1;
    return (x.second < y.second) - (x.second > y.second);
}

/* Words of one list with equal counts share a rank, so only the distinct counts are sorted. */
static void rank_side(Tally *tally, guint side, WordFacts *facts)
{
    guint count = groups_count(tally->groups);
    g_auto(PairMap) levels = {0}; /* of list and count */
    g_autofree guint32 *sizes = g_new0(guint32, count + 1);
    for (guint group = 0; group < count; group++) {
        const WordCounts *words = &tally_of(tally, group)->words;
        facts[group].rank[side] =
            pair_map_intern(&levels, groups_last_step(tally->groups, group).first,
                            side ? word_counts_hyp(words) : word_counts_ref(words));
        sizes[facts[group].rank[side]]++;
    }
    const NumberPair *pairs = levels.pairs.items;
    g_autofree guint32 *order = g_new(guint32, levels.pairs.count + 1);
    g_autofree guint32 *ranks = g_new0(guint32, levels.pairs.count + 1);
    for (guint32 level = 0; level < levels.pairs.count; level++)
        order[level] = level;
    g_qsort_with_data(order, (gint)levels.pairs.count, sizeof *order, compare_levels,
                      levels.pairs.items);
    for (guint32 i = 0, next = 1; i < levels.pairs.count; i++) {
        if (i && pairs[order[i]].first != pairs[order[i - 1]].first)
            next = 1;
        ranks[order[i]] = pairs[order[i]].second ? next : 0;
        next += sizes[order[i]];
    }
    for (guint group = 0; group < count; group++)
        facts[group].rank[side] = ranks[facts[group].rank[side]];
}

static Cell cell_unless_zero(guint32 number)
{
    return number ? cell_integer(number) : cell_text(NULL);
}

static void add_row(Table *table, Tally *tally, guint group, const WordFacts *facts)
{
    const Filter *filter = tally->request->filter;
    const WordCounts *words = &tally_of(tally, group)->words;
    guint32 sub = word_counts_measure(words, filter, MEASURE_SUB);
    guint32 del = word_counts_measure(words, filter, MEASURE_DEL);
    Cell cells[G_N_ELEMENTS(fields)] = {
        cell_integer(word_counts_ref(words)),
        cell_integer(word_counts_hyp(words)),
        cell_ratio(sub + del, word_counts_ref(words)),
        cell_text(facts->becomes_count
                      ? vocabulary_text(tally->request->dataset->words, facts->becomes)
                      : NULL),
        cell_integer(sub),
        cell_integer(del),
        cell_integer(word_counts_measure(words, filter, MEASURE_INS)),
        cell_unless_zero(facts->rank[0]),
        cell_unless_zero(facts->rank[1]),
        cell_integer(facts->becomes_count),
        cell_integer(word_counts_measure(words, filter, MEASURE_SUB_HYP)),
    };
    groups_add_row(tally->groups, table, group, cells);
}

static void refine(const Table *table, guint row, const char *column, Query *query)
{
    const char *becomes = table_named_text(table, row, "becomes");
    if (g_str_has_prefix(column, "becomes") && *becomes)
        query_narrow(query, "hyp_word", becomes);
}

static void draw(const Table *table, Chart *chart)
{
    *chart = (Chart){.kind = CHART_GROUPED_BARS,
                     .title = _("Words on both sides"),
                     .x_label = "",
                     .y_label = _("Occurrences")};
    g_auto(RowNamer) namer = row_namer_new(table, "word");
    guint reference = chart_series(chart, _("reference"));
    for (guint shown = 0; shown < chart_row_count(table); shown++) {
        guint row = table_built_row(table, shown);
        guint known = chart->groups.count;
        Mark mark = {.group = chart_group(chart, table_named_text(table, row, "word")),
                     .series = reference,
                     .row = shown,
                     .y = table_named_number(table, row, "ref_count"),
                     .low = NAN,
                     .high = NAN};
        if (mark.group == CHART_WORDS) {
            chart->groups.count = CHART_WORDS;
            continue;
        }
        if (mark.group == known)
            array_push(&chart->marks, mark);
        mark.series = chart_series(chart, row_namer_name(&namer, row));
        mark.y = table_named_number(table, row, "hyp_count");
        array_push(&chart->marks, mark);
    }
}

static Table *build(const TableRequest *request, GError **error)
{
    g_autoptr(Groups) groups =
        groups_by_system(request, (const char *const[]){"word", NULL}, error);
    if (!groups)
        return NULL;
    g_autoptr(Tally) tally = tally_new(request, groups, TALLY_WORDS);
    g_autofree WordFacts *facts = g_new0(WordFacts, groups_count(groups) + 1);
    find_substitutes(request, groups, facts);
    rank_side(tally, 0, facts);
    rank_side(tally, 1, facts);

    g_autoptr(Table) table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields),
                                              (Evidence){.table = "errors"});
    table_refine_evidence(table, refine);
    table->draw = draw;
    for (guint group = 0; group < groups_count(groups) &&
                          task_advance(request->task, group, groups_count(groups), NULL);
         group++)
        add_row(table, tally, group, &facts[group]);
    if (!table_rank_rows(table, request, "-ref_count", "word", error))
        return NULL;
    return g_steal_pointer(&table);
}

const TableEntry words_entry = {
    "words",
    N_("Words"),
    N_("A row is a word: how often each side has it, and how a system misses it."),
    pooling_options,
    TRUE,
    PART_COUNTS | PART_WORDS,
    build,
};
