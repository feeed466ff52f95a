/* Counts words and errors by group, under a filter. */
#pragma once

#include "analyses/building/groups.h"
#include "analyses/counting/units.h"
#include "stats/bootstrap.h"

typedef enum {
    MEASURE_ERRORS,
    MEASURE_SUB,
    MEASURE_SUB_HYP,
    MEASURE_DEL,
    MEASURE_INS,
    MEASURE_COUNT
} Measure;

/* Untranslated, ending in NULL. */
extern const char *const measure_names[];
/* What lists the errors that a measure counts. */
extern const Evidence measure_evidence[MEASURE_COUNT];

/* Pairs by op_index(), whatever --op says, and the substitutions that count by their hypothesis
 * word. */
typedef struct {
    guint32 pairs[4];
    guint32 sub_hyp;
} WordCounts;

static inline guint32 word_counts_of(const WordCounts *counts, char op)
{
    return counts->pairs[op_index(op)];
}

static inline guint32 word_counts_ref(const WordCounts *counts)
{
    return word_counts_of(counts, 'C') + word_counts_of(counts, 'S') + word_counts_of(counts, 'D');
}

static inline guint32 word_counts_hyp(const WordCounts *counts)
{
    return word_counts_of(counts, 'C') + counts->sub_hyp + word_counts_of(counts, 'I');
}

static inline void word_counts_add(WordCounts *sum, const WordCounts *more)
{
    for (guint i = 0; i < G_N_ELEMENTS(sum->pairs); i++)
        sum->pairs[i] += more->pairs[i];
    sum->sub_hyp += more->sub_hyp;
}

/* The errors of a kind, among those that the filter's --op lets pass. */
guint32 word_counts_measure(const WordCounts *counts, const Filter *filter, Measure measure);
/* Adds the spot's pair, as far as it passes the filter. */
void count_pair(WordCounts *counts, Filter *filter, Spot *spot);
/* What passes the filter in the spot's result. */
WordCounts count_result(Filter *filter, Spot *spot);
/* Whether a result with those counts is listed: one of its pairs passes, or the filter asks
 * nothing of pairs. */
gboolean any_pair_passes(const WordCounts *counts, const Filter *filter);

/* Whether the spot, a substitution, passes when it is judged by its hypothesis word; if so, and
 * there are `groups`, also its group then. */
gboolean passes_by_hyp(Filter *filter, Spot *spot, Groups *groups, guint *group);

typedef struct {
    WordCounts words;
    guint32 utterances; /* with any pair in the group */
    guint32 missing;
    guint32 wrong_utterances;
    guint32 rated_utterances;
    double wer_sum;

    WordCounts pending; /* of the result being counted */
    gboolean is_pending;
    guint32 last_share; /* plus 1 */
} GroupTally;

/* A group's counts in one parcel of its corpus. */
typedef struct {
    WordCounts words;
    guint32 earlier; /* the group's share before this one, plus 1 */
} ParcelCounts;

/* How much a tally keeps; each includes the one before. */
typedef enum { TALLY_WORDS, TALLY_UTTERANCES, TALLY_INTERVALS } TallyDepth;

typedef struct {
    const TableRequest *request;
    Groups *groups;
    TallyDepth depth;
    ARRAY_OF(GroupTally) of_group;

    ARRAY_OF(guint) pending;
    PairIndices errors;
    KeyReads reads;             /* what the filter and the groups read of a pair */
    ARRAY_OF(NumberPair) known; /* by what they read: the result's path plus 1, and the group */
    Parcels parcels;
    PairMap share_ids;
    ARRAY_OF(ParcelCounts) shares;
} Tally;

/* Counts all that passes the request's filter. Without PART_COUNTS it takes the systems' totals. */
Tally *tally_new(const TableRequest *request, Groups *groups, TallyDepth depth);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

/* Zeroed for a group that was made after counting. */
const GroupTally *tally_of(Tally *tally, guint group);

/* Whether anything counted under the group. */
gboolean tally_has(Tally *tally, guint group);

typedef struct {
    Interval of[MEASURE_COUNT]; /* per reference word; NAN where not asked for or not possible */
    Unit unit;
    gboolean any;
} RateIntervals;

/* xgettext:no-c-format */
#define LOW_HELP N_("Lower end of the 95% interval")
/* xgettext:no-c-format */
#define HIGH_HELP N_("Upper end of the 95% interval")

/* The intervals of the measures whose bits are set. */
RateIntervals tally_intervals(Tally *tally, guint group, guint measures);
/* Says why intervals are empty. */
void table_note_no_interval(Table *table);
