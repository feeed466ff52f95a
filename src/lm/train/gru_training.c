#include "lm/train/gru_training.h"

#include "lm/train/gru_gradient.h"

#include <math.h>

enum { STREAMS = 32, STEPS = 16, WINDOW = STREAMS * STEPS, WARM_UP_UPDATES = 50, SEED = 1 };

#define PEAK_RATE 0.004
#define WEIGHT_DECAY 0.15F
#define MEAN_MEMORY 0.9F
#define SQUARE_MEMORY 0.995F
/* Gradients are sums over a window, so this is far above Adam's usual epsilon. */
#define SMALLEST_DEVIATION 1e-4F

typedef struct {
    const GruOptions *options;
    Gru *gru;
    Gru *gradient;
    Gru *mean; /* Adam's moments */
    Gru *square;
    GruPass *pass;
    GRand *random;
    ARRAY_OF(const WordId *) sentences;
    WordIds stream; /* this epoch's order of the text, without MARK_START */
    guint64 updates;
    guint64 planned_updates;
} GruTraining;

static void fill_at_random(Matrix matrix, double range, GRand *random)
{
    for (gsize i = 0; i < matrix_size(matrix); i++)
        matrix.values[i] = (float)g_rand_double_range(random, -range, range);
}

/* The output starts as the unigram distribution. */
static void start_weights(Gru *gru, const WordIds *text, GRand *random)
{
    double range = 1 / sqrt(gru->shape.hidden);
    fill_at_random(gru->embedding, 0.1, random);
    for (guint layer = 0; layer < GRU_LAYERS; layer++) {
        fill_at_random(gru->input[layer].weights, range, random);
        fill_at_random(gru->recurrent[layer].weights, range, random);
    }
    fill_at_random(gru->output.weights, range, random);

    g_autofree gsize *counts = g_new0(gsize, gru->shape.words);
    for (gsize i = 0; i < text->count; i++)
        counts[text->items[i]] += text->items[i] != MARK_START;
    for (WordId word = 0; word < gru->shape.words; word++)
        gru->output.bias.values[word] =
            (float)log(((double)counts[word] + 0.1) * gru->shape.words / (double)text->count);
}

static void shuffle_text(GruTraining *training)
{
    const WordId **sentences = training->sentences.items;
    training->stream.count = 0;
    for (gsize left = training->sentences.count; left > 0; left--) {
        gint32 chosen = g_rand_int_range(training->random, 0, (gint32)left);
        const WordId *sentence = sentences[chosen];
        sentences[chosen] = sentences[left - 1];
        sentences[left - 1] = sentence;
        while (*sentence++ != MARK_END)
            array_push(&training->stream, *sentence);
    }
}

/* The streams start evenly spaced on the text, taken as a ring. */
static void fill_window(GruTraining *training, gsize window)
{
    gsize count = training->stream.count;
    for (gsize row = 0; row < WINDOW; row++) {
        gsize at = row % STREAMS * count / STREAMS + window * STEPS + row / STREAMS;
        WordId before = training->stream.items[(at + count - 1) % count];
        training->pass->inputs[row] = before == MARK_END ? MARK_START : before;
        training->pass->targets[row] = training->stream.items[at % count];
    }
}

/* Each random byte decides one value. */
static void draw_mask(Matrix mask, double dropout, GRand *random)
{
    guint dropped = (guint)(dropout * 256);
    float factor = 256.0F / (float)(256 - dropped);
    guint32 bits = 0;
    for (gsize i = 0; i < matrix_size(mask); i++) {
        bits = i % 4 == 0 ? g_rand_int(random) : bits >> 8;
        mask.values[i] = (float)((bits & 255) >= dropped) * factor;
    }
}

/* Moves the weights and clears the gradient. The rate rises briefly, then falls to zero. */
static void update_weights(GruTraining *training)
{
    double done = (double)training->updates++;
    float rate = (float)(PEAK_RATE * MIN(1, (done + 1) / WARM_UP_UPDATES) *
                         (1 - done / (double)training->planned_updates));
    float step =
        rate * (float)(sqrt(1 - pow(SQUARE_MEMORY, done + 1)) / (1 - pow(MEAN_MEMORY, done + 1)));
    float *weights = training->gru->values;
    float *gradient = training->gradient->values;
    float *mean = training->mean->values;
    float *square = training->square->values;

    for (gsize i = 0; i < training->gru->value_count; i++) {
        /* The embeddings of words outside this window stay as they are. */
        if (gradient[i] == 0)
            continue;
        float slope = gradient[i];
        mean[i] += (1 - MEAN_MEMORY) * (slope - mean[i]);
        square[i] += (1 - SQUARE_MEMORY) * (slope * slope - square[i]);
        weights[i] -= step * mean[i] / (sqrtf(square[i]) + SMALLEST_DEVIATION) +
                      rate * WEIGHT_DECAY * weights[i];
        gradient[i] = 0;
    }
}

/* Returns the perplexity. */
static double run_epoch(GruTraining *training, gsize windows)
{
    double bits = 0;
    shuffle_text(training);
    for (gsize window = 0; window < windows; window++) {
        float costs[WINDOW];
        fill_window(training, window);
        for (guint depth = 0; depth <= GRU_LAYERS; depth++)
            draw_mask(training->pass->masks[depth], training->options->dropout, training->random);
        gru_pass_forward(training->pass, costs);
        gru_add_gradient(training->pass, training->gradient);
        update_weights(training);
        for (gsize row = 0; row < WINDOW; row++)
            bits += costs[row];
    }
    return exp2(bits / (double)(windows * WINDOW));
}

Gru *gru_train(const WordIds *text, guint32 word_count, const GruOptions *options, const Blas *blas)
{
    GruShape shape = {word_count, options->embedding, options->hidden};
    Gru *gru = gru_new(shape);
    g_autoptr(Gru) gradient = gru_new(shape);
    g_autoptr(Gru) mean = gru_new(shape);
    g_autoptr(Gru) square = gru_new(shape);
    g_autoptr(GruPass) pass = gru_pass_new(gru, blas, STREAMS, STEPS);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    GruTraining training = {.options = options,
                            .gru = gru,
                            .gradient = gradient,
                            .mean = mean,
                            .square = square,
                            .pass = pass,
                            .random = random};

    start_weights(gru, text, random);
    for (guint depth = 0; depth <= GRU_LAYERS; depth++)
        pass->masks[depth] = gru_pass_matrix(pass, WINDOW, pass->signals[depth].columns);
    for (gsize at = 0; at < text->count; at += sentence_length(text->items + at))
        array_push(&training.sentences, text->items + at);

    gsize windows = (text->count - training.sentences.count + WINDOW - 1) / WINDOW;
    training.planned_updates = windows * options->epochs;
    for (guint epoch = 1; epoch <= options->epochs; epoch++) {
        double perplexity = run_epoch(&training, windows);
        if (options->report)
            options->report(epoch, perplexity);
    }
    array_free(&training.sentences);
    array_free(&training.stream);
    return gru;
}
