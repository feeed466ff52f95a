/* Fits a conditional logit: each word's chance of being the corrected one is the softmax of the
 * scores within its utterance. Newton's method maximises the likelihood under a ridge. */
#include "repairs/model.h"

#include <math.h>

enum { SIZE = REPAIR_FEATURES, MOST_STEPS = 50 };

/* In units of each feature's mean square, so that it does not depend on their scales. */
#define RIDGE 5.0
#define SMALLEST_GAIN 1e-6

/* The equations of one step: curvature × step = gradient. Only the lower triangle is kept. */
typedef struct {
    double curvature[SIZE][SIZE];
    double gradient[SIZE];
} Equations;

static void find_ridges(const RepairExample *examples, gsize count, double *ridges)
{
    double squares[SIZE] = {0};
    double words = 0;
    for (gsize i = 0; i < count; i++) {
        words += examples[i].words->len;
        for (guint k = 0; k < examples[i].words->len; k++) {
            const double *features = g_array_index(examples[i].words, RepeatedWord, k).features;
            for (int f = 0; f < SIZE; f++)
                squares[f] += features[f] * features[f];
        }
    }
    for (int f = 0; f < SIZE; f++)
        ridges[f] = RIDGE * MAX(squares[f] / MAX(words, 1), 1e-4);
}

/* Several corrected words share the target equally. */
static void add_example(Equations *equations, const RepairModel *model, const GArray *example)
{
    const RepeatedWord *words = (const RepeatedWord *)example->data;
    double top = repair_model_score(model, repair_model_pick(model, example, NULL));
    g_autofree double *chances = g_new(double, example->len);
    double mean[SIZE] = {0};
    double total = 0;
    double corrected = 0;
    for (guint i = 0; i < example->len; i++) {
        total += chances[i] = exp(repair_model_score(model, &words[i]) - top);
        corrected += words[i].corrected;
    }
    for (guint i = 0; i < example->len; i++) {
        chances[i] /= total;
        for (int f = 0; f < SIZE; f++)
            mean[f] += chances[i] * words[i].features[f];
    }
    for (guint i = 0; i < example->len; i++) {
        for (int f = 0; f < SIZE; f++) {
            double offset = words[i].features[f] - mean[f];
            equations->gradient[f] += words[i].corrected ? offset / corrected : 0;
            for (int g = 0; g <= f; g++)
                equations->curvature[f][g] +=
                    chances[i] * offset * (words[i].features[g] - mean[g]);
        }
    }
}

/* By Cholesky's factors, which replace the curvature. Gives gradient · step. */
static double solve(Equations *equations, double *step)
{
    double(*lower)[SIZE] = equations->curvature;
    double gain = 0;
    for (int f = 0; f < SIZE; f++) {
        step[f] = equations->gradient[f];
        for (int g = 0; g <= f; g++) {
            for (int k = 0; k < g; k++)
                lower[f][g] -= lower[f][k] * lower[g][k];
            lower[f][g] = g < f ? lower[f][g] / lower[g][g] : sqrt(lower[f][f]);
        }
        for (int k = 0; k < f; k++)
            step[f] -= lower[f][k] * step[k];
        step[f] /= lower[f][f];
        gain += step[f] * step[f];
    }
    for (int f = SIZE - 1; f >= 0; f--) {
        for (int k = f + 1; k < SIZE; k++)
            step[f] -= lower[k][f] * step[k];
        step[f] /= lower[f][f];
    }
    return gain;
}

RepairModel repair_model_fit(const RepairExample *examples, gsize count)
{
    RepairModel model = {{0}};
    double ridges[SIZE];
    double gain = INFINITY;
    find_ridges(examples, count, ridges);
    for (int round = 0; round < MOST_STEPS && gain > SMALLEST_GAIN; round++) {
        Equations equations = {0};
        double step[SIZE];
        for (int f = 0; f < SIZE; f++) {
            equations.curvature[f][f] = ridges[f];
            equations.gradient[f] = -ridges[f] * model.weights[f];
        }
        for (gsize i = 0; i < count; i++)
            add_example(&equations, &model, examples[i].words);
        gain = solve(&equations, step);
        /* Far from the best weights a full step can overshoot. */
        double damping = 1 / (1 + sqrt(gain / (double)MAX(count, 1)));
        for (int f = 0; f < SIZE; f++)
            model.weights[f] += damping * step[f];
    }
    return model;
}

gsize repair_model_cross_validate(const RepairExample *examples, gsize count, guint folds)
{
    g_autofree RepairExample *others = g_new(RepairExample, count);
    gsize right = 0;
    for (guint fold = 0; fold < folds; fold++) {
        gsize used = 0;
        for (gsize i = 0; i < count; i++)
            if (examples[i].speaker % folds != fold)
                others[used++] = examples[i];
        RepairModel model = repair_model_fit(others, used);
        for (gsize i = 0; i < count; i++)
            if (examples[i].speaker % folds == fold)
                right += repair_model_pick(&model, examples[i].words, NULL)->corrected;
    }
    return right;
}
