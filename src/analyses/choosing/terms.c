/* How well each system gets the key terms, and the list of their mentions. */
#include "analyses/building/listing.h"
#include "analyses/counting/tally.h"
#include "analyses/entries.h"
#include "query/terms/mentions.h"

static const Field fields[] = {
    {{"ref_words", COLUMN_COUNT, N_("Words inside the reference's terms"), TRUE},
     {"alignment", .ops = "CSD"}},
    {{"sub", COLUMN_COUNT, N_("Those that are substituted"), TRUE}, {"errors", .ops = "S"}},
    {{"del", COLUMN_COUNT, N_("Those that are deleted"), TRUE}, {"errors", .ops = "D"}},
    {{"ins", COLUMN_COUNT, N_("Words inserted inside a term, or as one"), TRUE},
     {"errors", .ops = "I"}},
    {{"wer", COLUMN_RATE, N_("Word error rate: errors per reference word"), FALSE},
     {.table = "errors"}},
    {.column = {"ref_count", COLUMN_COUNT, N_("Mentions in the reference"), FALSE}},
    {.column = {"hyp_count", COLUMN_COUNT, N_("Mentions in the hypothesis"), FALSE}},
    {.column = {"hits", COLUMN_COUNT, N_("Mentions with every word right"), FALSE}},
    {.column = {"precision", COLUMN_RATE, N_("Hits per mention in the hypothesis"), FALSE}},
    {.column = {"recall", COLUMN_RATE, N_("Hits per mention in the reference"), FALSE}},
    {.column = {"f", COLUMN_RATE, N_("The harmonic mean of precision and recall"), FALSE}},
};

/* Moves to the mention's first word, and says whether that passes the filter, whatever --op says.
 * The rest of a mention that began in an earlier utterance never does. */
static gboolean enter_mention(Spot *spot, const Mention *mention, Filter *filter)
{
    spot->mention = mention;
    spot->by_hyp = mention->outcome == MENTION_FALSE;
    spot_move(spot, mention->first);
    return !mention->continued && filter_passes(filter, LEVEL_PAIR, spot);
}

static void note_source(const MentionFinder *finder, Table *table)
{
    if (mention_finder_has_list(finder) && table->row_count == 0)
        table_add_note(table, _("No term of the list occurs in what passes the filter."));
    else if (table->row_count == 0)
        table_add_note(table, _("There are no tagged entities here; name a list of terms with "
                                "--terms FILE."));
    else if (!mention_finder_has_list(finder))
        table_add_note(table, _("The terms are the entities that the reference tags. Only the "
                                "terms of a list are sought in the hypothesis too."));
}

typedef struct {
    WordCounts words;
    guint32 mentions[MENTION_FALSE + 1]; /* by outcome */
} TermCounts;

typedef ARRAY_OF(TermCounts) TermCountsByGroup;

/* The spot carries its mention, which spares the keys of the filter and the groups a search each.
 */
static void count_result_terms(MentionFinder *finder, Filter *filter, Groups *groups, Spot spot,
                               TermCountsByGroup *counts)
{
    gsize count;
    const Mention *all = mentions_find(finder, &spot, &count);
    for (spot_first_pair(&spot); count && spot.op; spot_next_pair(&spot)) {
        spot.mention = mention_at(finder, &spot);
        if (!spot.mention || !filter_passes(filter, LEVEL_PAIR, &spot))
            continue;
        guint group = groups_find(groups, &spot);
        array_reach(counts, group)->words.pairs[op_index(spot.op)]++;
    }
    for (gsize i = 0; i < count; i++) {
        if (!enter_mention(&spot, &all[i], filter))
            continue;
        guint group = groups_find(groups, &spot);
        array_reach(counts, group)->mentions[all[i].outcome]++;
    }
}

static void add_row(Table *table, const Groups *groups, const Filter *filter, guint group,
                    const TermCounts *counts, gboolean has_hyp_side)
{
    const WordCounts *words = &counts->words;
    guint32 hits = counts->mentions[MENTION_HIT];
    guint32 in_ref = hits + counts->mentions[MENTION_MISSED];
    guint32 in_hyp = hits + counts->mentions[MENTION_FALSE];
    guint32 errors = word_counts_measure(words, filter, MEASURE_ERRORS);
    const Cell none = cell_text(NULL);
    groups_add_row(groups, table, group,
                   (Cell[]){cell_integer(word_counts_ref(words)),
                            cell_integer(word_counts_measure(words, filter, MEASURE_SUB)),
                            cell_integer(word_counts_measure(words, filter, MEASURE_DEL)),
                            cell_integer(word_counts_measure(words, filter, MEASURE_INS)),
                            cell_ratio(errors, word_counts_ref(words)), cell_integer(in_ref),
                            has_hyp_side ? cell_integer(in_hyp) : none, cell_integer(hits),
                            has_hyp_side ? cell_ratio(hits, in_hyp) : none,
                            cell_ratio(hits, in_ref),
                            has_hyp_side ? cell_ratio(2.0 * hits, in_ref + in_hyp) : none});
}

/* A count opens what it counts, and precision and recall open what lowers them. */
static void refine(G_GNUC_UNUSED const Table *table, G_GNUC_UNUSED guint row, const char *column,
                   Query *query)
{
    static const struct {
        const char *column;
        const char *outcomes[3];
    } openings[] = {{"ref_count", {"hit", "missed"}},
                    {"hyp_count", {"hit", "false"}},
                    {"hits", {"hit"}},
                    {"precision", {"false"}},
                    {"recall", {"missed"}},
                    {"f", {"missed", "false"}}};
    const Term *own = query_find_term(query, "term_outcome");
    for (gsize i = 0; i < G_N_ELEMENTS(openings); i++) {
        if (!g_str_equal(column, openings[i].column))
            continue;
        const char *kept[] = {"none", NULL, NULL};
        gsize count = 0;
        for (const char *const *outcome = openings[i].outcomes; *outcome; outcome++)
            if (!own || g_strv_contains((const char *const *)own->values, *outcome))
                kept[count++] = *outcome;
        query_set_term(query, "term_outcome", kept);
        return;
    }
}

static Table *build_terms(const TableRequest *request, GError **error)
{
    g_autoptr(MentionFinder) finder = mention_finder_new(request->dataset, request->query, error);
    g_autoptr(Groups) groups =
        finder ? groups_by_system(request, (const char *const[]){"term_class", NULL}, error) : NULL;
    if (!groups)
        return NULL;
    TermCountsByGroup counts = {0};
    for (Scan scan = request_scan(request); scan_next_result(&scan);)
        count_result_terms(finder, request->filter, groups, scan.spot, &counts);

    Table *table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields),
                                    (Evidence){"mentions", .ops = "CSDI"});
    table_refine_evidence(table, refine);
    g_autofree guint *order = groups_order(groups);
    for (guint i = 0; i < groups_count(groups); i++)
        add_row(table, groups, request->filter, order[i], array_reach(&counts, order[i]),
                mention_finder_has_list(finder));
    table_set_secondary(table, "hyp_count", !mention_finder_has_list(finder));
    table_set_secondary(table, "precision", !mention_finder_has_list(finder));
    table_set_secondary(table, "f", !mention_finder_has_list(finder));
    array_free(&counts);
    note_source(finder, table);
    return table;
}

/* What an extent's numbers hold. */
enum { TERM, CLASS, OUTCOME };

LISTED_CELL(term_cell, cell_text(vocabulary_text(row->listing->texts, row->extent.numbers[TERM])))
LISTED_CELL(class_cell, cell_text(vocabulary_text(row->listing->texts, row->extent.numbers[CLASS])))
LISTED_CELL(outcome_cell, cell_text(mention_outcome_names[row->extent.numbers[OUTCOME]]))

static const ListedColumn mention_columns[] = {
    {{"term", COLUMN_TEXT, N_("The key term"), FALSE}, term_cell},
    {{"term_class", COLUMN_TEXT, N_("The key term's class"), FALSE}, class_cell},
    {{"term_outcome", COLUMN_LABEL, N_("Whether the term was hit, missed or falsely heard"), FALSE},
     outcome_cell},
    {.cell = NULL},
};

static void list_mention(Listing *listing, const Spot *spot)
{
    const Mention *mention = spot->mention;
    listing_add(listing, spot,
                (Extent){mention->end.ref_index - mention->first.ref_index,
                         mention->end.hyp_index - mention->first.hyp_index,
                         {listing_keep_text(listing, mention->term),
                          listing_keep_text(listing, mention->class), mention->outcome}});
}

static Table *build_mentions(const TableRequest *request, GError **error)
{
    g_autoptr(MentionFinder) finder = mention_finder_new(request->dataset, request->query, error);
    if (!finder)
        return NULL;
    Listing *listing = listing_new(request->dataset);
    for (Scan scan = request_scan(request); scan_next_result(&scan);) {
        Spot spot = scan.spot;
        gsize count;
        const Mention *all = mentions_find(finder, &spot, &count);
        for (gsize i = 0; i < count; i++)
            if (enter_mention(&spot, &all[i], request->filter) &&
                filter_passes_op(request->filter, spot.op))
                list_mention(listing, &spot);
    }
    Table *table = listing_finish(listing, request,
                                  "system term_outcome ref hyp left right term? term_class? "
                                  "speaker? time? corpus? recording? utterance? place?",
                                  mention_columns);
    note_source(finder, table);
    return table;
}

const TableEntry terms_entry = {
    "terms",
    N_("Key terms"),
    N_("A row says how well a system gets one class of key terms."),
    pooling_options,
    TRUE,
    PART_COUNTS | PART_WORDS,
    build_terms,
};

const TableEntry mentions_entry = {
    "mentions",
    N_("Mentions"),
    N_("A row is a key term that a system got right, missed, or heard where it was not said."),
    NULL,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES | PART_TEXT,
    build_mentions,
};
