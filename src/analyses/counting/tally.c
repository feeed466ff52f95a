#include "analyses/counting/tally.h"

#include "corpus/rules_version.h"

const char *const measure_names[] = {N_("errors"), N_("sub"), N_("sub_hyp"),
                                     N_("del"),    N_("ins"), NULL};
const Evidence measure_evidence[MEASURE_COUNT] = {
    {.table = "errors"},    {"errors", .ops = "S"}, {"errors", "S", .by_hyp = TRUE},
    {"errors", .ops = "D"}, {"errors", .ops = "I"},
};

guint32 word_counts_measure(const WordCounts *counts, const Filter *filter, Measure measure)
{
    guint32 sub = filter_passes_op(filter, 'S') ? word_counts_of(counts, 'S') : 0;
    guint32 sub_hyp = filter_passes_op(filter, 'S') ? counts->sub_hyp : 0;
    guint32 del = filter_passes_op(filter, 'D') ? word_counts_of(counts, 'D') : 0;
    guint32 ins = filter_passes_op(filter, 'I') ? word_counts_of(counts, 'I') : 0;
    return (guint32[MEASURE_COUNT]){sub + del + ins, sub, sub_hyp, del, ins}[measure];
}

gboolean passes_by_hyp(Filter *filter, Spot *spot, Groups *groups, guint *group)
{
    spot->by_hyp = TRUE;
    gboolean passes = filter_passes(filter, LEVEL_PAIR, spot);
    if (passes && groups)
        *group = groups_find(groups, spot);
    spot->by_hyp = filter->by_hyp;
    return passes;
}

void count_pair(WordCounts *counts, Filter *filter, Spot *spot)
{
    counts->pairs[op_index(spot->op)] += filter_passes(filter, LEVEL_PAIR, spot);
    counts->sub_hyp += spot->op == 'S' && passes_by_hyp(filter, spot, NULL, NULL);
}

WordCounts count_result(Filter *filter, Spot *spot)
{
    Counts all = spot->result->counts;
    if (!filter_picks_words(filter))
        return (WordCounts){{all.correct, all.sub, all.del, all.ins}, all.sub};
    WordCounts counts = {0};
    if (!filter_may_pass_pairs(filter, spot))
        return counts;
    for (spot_first_pair(spot); spot->op; spot_next_pair(spot))
        count_pair(&counts, filter, spot);
    return counts;
}

gboolean any_pair_passes(const WordCounts *counts, const Filter *filter)
{
    for (guint i = 0; i < G_N_ELEMENTS(counts->pairs); i++)
        if (counts->pairs[i] && filter->ops >> i & 1)
            return TRUE;
    return !filter_picks_words(filter) && filter->ops == ALL_OPS;
}

static inline WordCounts *pending_counts(Tally *tally, guint group)
{
    GroupTally *own = array_reach(&tally->of_group, group);
    if (tally->depth == TALLY_WORDS)
        return &own->words;
    if (!own->is_pending)
        array_push(&tally->pending, group);
    own->is_pending = TRUE;
    return &own->pending;
}

static void add_share(Tally *tally, guint group, const Spot *spot)
{
    GroupTally *own = &tally->of_group.items[group];
    guint32 share = pair_map_intern(&tally->share_ids, group,
                                    parcels_find(&tally->parcels, tally->request->dataset, spot));
    if (share == tally->shares.count) {
        array_push(&tally->shares, (ParcelCounts){.earlier = own->last_share});
        own->last_share = share + 1;
    }
    word_counts_add(&tally->shares.items[share].words, &own->pending);
}

/* Adds what a group got from one result to its totals. A line without words, on either side, is no
 * utterance, except in old corpora where `whole` results are counted. */
static void settle(Tally *tally, guint group, const Spot *spot, gboolean whole)
{
    GroupTally *own = &tally->of_group.items[group];
    guint32 words = word_counts_ref(&own->pending);
    guint32 errors = word_counts_measure(&own->pending, tally->request->filter, MEASURE_ERRORS);
    if (words || word_counts_of(&own->pending, 'I') ||
        (whole && corpus_counts_wordless(spot->corpus))) {
        own->utterances++;
        own->missing += (spot->result->flags & RESULT_MISSING) != 0;
    }
    own->wrong_utterances += errors > 0;
    if (words) {
        own->rated_utterances++;
        own->wer_sum += (double)errors / words;
    }
    word_counts_add(&own->words, &own->pending);
    if (tally->depth == TALLY_INTERVALS)
        add_share(tally, group, spot);
    own->pending = (WordCounts){0};
    own->is_pending = FALSE;
}

static void count_pairs(Tally *tally, Spot *spot)
{
    Filter *filter = tally->request->filter;
    if (!filter_may_pass_pairs(filter, spot))
        return;
    for (spot_first_pair(spot); spot->op; spot_next_pair(spot)) {
        guint group = 0;
        if (filter_passes(filter, LEVEL_PAIR, spot))
            pending_counts(tally, groups_find(tally->groups, spot))->pairs[op_index(spot->op)]++;
        if (spot->op == 'S' && passes_by_hyp(filter, spot, tally->groups, &group))
            pending_counts(tally, group)->sub_hyp++;
    }
}

static guint find_token_group(Tally *tally, const Spot *spot, Token token)
{
    Result alone = {.alignment = &(Alignment){.ops = "C", .ref = &token, .hyp = &token},
                    .counts.correct = 1};
    Spot word = {.corpus = spot->corpus, .result = &alone, .op = 'C'};
    return filter_passes(tally->request->filter, LEVEL_PAIR, &word)
               ? groups_find_pair(tally->groups, &word)
               : NO_ID;
}

/* Where a word counts, or NULL. The answer is remembered for all words that look the same. */
static inline WordCounts *token_counts(Tally *tally, const Spot *spot, Token token)
{
    guint32 look = tally->reads == READS_WORD
                       ? token.word
                       : token.pos * (TOKEN_LABEL_BITS + 1U) + (token.traits & TOKEN_LABEL_BITS);
    NumberPair *known = array_reach(&tally->known, look);
    if (G_UNLIKELY(known->first != tally->groups->result_path + 1))
        *known = (NumberPair){tally->groups->result_path + 1, find_token_group(tally, spot, token)};
    return known->second == NO_ID ? NULL : pending_counts(tally, known->second);
}

/* Does what count_pairs() does, where only the words matter: takes all reference words for
 * correct, and then visits the errors alone. */
static void count_tokens(Tally *tally, Spot *spot)
{
    const Token *ref = spot->result->alignment->ref;
    guint32 ref_count = counts_ref_words(spot->result->counts);
    WordCounts *counts;
    groups_enter_result(tally->groups, spot);
    for (guint32 i = 0; i < ref_count; i++)
        if ((counts = token_counts(tally, spot, ref[i])))
            counts->pairs[op_index('C')]++;
    find_pairs(&tally->errors, spot->result, ERROR_OPS);
    for (gsize i = 0; i < tally->errors.count; i++) {
        spot_move(spot, tally->errors.items[i]);
        if ((counts = token_counts(tally, spot, spot_word(spot)))) {
            counts->pairs[op_index('C')] -= spot->op != 'I';
            counts->pairs[op_index(spot->op)]++;
        }
        if (spot->op == 'S' && (counts = token_counts(tally, spot, spot_hyp(spot))))
            counts->sub_hyp++;
    }
}

static KeyReads find_reads(const Filter *filter, const Groups *groups)
{
    guint seen = filter->by_hyp << READS_ANYTHING;
    for (gsize i = 0; i < filter->conditions[LEVEL_PAIR].count; i++) {
        const Key *key = filter->conditions[LEVEL_PAIR].items[i].key;
        seen |= 1U << key->definition->reads;
    }
    for (guint i = groups->level_end[LEVEL_RESULT]; i < groups->step_count; i++)
        seen |= 1U << groups->steps[i].key->definition->reads;
    if (seen == 1U << READS_LABELS)
        return READS_LABELS;
    return seen == 1U << READS_WORD ? READS_WORD : READS_ANYTHING;
}

static void count_results(Tally *tally)
{
    Filter *filter = tally->request->filter;
    gboolean whole = !filter_picks_words(filter) && !groups_split_results(tally->groups);
    tally->reads = find_reads(filter, tally->groups);
    Scan scan = request_scan(tally->request);
    while (scan_next_result(&scan)) {
        if (whole) {
            WordCounts all = count_result(filter, &scan.spot);
            word_counts_add(pending_counts(tally, groups_find(tally->groups, &scan.spot)), &all);
        } else if (tally->reads == READS_ANYTHING) {
            count_pairs(tally, &scan.spot);
        } else {
            count_tokens(tally, &scan.spot);
        }
        for (gsize i = 0; i < tally->pending.count; i++)
            settle(tally, tally->pending.items[i], &scan.spot, whole);
        tally->pending.count = 0;
    }
}

static void count_totals(Tally *tally)
{
    Scan scan = request_scan(tally->request);
    while (scan_next_system(&scan)) {
        const Totals *totals = &scan.spot.system->totals;
        guint group = groups_find(tally->groups, &scan.spot);
        GroupTally *own = array_reach(&tally->of_group, group);
        WordCounts words = {{totals->correct, totals->sub, totals->del, totals->ins}, totals->sub};
        word_counts_add(&own->words, &words);
        own->utterances += totals->utterances;
        own->missing += totals->missing;
        own->wrong_utterances += totals->wrong_utterances;
        own->rated_utterances += totals->rated_utterances;
        own->wer_sum += totals->wer_sum;
    }
}

Tally *tally_new(const TableRequest *request, Groups *groups, TallyDepth depth)
{
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){.request = request, .groups = groups, .depth = depth};
    if (request->dataset->parts & PART_COUNTS)
        count_results(tally);
    else
        count_totals(tally);
    return tally;
}

void tally_free(Tally *tally)
{
    array_free(&tally->of_group);
    array_free(&tally->pending);
    array_free(&tally->errors);
    array_free(&tally->known);
    parcels_clear(&tally->parcels);
    pair_map_clear(&tally->share_ids);
    array_free(&tally->shares);
    g_free(tally);
}

const GroupTally *tally_of(Tally *tally, guint group)
{
    return array_reach(&tally->of_group, group);
}

gboolean tally_has(Tally *tally, guint group)
{
    const GroupTally *own = tally_of(tally, group);
    return own->utterances || word_counts_ref(&own->words) || word_counts_hyp(&own->words);
}

static UnitIds share_units(const Tally *tally, guint32 share)
{
    return tally->parcels.ids.items[tally->share_ids.pairs.items[share].second];
}

/* Adds up a group's shares by unit, into `sums`. Returns how many units there are. */
static gsize sum_by_unit(const Tally *tally, guint32 last_share, Unit *unit, WordCounts **sums)
{
    const ParcelCounts *shares = tally->shares.items;
    gsize share_count = 0;
    for (guint32 next = last_share; next; next = shares[next - 1].earlier)
        share_count++;
    if (share_count < BOOTSTRAP_MIN_UNITS)
        return 0;
    g_auto(UnitCensus) census = {0};
    for (guint32 next = last_share; next; next = shares[next - 1].earlier)
        unit_census_add(&census, share_units(tally, next - 1));
    *unit = unit_census_choose(&census);

    PairMap *units = &census.distinct[*unit];
    *sums = g_new0(WordCounts, share_count + 1);
    for (guint32 next = last_share; next; next = shares[next - 1].earlier) {
        guint32 index = pair_map_intern(units, share_units(tally, next - 1).of[*unit], 0);
        word_counts_add(&(*sums)[index], &shares[next - 1].words);
    }
    return units->pairs.count;
}

RateIntervals tally_intervals(Tally *tally, guint group, guint measures)
{
    RateIntervals intervals = {0};
    g_autofree WordCounts *sums = NULL;
    gsize count = 0;
    if (measures)
        count = sum_by_unit(tally, tally_of(tally, group)->last_share, &intervals.unit, &sums);

    g_autofree RateSample *samples = g_new(RateSample, count + 1);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        Interval *interval = &intervals.of[measure];
        *interval = (Interval){NAN, NAN};
        if (!(measures >> measure & 1))
            continue;
        for (gsize i = 0; i < count; i++)
            samples[i] =
                (RateSample){word_counts_measure(&sums[i], tally->request->filter, measure),
                             word_counts_ref(&sums[i])};
        *interval = bootstrap_rate(samples, count);
        if ((measure == MEASURE_SUB || measure == MEASURE_DEL) && interval->high > 1)
            interval->high = 1;
        intervals.any |= !isnan(interval->low);
    }
    return intervals;
}

void table_note_no_interval(Table *table)
{
    table_add_note(table,
                   _("An interval is empty where fewer than %d speakers or recordings contribute, "
                     "one of them outweighs the rest, or all have the same rate."),
                   BOOTSTRAP_MIN_UNITS);
}
