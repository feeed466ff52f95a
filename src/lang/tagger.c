#include "lang/tagger.h"

/* The loops over lanes are written so that compilers turn them into vector instructions. Sixteen
 * bits hold any score: a word has at most MOST_FEATURES weights of 8 bits. */
typedef struct {
    gint16 by_lane[LANE_COUNT];
} Scores;

/* What a form adds to the scores of the word `offset` places before it, at REACH + offset. */
typedef struct {
    Scores at[2 * REACH + 1];
} Influence;

/* A lead in units of weight that the remaining features all but never overturn. */
enum { CLEAR_LEAD = 150 };

struct Tagger {
    const TaggerModel *model;
    TaggerPhrase *phrase;
    Scores from[LANE_COUNT]; /* the transitions from each lane */
    Scores to[LANE_COUNT];   /* and to each */
    ARRAY_OF(Shape) shapes;
    ARRAY_OF(Influence) influences;
    ARRAY_OF(Scores) paths; /* of the best path to each tag of each word in a stretch */
};

Tagger *tagger_new(const TaggerModel *model, TaggerPhrase *phrase)
{
    Tagger *tagger = g_new0(Tagger, 1);
    tagger->model = model;
    tagger->phrase = phrase;
    for (guint from = 0; from < LANE_COUNT; from++)
        for (guint to = 0; to < LANE_COUNT; to++)
            tagger->from[from].by_lane[to] = tagger->to[to].by_lane[from] =
                (gint16)model->transitions[from].by_lane[to];
    return tagger;
}

void tagger_free(Tagger *tagger)
{
    array_free(&tagger->shapes);
    array_free(&tagger->influences);
    array_free(&tagger->paths);
    g_free(tagger);
}

const Shape *tagger_shape(const Tagger *tagger, WordId form)
{
    return &tagger->shapes.items[form];
}

static inline void add_scores(Scores *restrict sum, const Scores *restrict more)
{
    for (guint lane = 0; lane < LANE_COUNT; lane++)
        sum->by_lane[lane] += more->by_lane[lane];
}

static inline gint16 top_score(const Scores *scores)
{
    gint16 top = G_MININT16;
    for (guint lane = 0; lane < LANE_COUNT; lane++)
        top = MAX(top, scores->by_lane[lane]);
    return top;
}

/* Where the weights of some features are. Finding all before adding any lets their cache misses
 * overlap. */
typedef struct {
    guint32 places[MOST_FEATURES];
    guint count;
} FoundWeights;

static inline void find_weights(const TaggerModel *model, const TaggerFeatures *features,
                                FoundWeights *found)
{
    guint count = 0;
    for (guint i = 0; i < features->count; i++) {
        gsize place = 0;
        gboolean known = tagger_model_find(model, features->keys[i], &place);
        __builtin_prefetch(&model->weights[place]);
        found->places[count] = (guint32)place;
        count += known;
    }
    found->count = count;
}

static inline Scores sum_weights(const TaggerModel *model, const FoundWeights *found)
{
    Scores sum = {0};
    for (guint i = 0; i < found->count; i++) {
        Weights row = model->weights[found->places[i]];
        for (guint lane = 0; lane < LANE_COUNT; lane++)
            sum.by_lane[lane] += row.by_lane[lane];
    }
    return sum;
}

static void learn_form(Tagger *tagger, WordId form)
{
    TaggerFeatures features;
    Shape shape = features_of_form(&tagger->model->lexicon, tagger->phrase, form, &features);
    FoundWeights found[2 * REACH + 1];
    if (shape.certain)
        features.count = 0;
    find_weights(tagger->model, &features, &found[REACH]);
    for (int offset = -REACH; offset <= REACH; offset++) {
        if (offset == 0)
            continue;
        features.count = 0;
        features_add_neighbour(&features, &shape, offset);
        find_weights(tagger->model, &features, &found[REACH + offset]);
    }
    Influence influence;
    for (guint i = 0; i < G_N_ELEMENTS(found); i++)
        influence.at[i] = sum_weights(tagger->model, &found[i]);
    array_push(&tagger->shapes, shape);
    array_push(&tagger->influences, influence);
}

static inline gboolean has_clear_winner(const Scores *scores)
{
    gint16 least = (gint16)(top_score(scores) - CLEAR_LEAD);
    gint16 contenders = 0;
    for (guint lane = 0; lane < LANE_COUNT; lane++)
        contenders += scores->by_lane[lane] > least;
    return contenders == 1;
}

/* The scores from the features of single words, which are already summed for each form. */
static inline Scores quick_scores(const Tagger *tagger, const PhraseWord *word)
{
    Scores scores = {0};
    for (int offset = -REACH; offset <= REACH; offset++)
        add_scores(&scores, &tagger->influences.items[word[offset].form].at[REACH + offset]);
    return scores;
}

static inline Scores full_scores(const Tagger *tagger, const PhraseWord *word)
{
    TaggerFeatures features;
    features.count = 0;
    features_add_context(&features, word, tagger->shapes.items);
    FoundWeights found;
    find_weights(tagger->model, &features, &found);
    Scores scores = quick_scores(tagger, word);
    Scores context = sum_weights(tagger->model, &found);
    add_scores(&scores, &context);
    return scores;
}

/* One step of the Viterbi search: the best score with which each tag can follow `path`. */
static inline Scores extend(const Tagger *tagger, const Scores *path)
{
    gint16 top = top_score(path);
    Scores best;
    for (guint lane = 0; lane < LANE_COUNT; lane++)
        best.by_lane[lane] = G_MININT16;
    for (guint from = 0; from < LANE_COUNT; from++) {
        gint16 behind = (gint16)(path->by_lane[from] - top);
        for (guint lane = 0; lane < LANE_COUNT; lane++) {
            gint16 score = (gint16)(behind + tagger->from[from].by_lane[lane]);
            best.by_lane[lane] = MAX(best.by_lane[lane], score);
        }
    }
    return best;
}

/* The best tag for a word with the scores `path`, given the tag of the next word, if any. */
static inline Pos choose(const Tagger *tagger, Scores path, Pos next)
{
    if (next)
        add_scores(&path, &tagger->to[lane_of(next)]);
    /* With the lane in the low bits, one maximum finds it. */
    gint32 top = G_MININT32;
    for (gint32 lane = 0; lane < LANE_COUNT; lane++)
        top = MAX(top, path.by_lane[lane] * LANE_COUNT + lane);
    return pos_of_lane((guint32)top % LANE_COUNT);
}

/* The tag, if the word's form or its quick scores leave no doubt; so for most words. */
static inline Pos evident_tag(const Tagger *tagger, const PhraseWord *word)
{
    Pos certain = tagger->shapes.items[word->form].certain;
    if (certain)
        return certain;
    Scores scores = quick_scores(tagger, word);
    return has_clear_winner(&scores) ? choose(tagger, scores, POS_NONE) : POS_NONE;
}

/* Tags untagged words that lie between tagged ones or boundaries. */
static void tag_stretch(Tagger *tagger, PhraseWord *words, gsize count)
{
    array_reserve(&tagger->paths, count);
    Scores *paths = tagger->paths.items;
    for (gsize i = 0; i < count; i++) {
        Scores scores = full_scores(tagger, &words[i]);
        if (i > 0) {
            Scores reached = extend(tagger, &paths[i - 1]);
            add_scores(&scores, &reached);
        } else if (words[-1].pos) {
            add_scores(&scores, &tagger->from[lane_of(words[-1].pos)]);
        }
        paths[i] = scores;
    }
    for (gsize i = count; i-- > 0;)
        words[i].pos = choose(tagger, paths[i], words[i + 1].pos);
}

void tagger_tag(Tagger *tagger)
{
    TaggerPhrase *phrase = tagger->phrase;
    while (tagger->shapes.count < phrase->forms.count)
        learn_form(tagger, (WordId)tagger->shapes.count);
    gsize start = 0;
    for (gsize i = 0; i <= phrase->count; i++) {
        PhraseWord *word = &phrase->words[i];
        if (!word->pos && i < phrase->count)
            word->pos = evident_tag(tagger, word);
        if (!word->pos && i < phrase->count)
            continue;
        if (start < i)
            tag_stretch(tagger, phrase->words + start, i - start);
        start = i + 1;
    }
}
