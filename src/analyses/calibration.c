/* Whether a system's confidence in a word says how likely the word is to be right. */
#include "analyses/building/groups.h"
#include "analyses/entries.h"

static const Field fields[] = {
    {.column = {"low", COLUMN_REAL, N_("The lowest confidence of the bin"), TRUE}},
    {.column = {"high", COLUMN_REAL, N_("Where the next bin begins, or 1"), TRUE}},
    {.column = {"words", COLUMN_COUNT, N_("The system's words with such a confidence"), FALSE}},
    {{"correct", COLUMN_COUNT, N_("Those that are right"), TRUE}, {"alignment", .ops = "C"}},
    {.column = {"mean_confidence", COLUMN_RATE, N_("Their mean confidence"), FALSE}},
    {{"accuracy", COLUMN_RATE, N_("The share that is right; ideally their mean confidence"), FALSE},
     {"alignment", .ops = "C"}},
    {.column = {"nce", COLUMN_REAL,
                N_("Normalised cross entropy over all bins: 1 is perfect, 0 no better than a "
                   "constant"),
                FALSE}},
};

typedef struct {
    guint32 words;
    guint32 correct;
    double confidence; /* summed, like `bits` */
    double bits;       /* the surprise at whether each word was right, given its confidence */
} ConfidenceSums;

static void add_word(ConfidenceSums *sums, double confidence, gboolean is_correct)
{
    /* As in sclite, so that one sure word that is wrong does not cost infinitely many bits. */
    const double least = 1e-7;
    sums->words++;
    sums->correct += is_correct;
    sums->confidence += confidence;
    sums->bits -= log2(CLAMP(is_correct ? confidence : 1 - confidence, least, 1 - least));
}

/* The share of bits that the confidences save over knowing only the overall accuracy. It is NAN
 * where all words are right or all wrong. */
static double normalized_cross_entropy(const ConfidenceSums *sums)
{
    double right = sums->correct, wrong = sums->words - sums->correct;
    double base = -right * log2(right / sums->words) - wrong * log2(wrong / sums->words);
    return (base - sums->bits) / base;
}

static Table *build(const TableRequest *request, GError **error)
{
    g_autoptr(Groups) groups =
        groups_by_system(request, (const char *const[]){"confidence", NULL}, error);
    if (!groups)
        return NULL;
    ARRAY_OF(ConfidenceSums) bins = {0}, wholes = {0};
    Scan scan = request_scan(request);
    Spot *spot = &scan.spot;
    while (scan_next_result(&scan)) {
        for (spot_first_pair(spot); spot->op; spot_next_pair(spot)) {
            double confidence = spot_confidence(spot);
            if (isnan(confidence) || !filter_passes(request->filter, LEVEL_PAIR, spot))
                continue;
            guint bin = groups_find(groups, spot), whole = groups_last_step(groups, bin).first;
            add_word(array_reach(&bins, bin), confidence, spot->op == 'C');
            add_word(array_reach(&wholes, whole), confidence, spot->op == 'C');
        }
    }

    Table *table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields),
                                    (Evidence){"alignment", .ops = "CSI"});
    const double *edges = key_find_definition("confidence")->bins;
    g_autofree guint *order = groups_order(groups);
    for (gsize i = 0; i < bins.count; i++) {
        const ConfidenceSums *own = &bins.items[order[i]];
        NumberPair step = groups_last_step(groups, order[i]);
        double nce = normalized_cross_entropy(&wholes.items[step.first]);
        groups_add_row(groups, table, order[i],
                       (Cell[]){cell_real(edges[step.second]),
                                cell_real(MIN(edges[step.second + 1], 1)), cell_integer(own->words),
                                cell_integer(own->correct), cell_ratio(own->confidence, own->words),
                                cell_ratio(own->correct, own->words), cell_real(nce)});
        if (isnan(nce))
            table_add_note(table, _("NCE is empty where all words are right, or all wrong."));
    }
    if (bins.count == 0)
        table_add_note(table, _("No word here has a confidence. CTM files and most recognisers' "
                                "JSON can give one."));
    array_free(&bins);
    array_free(&wholes);
    return table;
}

const TableEntry calibration_entry = {
    "calibration",
    N_("Calibration"),
    N_("A row is the words to which a system gave about the same confidence, and how many are "
       "right."),
    pooling_options,
    TRUE,
    PART_COUNTS | PART_WORDS | PART_TIMES,
    build,
};
