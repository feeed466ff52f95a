#include "estimate/estimator.h"

#include "base/paths.h"
#include "lang/model_file.h"

#include <math.h>

enum { MOST_TREES = 10000 };

static const ModelFormat format = {"estimator", 1, 2};

static gboolean tree_is_sound(const Tree *tree, guint feature_count)
{
    gboolean sound = TRUE;
    for (guint level = 0; level < TREE_DEPTH; level++)
        sound &= tree->features[level] < feature_count;
    for (guint leaf = 0; leaf < TREE_LEAVES; leaf++)
        sound &= isfinite(tree->leaves[leaf]) != 0;
    return sound;
}

static gboolean read_forest(Forest *forest, ModelSection section, guint feature_count)
{
    const Tree *trees = section.bytes;
    gsize count = section.size / sizeof *trees;
    if (section.size % sizeof *trees != 0 || count > MOST_TREES)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        if (!tree_is_sound(&trees[i], feature_count))
            return FALSE;
        array_push(forest, trees[i]);
    }
    return TRUE;
}

Estimator *estimator_load(const char *path, GError **error)
{
    g_autofree char *shipped = g_build_filename(paths_data_folder(), "estimator.model", NULL);
    g_autoptr(ModelFile) file = model_file_open(path ? path : shipped, &format, error);
    if (!file)
        return NULL;
    g_autoptr(Estimator) estimator = g_new0(Estimator, 1);
    if (!read_forest(&estimator->alone, model_file_section(file, 0), FEATURES_OF_PEERS) ||
        !read_forest(&estimator->compared, model_file_section(file, 1), FEATURE_COUNT) ||
        estimator->alone.count == 0) {
        model_file_damaged(file, error);
        return NULL;
    }
    return g_steal_pointer(&estimator);
}

gboolean estimator_save(const Estimator *estimator, const char *path, GError **error)
{
    const ModelSection sections[] = {
        {estimator->alone.items, estimator->alone.count * sizeof(Tree)},
        {estimator->compared.items, estimator->compared.count * sizeof(Tree)}};
    return model_file_write(path, &format, sections, error);
}

void estimator_free(Estimator *estimator)
{
    array_free(&estimator->alone);
    array_free(&estimator->compared);
    g_free(estimator);
}

gboolean estimator_compares(const Estimator *estimator, const EstimateFeatures *features)
{
    return estimator->compared.count > 0 && features->values[FEATURE_PEERS] > 0;
}

double estimator_predict(const Estimator *estimator, const EstimateFeatures *features,
                         gboolean alone)
{
    if (isnan(features->values[FEATURE_WORDS]))
        return NAN;
    gboolean compared = !alone && estimator_compares(estimator, features);
    double sum = forest_predict(compared ? &estimator->compared : &estimator->alone, features);
    /* Loops are too rare in the examples to be learnt. With no peer to vouch for one, its words
     * count as inserted. */
    double looped = features->values[FEATURE_LOOPED];
    if (!compared && looped > 0)
        sum += looped / (1 - looped);
    return CLAMP(sum, 0, 1);
}

double estimator_target(const Result *result)
{
    guint32 words = counts_ref_words(result->counts);
    if (words == 0 || result->flags & RESULT_MISSING)
        return NAN;
    return MIN(1, (double)counts_errors(result->counts) / words);
}
