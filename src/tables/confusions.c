/* What systems hear in the place of what: word for word, and one word for several. */
#include "tables/entries.h"
#include "tables/groups.h"

enum { MAX_PHRASE_WORDS = 4 };

static const Field fields[] = {
    {.column = {"ref", COLUMN_TEXT, N_("What the reference has"), FALSE}},
    {.column = {"hyp", COLUMN_TEXT, N_("What the system has"), FALSE}},
    {.column = {"count", COLUMN_COUNT, N_("Times the one is taken for the other"), FALSE}},
    {.column = {"miss_rate", COLUMN_RATE,
                N_("The share of the reference word's occurrences that end so"), FALSE}},
    {.column = {"shape", COLUMN_LABEL,
                N_("Whether a word became a word, was split, or was merged from several"), TRUE}},
    {{"ref_count", COLUMN_COUNT, N_("Occurrences of the reference word"), TRUE},
     {"alignment", .ops = "CSD"}},
    {{"hyp_count", COLUMN_COUNT, N_("Occurrences of the hypothesis word"), TRUE},
     {"alignment", .ops = "CSI"}},
};

/* Each side is a word's id, or where its bit in `phrases` is set, a phrase's. */
typedef struct {
    guint32 sides[2];
    guint32 count;
    guint32 plain; /* occurrences without conversational or repeated words */
    guint group;
    guint phrases;
} Confusion;

typedef struct {
    const TableRequest *request;
    Groups *groups;
    Vocabulary *phrases;
    GString *scratch;
    PairMap word_ids;                 /* of group and word */
    ARRAY_OF(NumberPair) word_counts; /* in the reference and the hypothesis */
    PairMap ref_ids;                  /* of group with shape, and the reference's side */
    PairMap ids;                      /* of that and the hypothesis's side */
    ARRAY_OF(Confusion) confusions;
} Collector;

static void collector_clear(Collector *collector)
{
    vocabulary_free(collector->phrases);
    g_string_free(collector->scratch, TRUE);
    pair_map_clear(&collector->word_ids);
    array_free(&collector->word_counts);
    pair_map_clear(&collector->ref_ids);
    pair_map_clear(&collector->ids);
    array_free(&collector->confusions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Collector, collector_clear)

static void add_confusion(Collector *collector, Confusion one)
{
    guint32 ref = pair_map_intern(&collector->ref_ids, one.group << 2 | one.phrases, one.sides[0]);
    guint32 id = pair_map_intern(&collector->ids, ref, one.sides[1]);
    Confusion *confusion = array_reach(&collector->confusions, id);
    one.count = confusion->count + 1;
    one.plain += confusion->plain;
    *confusion = one;
}

static NumberPair *word_count(Collector *collector, guint group, WordId word)
{
    guint32 id = pair_map_intern_dense(&collector->word_ids, group, word);
    return array_reach(&collector->word_counts, id);
}

static void count_words(Collector *collector, Spot *spot, guint group)
{
    Filter *filter = collector->request->filter;
    for (spot_first_pair(spot); spot->op; spot_next_pair(spot)) {
        if (!filter_passes(filter, LEVEL_PAIR, spot))
            continue;
        WordId ref = spot_ref(spot).word;
        WordId hyp = spot_hyp(spot).word;
        if (ref != NO_WORD) {
            NumberPair *count = word_count(collector, group, ref);
            count->first++;
            count->second += hyp == ref;
        }
        if (hyp != NO_WORD && hyp != ref)
            word_count(collector, group, hyp)->second++;
        if (spot->op == 'S' && filter_passes_op(filter, 'S'))
            add_confusion(collector, (Confusion){{ref, hyp}, .plain = 1, .group = group});
    }
}

static void count_run(Collector *collector, const Spot *spot, guint group)
{
    const Run *run = &spot->run;
    guint32 counts[] = {run->ref_count, run->hyp_count};
    guint32 longer = MAX(counts[0], counts[1]);
    if (MIN(counts[0], counts[1]) != 1 || longer == 1 || longer > MAX_PHRASE_WORDS)
        return;
    const Alignment *alignment = spot->result->alignment;
    const Token *tokens[] = {alignment->ref + run->ref_first, alignment->hyp + run->hyp_first};
    guint side = counts[1] > 1;
    const char *text =
        spell_tokens(collector->scratch, collector->request->dataset, tokens[side], longer);
    Confusion one = {.plain = 1, .group = group, .phrases = 1U << side};
    one.sides[side] = vocabulary_intern(collector->phrases, text, collector->scratch->len);
    one.sides[!side] = tokens[!side]->word;
    for (guint32 i = 0; i < longer; i++)
        one.plain &= !token_is_talk(tokens[side][i]);
    add_confusion(collector, one);
}

static void add_row(Collector *collector, Table *table, const Confusion *confusion)
{
    static const char *const shapes[] = {N_("word"), N_("merged"), N_("split")};
    Cell texts[2];
    Cell counts[2];
    for (guint side = 0; side < 2; side++) {
        gboolean is_phrase = (confusion->phrases >> side & 1) != 0;
        guint32 id = confusion->sides[side];
        texts[side] = cell_text(vocabulary_text(
            is_phrase ? collector->phrases : collector->request->dataset->words, id));
        NumberPair *count = is_phrase ? NULL : word_count(collector, confusion->group, id);
        counts[side] = count ? cell_integer(side ? count->second : count->first) : cell_text(NULL);
    }
    Cell cells[G_N_ELEMENTS(fields)] = {texts[0],
                                        texts[1],
                                        cell_integer(confusion->count),
                                        cell_ratio(confusion->count, cell_number(counts[0])),
                                        cell_text(shapes[confusion->phrases]),
                                        counts[0],
                                        counts[1]};
    groups_add_row(collector->groups, table, confusion->group, cells);
}

static void refine(const Table *table, guint row, const char *column, Query *query)
{
    const char *ref = table_named_text(table, row, "ref");
    const char *hyp = table_named_text(table, row, "hyp");
    gboolean is_run = !g_str_equal(table_named_text(table, row, "shape"), "word");
    gboolean of_one_side = g_str_has_suffix(column, "_count") &&
                           table_named_cell(table, row, column).kind != CELL_EMPTY;
    if (of_one_side && *column == 'r') {
        query_narrow(query, "ref_word", ref);
    } else if (of_one_side) {
        query_narrow(query, "hyp_word", hyp);
    } else {
        query_take_evidence(query, is_run ? (Evidence){.table = "runs"}
                                          : (Evidence){"errors", .ops = "S"});
        query_narrow(query, is_run ? "ref_run" : "ref_word", ref);
        query_narrow(query, is_run ? "hyp_run" : "hyp_word", hyp);
    }
}

static Table *build(const TableRequest *request, GError **error)
{
    g_autoptr(Groups) groups = groups_by_system(request, NULL, error);
    if (!groups || !groups_check_whole_results(groups, request, error))
        return NULL;
    g_auto(Collector) collector = {request, groups, vocabulary_new(),
                                   .scratch = g_string_new(NULL)};
    Scan scan = request_scan(request);
    while (scan_next_result(&scan)) {
        guint group = groups_find(groups, &scan.spot);
        count_words(&collector, &scan.spot, group);
        for (spot_first_pair(&scan.spot); filter_next_run(request->filter, &scan.spot);)
            count_run(&collector, &scan.spot, group);
    }

    g_autoptr(Table) table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields),
                                              (Evidence){.table = "errors"});
    table_refine_evidence(table, refine);
    /* A filler that is dropped beside a misheard word is not part of the confusion. */
    gsize count = collector.confusions.count;
    for (gsize i = 0; i < count && task_advance(request->task, i, count, NULL); i++)
        if (collector.confusions.items[i].plain * 2 > collector.confusions.items[i].count)
            add_row(&collector, table, &collector.confusions.items[i]);
    if (!table_rank_rows(table, request, "-count", "ref", error))
        return NULL;
    return g_steal_pointer(&table);
}

const TableEntry confusions_entry = {
    "confusions",
    N_("Confusions"),
    N_("A row is a word or phrase, and what a system hears in its place."),
    pooling_options,
    TRUE,
    PART_COUNTS | PART_WORDS,
    build,
};
