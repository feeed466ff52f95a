/* Gathers examples from scored corpora. The estimator will meet output with fewer peers, no times
 * or no language pack, so some examples are stripped of those. */
#include "estimate/estimator.h"

#include <math.h>

enum { LEAST_EXAMPLES = 100, MOST_EXAMPLES = 1000 * 1000, SEED = 1 };

#define HIDING_CHANCE 0.12

static const guint group_starts[] = {FEATURES_OF_MODEL, FEATURES_OF_HABITS, FEATURES_OF_CONFIDENCE,
                                     FEATURES_OF_TIMING, FEATURES_OF_PEERS};

/* A uniform sample of all examples offered. */
typedef struct {
    Examples examples;
    gsize offered;
} Pool;

typedef struct {
    Pool alone;
    Pool compared;
    GRand *random;
} ExampleCollector;

static void offer(Pool *pool, Example example, GRand *random)
{
    for (gsize group = 0; group + 1 < G_N_ELEMENTS(group_starts); group++) {
        gboolean hidden = g_rand_double(random) < HIDING_CHANCE;
        for (guint feature = group_starts[group]; hidden && feature < group_starts[group + 1];
             feature++)
            example.features.values[feature] = NAN;
    }
    gsize place = (gsize)(g_rand_double(random) * (double)++pool->offered);
    if (pool->examples.count < MOST_EXAMPLES)
        array_push(&pool->examples, example);
    else if (place < MOST_EXAMPLES)
        pool->examples.items[place] = example;
}

/* Takes the examples of some systems of a corpus, as if there were no others. */
static gboolean gather_systems(ExampleCollector *gathering, const Corpus *corpus,
                               const guint *systems, guint count, GError **error)
{
    g_autofree EstimateFeatures *features = estimate_features(
        &(FeatureRequest){.corpus = corpus, .systems = systems, .system_count = count}, error);
    if (!features)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        const System *system = &corpus->systems.items[systems[i]];
        for (gsize j = 0; j < system->results.count; j++) {
            const Result *result = &system->results.items[j];
            Example example = {features[i * corpus->utterances.count + result->utterance],
                               (float)estimator_target(result)};
            if (isnan(example.target))
                continue;
            if (count == corpus->systems.count)
                offer(&gathering->alone, example, gathering->random);
            if (example.features.values[FEATURE_PEERS] > 0)
                offer(&gathering->compared, example, gathering->random);
        }
    }
    return TRUE;
}

static void shuffle(guint *systems, guint count, GRand *random)
{
    for (guint left = count; left > 1; left--) {
        gint32 chosen = g_rand_int_range(random, 0, (gint32)left);
        guint system = systems[chosen];
        systems[chosen] = systems[left - 1];
        systems[left - 1] = system;
    }
}

/* All systems together, then in random twos and threes. */
static gboolean gather_corpus(ExampleCollector *gathering, const Corpus *corpus, GError **error)
{
    guint count = (guint)corpus->systems.count;
    g_autofree guint *systems = g_new(guint, count);
    for (guint i = 0; i < count; i++)
        systems[i] = i;
    if (!gather_systems(gathering, corpus, systems, count, error))
        return FALSE;

    for (guint size = 2; size <= 3 && size < count; size++) {
        shuffle(systems, count, gathering->random);
        for (guint first = 0; first + size <= count; first += size)
            if (!gather_systems(gathering, corpus, systems + first, size, error))
                return FALSE;
    }
    return TRUE;
}

static void gathering_clear(ExampleCollector *gathering)
{
    array_free(&gathering->alone.examples);
    array_free(&gathering->compared.examples);
    g_rand_free(gathering->random);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExampleCollector, gathering_clear)

Estimator *estimator_fit(const Dataset *const *datasets, gsize dataset_count, gsize *fitted,
                         GError **error)
{
    g_auto(ExampleCollector) gathering = {.random = g_rand_new_with_seed(SEED)};
    for (gsize i = 0; i < dataset_count; i++)
        for (gsize j = 0; j < datasets[i]->corpora.count; j++)
            if (!gather_corpus(&gathering, &datasets[i]->corpora.items[j], error))
                return NULL;

    *fitted = gathering.alone.examples.count;
    if (*fitted < LEAST_EXAMPLES) {
        fail(error, _("too few scored utterances to fit on: %zu, where %d are needed; index more"),
             *fitted, LEAST_EXAMPLES);
        return NULL;
    }
    Estimator *estimator = g_new0(Estimator, 1);
    estimator->alone = forest_fit(&gathering.alone.examples, FEATURES_OF_PEERS);
    if (gathering.compared.examples.count >= LEAST_EXAMPLES)
        estimator->compared = forest_fit(&gathering.compared.examples, FEATURE_COUNT);
    return estimator;
}
