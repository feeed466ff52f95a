/* The n-grams that are most typical of one side, by scaled F-score. */
#include "analyses/building/drawing.h"
#include "analyses/counting/gram_counts.h"
#include "analyses/entries.h"
#include "base/sorting.h"
#include "stats/scaled_f.h"
#include "stats/significance.h"

#define SIGNIFICANCE_LEVEL 0.05

static const Field fields[] = {
    {.column = {"ngram", COLUMN_TEXT, N_("The words"), FALSE}},
    {.column = {"n", COLUMN_COUNT, N_("How many words"), TRUE}},
    {.column = {"count_a", COLUMN_COUNT, N_("Occurrences on side A, in all its systems together"),
                TRUE}},
    {.column = {"count_b", COLUMN_COUNT, N_("Occurrences on side B, in all its systems together"),
                TRUE}},
    {.column = {"mean_a", COLUMN_COUNT, N_("Occurrences per system of side A"), TRUE}},
    {.column = {"mean_b", COLUMN_COUNT, N_("Occurrences per system of side B"), TRUE}},
    {.column = {"score", COLUMN_REAL, N_("Scaled F-score: 1 is most typical of A, −1 of B"),
                FALSE}},
    {.column = {"phenomenon", COLUMN_LABEL, N_("The phenomenon that the n-gram usually shows"),
                FALSE}},
    {.column = {"category", COLUMN_LABEL, N_("The usual category of its most prominent word"),
                TRUE}},
    {.column = {"p", COLUMN_P_VALUE, N_("Log-likelihood test that both sides have it at one rate"),
                TRUE}},
    {.column = {"a", COLUMN_TEXT, N_("Side A"), TRUE}},
    {.column = {"b", COLUMN_TEXT, N_("Side B"), TRUE}},
};

/* The keys that pick rows after scoring. Other keys of words mean nothing for an n-gram. */
static const char *const row_keys[] = {"category", "phenomenon", "pos", "word", NULL};

typedef struct {
    const Gram *gram;
    guint32 id;
    guint n;
    double score;
    double p;
} ScoredGram;

typedef struct {
    const char *of[2];
    guint kinds; /* of their systems: a bit for recognisers, and one for people */
} SideNames;

typedef struct {
    const TableRequest *request;
    Sides sides;
    Groups *groups;
    ARRAY_OF(SideUtterance) passages;
    ARRAY_OF(SideNames) names; /* by group */
    SideNames common_names;    /* for all groups together */
    gboolean is_shared[2];     /* the side has several systems somewhere */
    GramCounts counts;
    guint sizes; /* a bit for each n − 1 */
    double beta;
    gboolean keeps_all;
    guint64 candidates;
    guint64 left_out;
    Table *table;
    GString *scratch;
} Ranking;

static void ranking_clear(Ranking *ranking)
{
    sides_clear(&ranking->sides);
    g_clear_pointer(&ranking->groups, groups_free);
    array_free(&ranking->passages);
    array_free(&ranking->names);
    gram_counts_clear(&ranking->counts);
    g_string_free(ranking->scratch, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ranking, ranking_clear)

static gboolean row_passes(const Ranking *ranking, const ScoredGram *candidate)
{
    Token tokens[MAX_GRAM];
    gram_read_words(&ranking->counts, candidate->n, candidate->id, tokens);
    const Filter *filter = ranking->request->filter;
    const Gram *gram = candidate->gram;
    Token usual = gram_labels(gram);
    gboolean has_word = FALSE;
    for (guint i = 0; i < candidate->n; i++)
        has_word |= filter_accepts_code(filter, "word", tokens[i].word);
    return has_word && gram->picked * 2.0 > gram->count[0] + gram->count[1] &&
           filter_accepts_code(filter, "category", token_category(usual)) &&
           filter_accepts_code(filter, "phenomenon", token_phenomenon(usual));
}

/* Rounding takes off what adding up fractions has left. */
static Cell mean_cell(double mean)
{
    return cell_real(round(mean * 1e6) / 1e6);
}

/* Sets the candidate's p, and counts it if it is left out for that. */
static gboolean is_shown(Ranking *ranking, ScoredGram *candidate)
{
    const Gram *gram = candidate->gram;
    if (filter_picks_words(ranking->request->filter) && !row_passes(ranking, candidate))
        return FALSE;
    const double *totals = ranking->counts.totals[candidate->n - 1];
    candidate->p = totals[0] && totals[1]
                       ? log_likelihood_p(gram->mean[0], totals[0], gram->mean[1], totals[1])
                       : NAN;
    double lead = gram->mean[0] * totals[1] - gram->mean[1] * totals[0];
    gboolean differs = !(candidate->p >= SIGNIFICANCE_LEVEL || lead * candidate->score < 0);
    ranking->left_out += !differs && !ranking->keeps_all;
    return differs || ranking->keeps_all;
}

static void add_row(Ranking *ranking, guint group, const ScoredGram *candidate)
{
    const Gram *gram = candidate->gram;
    Token tokens[MAX_GRAM];
    gram_read_words(&ranking->counts, candidate->n, candidate->id, tokens);
    Token usual = gram_labels(gram);
    Cell cells[G_N_ELEMENTS(fields)] = {
        cell_text(spell_tokens(ranking->scratch, ranking->request->dataset, tokens, candidate->n)),
        cell_integer(candidate->n),
        cell_integer(gram->count[0]),
        cell_integer(gram->count[1]),
        mean_cell(gram->mean[0]),
        mean_cell(gram->mean[1]),
        cell_real(candidate->score),
        cell_unless_blank(phenomenon_names[token_phenomenon(usual)]),
        cell_unless_blank(category_names[token_category(usual)]),
        cell_real(candidate->p),
        cell_text(ranking->names.items[group].of[0]),
        cell_text(ranking->names.items[group].of[1]),
    };
    groups_add_row(ranking->groups, ranking->table, group, cells);
}

static void rank_group(Ranking *ranking, const SideUtterance *passages, gsize passage_count)
{
    GramCounts *counts = &ranking->counts;
    gram_counts_fill(counts, passages, passage_count);
    ARRAY_OF(ScoredGram) found = {0};
    for (guint i = 0; i < MAX_GRAM; i++)
        for (guint32 id = 0; ranking->sizes >> i & 1 && id < counts->grams[i].count; id++)
            array_push(&found, (ScoredGram){&counts->grams[i].items[id], id, i + 1, 0, 0});
    g_autofree ScoredGram *candidates = found.items;
    gsize count = found.count;
    g_autofree double *numbers = g_new0(double, 3 * count + 1);
    for (gsize i = 0; i < count; i++) {
        numbers[i] = candidates[i].gram->mean[0];
        numbers[count + i] = candidates[i].gram->mean[1];
    }
    scaled_f_scores(numbers, numbers + count, count, ranking->beta, numbers + 2 * count);

    guint64 *keys = g_new(guint64, count + 1);
    g_autofree guint *order = g_new(guint, count + 1);
    guint shown = 0;
    for (gsize i = 0; i < count; i++) {
        candidates[i].score = numbers[2 * count + i];
        keys[shown] = number_key(candidates[i].score);
        order[shown] = i;
        shown += is_shown(ranking, &candidates[i]);
    }
    sort_by_keys(&order, keys, shown, TRUE);
    ranking->candidates += count;
    for (guint i = 0; i < shown; i++)
        add_row(ranking, passages->group, &candidates[order[i]]);
}

/* A side that --versus does not name goes by its one system, else by its kind. */
static void name_side(const Sides *sides, SideUtterance passage, gsize party, SideNames *names)
{
    const char **name = &names->of[passage.side];
    const System *system = sides->scan.parties.items[party].system;
    const char *kind = system->human ? "human" : "asr";
    if (sides->is_reference[passage.side] || (sides->versus && !sides->one_by_one))
        *name = sides->names[passage.side];
    else if (!*name || g_str_equal(*name, system->name))
        *name = system->name;
    else
        *name = names->kinds == 1U << !!system->human ? kind : "systems";
    if (!sides->is_reference[passage.side])
        names->kinds |= 1U << !!system->human;
}

static void keep_passage(void *context, SideUtterance passage, gsize party)
{
    Ranking *ranking = context;
    passage.group = groups_find(ranking->groups, &ranking->sides.scan.spot);
    array_push(&ranking->passages, passage);
    name_side(&ranking->sides, passage, party, array_reach(&ranking->names, passage.group));
    name_side(&ranking->sides, passage, party, &ranking->common_names);
    ranking->is_shared[passage.side] |= passage.sharers > 1;
}

static int compare_passages(gconstpointer a, gconstpointer b, gpointer ranks)
{
    return (int)((guint *)ranks)[((const SideUtterance *)a)->group] -
           (int)((guint *)ranks)[((const SideUtterance *)b)->group];
}

static void rank_groups(Ranking *ranking)
{
    SideUtterance *passages = ranking->passages.items;
    gsize count = ranking->passages.count;
    if (groups_count(ranking->groups) > 1) {
        g_autofree guint *ranks = groups_ranks(ranking->groups);
        g_qsort_with_data(passages, (gint)count, sizeof *passages, compare_passages, ranks);
    }
    for (gsize first = 0, end = 0; first < count; first = end) {
        while (end < count && passages[end].group == passages[first].group)
            end++;
        rank_group(ranking, passages + first, end - first);
    }
}

static void refine(const Table *table, guint row, const char *column, Query *query)
{
    gboolean of_b = g_str_has_suffix(column, "_b") || g_str_equal(column, "b");
    if (!of_b && !g_str_has_suffix(column, "_a") && !g_str_equal(column, "a"))
        of_b = table_named_number(table, row, "mean_b") > table_named_number(table, row, "mean_a");
    const char *versus = query_option(table_query(table), "versus");
    if (versus)
        query_set_option(query, "versus", versus);
    query_set_option(query, "ngram", table_named_text(table, row, "ngram"));
    query_set_option(query, "side", of_b ? "b" : "a");
    for (const char *const *key = row_keys; *key; key++)
        query_set_term(query, *key, NULL);
}

static int compare_marks(const void *a, const void *b)
{
    const ChartMark *x = a;
    const ChartMark *y = b;
    if (x->high != y->high)
        return x->high < y->high ? 1 : -1;
    return x->row < y->row ? -1 : 1;
}

/* Marks 0 and the powers of ten on axes that run from 0 to `most`, which is log(1 + count). */
static void add_ticks(Chart *chart, double most)
{
    static const char *const labels[] = {"0", "1", "10", "100", "1k", "10k", "100k", "1M", "10M"};
    for (guint i = 0; i < G_N_ELEMENTS(labels); i++) {
        double position = i ? log1p(pow(10, i - 1)) / most : 0;
        if (position <= 1)
            chart->ticks[chart->tick_count++] = (ChartTick){position, labels[i]};
    }
}

static void draw(const Table *table, Chart *chart)
{
    *chart = (Chart){.kind = CHART_SCATTER, .title = _("Typical n-grams")};
    const char **labels[] = {&chart->y_label, &chart->x_label};
    for (guint side = 0; side < 2; side++) {
        const char *name = table_named_text(table, 0, side ? "b" : "a");
        g_autofree char *label = g_strdup_printf(_("Occurrences in %s (log scale)"), name);
        *labels[side] = arena_string(&chart->memory, label, strlen(label));
        chart_series(chart, name);
    }
    double most = 1;
    for (guint shown = 0; shown < table_row_count(table); shown++) {
        guint row = table_built_row(table, shown);
        double score = table_named_number(table, row, "score");
        const char *text = table_named_text(table, row, "ngram");
        ChartMark mark = {.series = MIN(score < 0, chart->series.count - 1),
                          .row = shown,
                          .x = log1p(table_named_number(table, row, "mean_b")),
                          .y = log1p(table_named_number(table, row, "mean_a")),
                          .low = NAN,
                          .high = fabs(score),
                          .label = arena_string(&chart->memory, text, strlen(text))};
        most = MAX(most, MAX(mark.x, mark.y));
        array_push(&chart->marks, mark);
    }
    /* `high` holds the size of the score until the marks are in order. */
    qsort(chart->marks.items, chart->marks.count, sizeof(ChartMark), compare_marks);
    for (ChartMark *mark = chart->marks.items; mark < chart->marks.items + chart->marks.count;
         mark++) {
        mark->x /= most;
        mark->y /= most;
        mark->high = NAN;
    }
    add_ticks(chart, most);
    chart_group(chart, "");
}

static void add_notes(const Ranking *ranking)
{
    Table *table = ranking->table;
    const Query *query = ranking->request->query;
    if (ranking->passages.count == 0)
        table_add_note(table, _("No corpus under this filter has text on both sides, %s and %s."),
                       ranking->sides.names[0], ranking->sides.names[1]);
    else if (ranking->candidates == 0)
        table_add_note(table, _("No n-gram occurs often enough; lower --min-count."));
    else
        table_add_note(table, _("A is %s and B is %s; a positive score is typical of A."),
                       ranking->common_names.of[0], ranking->common_names.of[1]);
    if (ranking->left_out)
        table_add_note(table,
                       ngettext("%lu n-gram is left out, as its rates do not differ in the "
                                "direction of its score; --all keeps it.",
                                "%lu n-grams are left out, as their rates do not differ in the "
                                "direction of their scores; --all keeps them.",
                                ranking->left_out),
                       (unsigned long)ranking->left_out);
    if (ranking->sides.any_shared)
        table_add_note(table,
                       _("A side of several systems is scored by its mean count per system."));
    if (ranking->common_names.kinds == 3 && !ranking->sides.versus && !ranking->sides.by_kind &&
        !ranking->sides.one_by_one)
        table_add_note(table, _("People and recognisers are pooled on one side."));
    shared_scan_note(&ranking->sides.scan, table);
    for (guint i = 0; i < query->terms->len; i++) {
        const Term *term = query->terms->pdata[i];
        if (!term->off && !g_strv_contains(row_keys, term->key) &&
            (filter_key_level(term->key) == LEVEL_PAIR || g_str_equal(term->key, "op")))
            table_add_note(table, _("The filter on %s does not apply to n-grams."), term->key);
    }
}

static gboolean read_options(Ranking *ranking, GError **error)
{
    static const char *const sizes[] = {"1", "2", "3", "4", NULL};
    const TableRequest *request = ranking->request;
    GramCounts *counts = &ranking->counts;
    if (!request_labels(request, "n", sizes, &ranking->sizes, error) ||
        !request_number(request, "min-count", (Range){0, G_MAXINT}, &counts->min_count, error) ||
        !request_number(request, "beta", (Range){0.001, 1000}, &ranking->beta, error) ||
        !sides_init(&ranking->sides, request, error))
        return FALSE;
    ranking->keeps_all = query_option(request->query, "all") != NULL;
    counts->word_count = vocabulary_count(request->dataset->words);
    counts->longest = g_bit_storage(ranking->sizes);
    for (guint tag = 0; tag < POS_COUNT; tag++)
        counts->wanted_tags |= (guint32)filter_accepts_code(request->filter, "pos", tag) << tag;

    return TRUE;
}

/* Each corpus gets a ranking of its own, and so do recognisers and people where both meet the
 * reference. --by replaces the corpus, and --pool does away with all but the keys of --by. */
static gboolean make_groups(Ranking *ranking, GError **error)
{
    const TableRequest *request = ranking->request;
    const char *const *by = (const char *const *)request->query->by;
    gboolean pooled = query_option(request->query, "pool") != NULL;
    gboolean names_system = by && g_strv_contains(by, "system");
    gboolean names_kind = by && g_strv_contains(by, "kind");
    Sides *sides = &ranking->sides;
    gboolean has_reference = sides->is_reference[0] || sides->is_reference[1];
    sides->one_by_one = has_reference && names_system;
    sides->by_kind = has_reference && (names_kind || (!pooled && !sides->versus && !names_system));

    const char *own_keys[] = {pooled ? NULL : "lang", sides->by_kind ? "kind" : NULL, NULL};
    if (pooled && !by)
        ranking->groups = groups_new(request, own_keys, error);
    else if (has_reference)
        ranking->groups = groups_of_request(request, FALSE, own_keys, error);
    else
        ranking->groups = groups_across_systems(request, own_keys, error);
    sides->scan.groups = ranking->groups;
    return ranking->groups && groups_check_whole_results(ranking->groups, request, error);
}

/* Shows one pair of comparable figures, headed by the sides' names: the counts, or the means where
 * a side has several systems. Keys that are the same in all rows give way. */
static void lay_out(const Ranking *ranking)
{
    static const char *const columns[2][2] = {{"count_a", "count_b"}, {"mean_a", "mean_b"}};
    Table *table = ranking->table;
    gboolean shared = ranking->sides.any_shared;
    for (guint side = 0; side < 2; side++) {
        const char *name = ranking->common_names.of[side];
        g_autofree char *mean = g_strdup_printf(_("%s, mean"), name);
        table_set_heading(table, columns[shared][side], ranking->is_shared[side] ? mean : name);
        table_set_secondary(table, columns[shared][side], FALSE);
    }
    table_set_secondary(table, "lang", groups_count_values(ranking->groups, "lang") <= 1);
    table_set_secondary(table, "kind", ranking->common_names.kinds != 3);
}

static Table *build(const TableRequest *request, GError **error)
{
    g_auto(Ranking) ranking = {.request = request,
                               .counts = {.min_count = 5, .task = request->task},
                               .sizes = 3,
                               .beta = 2,
                               .scratch = g_string_new(NULL)};
    if (!read_options(&ranking, error) || !make_groups(&ranking, error))
        return NULL;
    sides_visit(&ranking.sides, keep_passage, &ranking);
    if (ranking.passages.count == 0)
        ranking.common_names = (SideNames){{ranking.sides.names[0], ranking.sides.names[1]}, 0};

    Table *table = groups_new_table(ranking.groups, request, fields, G_N_ELEMENTS(fields),
                                    (Evidence){.table = "occurrences"});
    table_refine_evidence(table, refine);
    table->draw = draw;
    ranking.table = table;
    rank_groups(&ranking);
    lay_out(&ranking);
    add_notes(&ranking);
    return table;
}

static const char *const options[] = {"versus", "n", "min-count", "beta", "all", "pool", NULL};

const TableEntry ngrams_entry = {
    "ngrams",
    N_("N-grams"),
    N_("A row is a word or phrase that is typical of one side, such as the reference."),
    options,
    TRUE,
    PART_COUNTS | PART_WORDS,
    build,
};
