/* Features from the disagreement between systems. */
#include "estimate/work.h"

#include "align/edit.h"

#include <math.h>
#include <string.h>

/* What the peers say of one system's words. */
typedef struct {
    ARRAY_OF(guint8) support; /* for each word, how many have it too */
    guint peers;
    gsize lacking; /* their words that stand opposite none */
} Votes;

struct Comparer {
    const Vocabulary *vocabulary;
    EditAligner aligner;
    Steps path;
    Votes votes[PANEL_SIZE + 1]; /* the last serves each system outside the panel */
};

Comparer *comparer_new(const Vocabulary *vocabulary)
{
    Comparer *comparer = g_new0(Comparer, 1);
    comparer->vocabulary = vocabulary;
    return comparer;
}

void comparer_free(Comparer *comparer)
{
    for (guint i = 0; i <= PANEL_SIZE; i++)
        array_free(&comparer->votes[i].support);
    array_free(&comparer->path);
    edit_aligner_clear(&comparer->aligner);
    g_free(comparer);
}

static void open_vote(Votes *votes, Output *output)
{
    votes->peers = 0;
    votes->lacking = 0;
    array_reserve(&votes->support, output->count + 1);
    memset(votes->support.items, 0, output->count);
    for (guint peer = 0; peer < PANEL_SIZE; peer++)
        output->distances[peer] = NAN;
}

/* Lets two systems vote on each other's words, and returns their edit distance. */
static gsize exchange_votes(Comparer *comparer, const Wording *first, Votes *first_votes,
                            const Wording *second, Votes *second_votes)
{
    Sequence ref = {first->words.items, (guint32)first->words.count};
    Sequence hyp = {second->words.items, (guint32)second->words.count};
    gsize errors = 0;

    comparer->aligner.id_count = vocabulary_count(comparer->vocabulary);
    edit_align(&comparer->aligner, ref, hyp, FEWEST_ERRORS, &comparer->path);
    for (gsize i = 0; i < comparer->path.count; i++) {
        Step step = comparer->path.items[i];
        if (step.ref == STEP_GAP || step.hyp == STEP_GAP ||
            ref.words[step.ref] != hyp.words[step.hyp]) {
            errors++;
            first_votes->lacking += step.ref == STEP_GAP;
            second_votes->lacking += step.hyp == STEP_GAP;
        } else {
            first_votes->support.items[step.ref]++;
            second_votes->support.items[step.hyp]++;
        }
    }
    first_votes->peers++;
    second_votes->peers++;
    return errors;
}

static float distance_of(gsize errors, const Output *peer)
{
    return MIN(1, (float)errors / (float)MAX(1, peer->count));
}

static void close_vote(const Votes *votes, guint32 words, float *features)
{
    guint32 unsupported = 0;
    guint32 outvoted = 0;
    if (votes->peers == 0)
        return;
    for (guint32 i = 0; i < words; i++) {
        unsupported += votes->support.items[i] == 0;
        outvoted += 2U * votes->support.items[i] < votes->peers;
    }
    float count = (float)MAX(1, words);
    features[FEATURE_PEERS] = (float)votes->peers;
    features[FEATURE_UNSUPPORTED] = (float)unsupported / count;
    features[FEATURE_OUTVOTED] = (float)outvoted / count;
    features[FEATURE_LACKING] = MIN(1, (float)votes->lacking / (float)votes->peers / count);
}

/* The peers are the panel's systems before it; later ones come to it in their turn. */
static void meet_peers(Comparer *comparer, const FeatureWork *work, guint system, gsize utterance,
                       const Wording *wordings)
{
    Output *output = work_output(work, system, utterance);
    Votes *votes = &comparer->votes[MIN(system, PANEL_SIZE)];
    open_vote(votes, output);

    for (guint peer = 0; output->exists && peer < MIN(system, work->panel_size); peer++) {
        Output *other = work_output(work, peer, utterance);
        if (!other->exists)
            continue;
        gsize errors = exchange_votes(comparer, &wordings[peer], &comparer->votes[peer],
                                      &wordings[system], votes);
        output->distances[peer] = distance_of(errors, other);
        if (system < PANEL_SIZE)
            other->distances[system] = distance_of(errors, output);
    }
}

void comparer_compare(Comparer *comparer, const FeatureWork *work, gsize utterance,
                      const Wording *wordings)
{
    for (guint system = 0; system < work->panel_size; system++)
        meet_peers(comparer, work, system, utterance, wordings);
    for (guint system = 0; system < work->request->system_count; system++) {
        if (system >= work->panel_size)
            meet_peers(comparer, work, system, utterance, wordings);
        close_vote(&comparer->votes[MIN(system, PANEL_SIZE)],
                   work_output(work, system, utterance)->count,
                   work_features(work, system, utterance));
    }
}

/* A system's means over the corpus. */
typedef struct {
    double distance;
    double lacking;
} PeerMeans;

static PeerMeans standing_of(const FeatureWork *work, guint system)
{
    /* The small start keeps weights finite for systems that always agree. */
    PeerMeans sums = {0.01, 0.01};
    double count = 1;
    for (gsize utterance = 0; utterance < work->utterance_count; utterance++) {
        const float *distances = work_output(work, system, utterance)->distances;
        for (guint peer = 0; peer < work->panel_size; peer++) {
            if (isnan(distances[peer]))
                continue;
            sums.distance += distances[peer];
            sums.lacking += work_features(work, system, utterance)[FEATURE_LACKING];
            count++;
        }
    }
    return (PeerMeans){sums.distance / count, sums.lacking / count};
}

typedef struct {
    double sum;
    double weight;
} Mean;

static void mean_add(Mean *mean, double value, double weight)
{
    if (isnan(value))
        return;
    mean->sum += value * weight;
    mean->weight += weight;
}

static float mean_value(Mean mean)
{
    return mean.weight > 0 ? (float)(mean.sum / mean.weight) : NAN;
}

static double fourth_power(double value)
{
    return value * value * value * value;
}

static void describe_distances(const float *distances, const PeerMeans *panel, float *features)
{
    float sorted[PANEL_SIZE] = {0};
    guint count = 0;
    Mean plain = {0};
    Mean trusted = {0};
    Mean wordy = {0};

    for (guint peer = 0; peer < PANEL_SIZE; peer++) {
        if (isnan(distances[peer]))
            continue;
        guint place = count++;
        for (; place > 0 && sorted[place - 1] > distances[peer]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = distances[peer];
        double trust = 1 / fourth_power(panel[peer].distance);
        mean_add(&plain, distances[peer], 1);
        mean_add(&trusted, distances[peer], trust);
        mean_add(&wordy, distances[peer], trust / fourth_power(panel[peer].lacking));
    }
    if (count == 0)
        return;
    features[FEATURE_LEAST_DISTANCE] = sorted[0];
    features[FEATURE_MEDIAN_DISTANCE] = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    features[FEATURE_GREATEST_DISTANCE] = sorted[count - 1];
    features[FEATURE_MEAN_DISTANCE] = mean_value(plain);
    features[FEATURE_TRUSTED_DISTANCE] = mean_value(trusted);
    features[FEATURE_WORDY_DISTANCE] = mean_value(wordy);
}

static void describe_peers(const FeatureWork *work, guint system, gsize utterance)
{
    const Output *output = work_output(work, system, utterance);
    float *features = work_features(work, system, utterance);
    Mean among = {0};
    Mean length = {0};
    Mean surprisal = {0};
    guint32 longest = 0;

    for (guint peer = 0; peer < work->panel_size; peer++) {
        const Output *other = work_output(work, peer, utterance);
        if (isnan(output->distances[peer]))
            continue;
        for (guint third = 0; third < work->panel_size; third++)
            mean_add(&among, third == system ? NAN : other->distances[third], 1);
        mean_add(&length, other->count, 1);
        mean_add(&surprisal, work_features(work, peer, utterance)[FEATURE_SURPRISAL], 1);
        longest = MAX(longest, other->count);
    }
    features[FEATURE_PEER_DISTANCE] = mean_value(among);
    features[FEATURE_LENGTH_RATIO] = ((float)output->count + 0.1F) / (mean_value(length) + 0.1F);
    features[FEATURE_LENGTH_SHORTFALL] =
        1 - ((float)output->count + 0.1F) / ((float)longest + 0.1F);
    features[FEATURE_SURPRISAL_EXCESS] = features[FEATURE_SURPRISAL] - mean_value(surprisal);
}

void estimate_add_peers(const FeatureWork *work, guint system)
{
    PeerMeans panel[PANEL_SIZE] = {0};
    Mean others = {0};
    for (guint peer = 0; peer < work->panel_size; peer++) {
        panel[peer] = standing_of(work, peer);
        mean_add(&others, peer == system ? NAN : panel[peer].distance, 1);
    }
    float standing = (float)standing_of(work, system).distance / mean_value(others);

    for (gsize utterance = 0; utterance < work->utterance_count; utterance++) {
        float *features = work_features(work, system, utterance);
        if (isnan(features[FEATURE_PEERS]))
            continue;
        describe_distances(work_output(work, system, utterance)->distances, panel, features);
        describe_peers(work, system, utterance);
        features[FEATURE_STANDING] = standing;
    }
}
