#include "analyses/counting/paired.h"

/* A segment ends at this many words in a row that both systems have right. */
enum { BOUNDARY_WORDS = 2 };

const char *const test_names[] = {"wilcoxon", "sign", "mcnemar", "mapsswe", NULL};

static void set_errors(Paired *paired, guint side, const WordCounts *words, const Filter *filter)
{
    paired->words[side] = word_counts_ref(words);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        paired->errors[side][measure] = word_counts_measure(words, filter, measure);
}

static int compare_groups(gconstpointer a, gconstpointer b, gpointer ranks)
{
    return (int)((guint *)ranks)[((const Paired *)a)->group] -
           (int)((guint *)ranks)[((const Paired *)b)->group];
}

void paired_collect(SharedScan *scan, SystemPair pair, Groups *groups, PairedList *utterances)
{
    const TableRequest *request = scan->request;
    utterances->count = 0;
    scan->groups = groups;
    for (gsize i = 0; i < request->dataset->corpora.count; i++) {
        if (!shared_scan_start_pair(scan, &request->dataset->corpora.items[i], pair))
            continue;
        while (shared_scan_next(scan)) {
            Paired paired = {spot_place(&scan->spot, NO_PAIR),
                             scan->parties.items[1].result,
                             scan->parties.items[1].system,
                             .ref_count = counts_ref_words(scan->spot.result->counts),
                             .group = groups ? groups_find(groups, &scan->spot) : 0,
                             .person = people_find(&scan->people, request->dataset, scan->corpus,
                                                   scan->spot.utterance)};
            for (guint side = 0; side < 2; side++) {
                Spot spot = shared_scan_spot(scan, side);
                WordCounts words = count_result(request->filter, &spot);
                set_errors(&paired, side, &words, request->filter);
            }
            array_push(utterances, paired);
        }
    }
    if (groups && groups_count(groups) > 1) {
        g_autofree guint *ranks = groups_ranks(groups);
        g_qsort_with_data(utterances->items, (gint)utterances->count, sizeof(Paired),
                          compare_groups, ranks);
    }
}

gboolean test_plan_read(TestPlan *plan, const TableRequest *request, GError **error)
{
    guint units = 0;
    *plan = (TestPlan){.measures = (1U << MEASURE_COUNT) - 1};
    if (!request_labels(request, "test", test_names, &plan->tests, error) ||
        !request_labels(request, "measure", measure_names, &plan->measures, error) ||
        !request_labels(request, "paired-by", unit_names, &units, error))
        return FALSE;
    if (units & (units - 1))
        return fail_usage(error, _("--paired-by takes one of utterance, speaker and recording"));
    plan->unit = units ? (Unit)g_bit_nth_lsf(units, -1) : UNIT_COUNT;
    return TRUE;
}

/* Numbers the utterance's speaker or recording; the same name in another corpus is another one. */
static guint32 unit_id(PairMap *ids, const Paired *utterances, gsize index, Unit unit)
{
    Place place = utterances[index].place;
    const Utterance *utterance = &place.corpus->utterances.items[place.result->utterance];
    return pair_map_intern(ids, place.corpus - utterances->place.corpus,
                           unit == UNIT_SPEAKER ? utterances[index].person : utterance->recording);
}

Unit test_plan_unit(const TestPlan *plan, const Paired *utterances, gsize count)
{
    if (plan->unit != UNIT_COUNT)
        return plan->unit;
    g_auto(UnitCensus) census = {0};
    g_auto(PairMap) names = {0};
    for (gsize i = 0; i < count; i++)
        unit_census_add(
            &census,
            (UnitIds){{[UNIT_SPEAKER] = unit_id(&names, utterances, i, UNIT_SPEAKER),
                       [UNIT_RECORDING] = unit_id(&names, utterances, i, UNIT_RECORDING)}});
    return unit_census_choose(&census);
}

static void sum_units(const Paired *utterances, gsize count, Unit unit, PairedList *units)
{
    g_auto(PairMap) ids = {0};
    for (gsize i = 0; i < count; i++) {
        guint32 id = unit == UNIT_UTTERANCE ? i : unit_id(&ids, utterances, i, unit);
        if (id == units->count) {
            array_push(units, utterances[i]);
            continue;
        }
        for (guint side = 0; side < 2; side++)
            for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
                units->items[id].errors[side][measure] += utterances[i].errors[side][measure];
    }
}

/* Cuts one utterance into segments as NIST's sc_stats does. */
typedef struct {
    Filter *filter;
    PairedList *segments;
    Paired segment;
    gboolean is_open;
    guint correct_run;
    WordCounts words[2];
} Cutter;

static void cutter_close(Cutter *cutter)
{
    for (guint side = 0; cutter->is_open && side < 2; side++) {
        set_errors(&cutter->segment, side, &cutter->words[side], cutter->filter);
        cutter->words[side] = (WordCounts){0};
    }
    if (cutter->is_open)
        array_push(cutter->segments, cutter->segment);
    cutter->is_open = FALSE;
}

/* Takes one pair of one system, and moves past it. */
static void cutter_take(Cutter *cutter, Spot *spot, guint side)
{
    if (spot->op != 'C') {
        if (!cutter->is_open)
            cutter->segment.ref_first = spot->ref_index;
        cutter->segment.ref_count = spot->ref_index + (spot->op != 'I') - cutter->segment.ref_first;
        cutter->is_open = TRUE;
        cutter->correct_run = 0;
        count_pair(&cutter->words[side], cutter->filter, spot);
    }
    spot_next_pair(spot);
}

static void cut_segments(Filter *filter, const Paired *utterance, PairedList *segments)
{
    if (!results_share_reference(utterance->place.result, utterance->other)) {
        array_push(segments, *utterance);
        return;
    }
    Cutter cutter = {filter, segments, .segment = *utterance};
    Spot spots[] = {spot_at(utterance->place),
                    spot_at((Place){utterance->place.corpus, utterance->other_system,
                                    utterance->other, NO_PAIR})};
    for (guint side = 0; side < 2; side++) {
        spots[side].by_hyp = filter->by_hyp;
        spot_first_pair(&spots[side]);
    }
    while (spots[0].op || spots[1].op) {
        if (spots[0].op == 'I' || spots[1].op == 'I') {
            guint side = spots[0].op != 'I';
            cutter_take(&cutter, &spots[side], side);
            continue;
        }
        cutter.correct_run++;
        cutter_take(&cutter, &spots[0], 0);
        cutter_take(&cutter, &spots[1], 1);
        if (cutter.correct_run == BOUNDARY_WORDS)
            cutter_close(&cutter);
    }
    cutter_close(&cutter);
}

void paired_make_units(const TableRequest *request, const Paired *utterances, gsize count,
                       PairedTest test, Unit unit, PairedList *units)
{
    units->count = 0;
    if (test != TEST_MAPSSWE)
        sum_units(utterances, count, test == TEST_MCNEMAR ? UNIT_UTTERANCE : unit, units);
    for (gsize i = 0; test == TEST_MAPSSWE && i < count; i++)
        cut_segments(request->filter, &utterances[i], units);
}

gboolean paired_difference(const Paired *unit, PairedTest test, Measure measure, gint64 *difference)
{
    gint64 a = unit->errors[0][measure];
    gint64 b = unit->errors[1][measure];
    *difference = test == TEST_MCNEMAR ? (b > 0) - (a > 0) : b - a;
    return test == TEST_MAPSSWE ? a || b : *difference != 0;
}

const char *paired_unit_name(PairedTest test, Unit unit)
{
    if (test == TEST_MAPSSWE)
        return N_("segment");
    return unit_names[test == TEST_MCNEMAR ? UNIT_UTTERANCE : unit];
}
