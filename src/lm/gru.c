#include "lm/gru.h"

#include "lm/activation.h"

#include <string.h>

enum { RATING_STEPS = 64 };

guint64 gru_value_count(GruShape shape)
{
    guint64 hidden = shape.hidden;
    guint64 layer_inputs = shape.embedding + (GRU_LAYERS - 1) * hidden;
    return shape.words * (shape.embedding + hidden + 1) +
           GATE_COUNT * hidden * (layer_inputs + GRU_LAYERS * (hidden + 2));
}

/* Gives out the next of the network's matrices. */
static Matrix carve(Gru *gru, guint *carved, guint32 rows, guint32 columns)
{
    Matrix matrix = {gru->values + gru->value_count, (int)rows, (int)columns};
    gru->value_count += matrix_size(matrix);
    return gru->matrices[(*carved)++] = matrix;
}

static Affine carve_affine(Gru *gru, guint *carved, guint32 outputs, guint32 inputs)
{
    Matrix weights = carve(gru, carved, outputs, inputs);
    return (Affine){weights, carve(gru, carved, 1, outputs)};
}

Gru *gru_new(GruShape shape)
{
    Gru *gru = g_new0(Gru, 1);
    guint carved = 0;
    gru->shape = shape;
    gru->values = g_new0(float, gru_value_count(shape));
    gru->embedding = carve(gru, &carved, shape.words, shape.embedding);
    for (guint layer = 0; layer < GRU_LAYERS; layer++) {
        guint32 gates = GATE_COUNT * shape.hidden;
        gru->input[layer] =
            carve_affine(gru, &carved, gates, layer == 0 ? shape.embedding : shape.hidden);
        gru->recurrent[layer] = carve_affine(gru, &carved, gates, shape.hidden);
    }
    gru->output = carve_affine(gru, &carved, shape.words, shape.hidden);
    return gru;
}

void gru_free(Gru *gru)
{
    g_free(gru->values);
    g_free(gru);
}

Matrix gru_pass_matrix(GruPass *pass, int rows, int columns)
{
    gsize size = sizeof(float) * rows * columns;
    return (Matrix){memset(arena_alloc(&pass->memory, size), 0, size), rows, columns};
}

GruPass *gru_pass_new(const Gru *gru, const Blas *blas, int streams, int steps)
{
    GruPass *pass = g_new(GruPass, 1);
    int rows = streams * steps;
    int hidden = (int)gru->shape.hidden;

    *pass = (GruPass){.gru = gru, .blas = blas, .streams = streams, .rows = rows};
    pass->inputs = arena_alloc(&pass->memory, rows * sizeof(WordId));
    pass->targets = arena_alloc(&pass->memory, rows * sizeof(WordId));
    pass->signals[0] = gru_pass_matrix(pass, rows, gru->embedding.columns);
    for (guint layer = 0; layer < GRU_LAYERS; layer++) {
        pass->signals[layer + 1] = gru_pass_matrix(pass, rows, hidden);
        pass->layers[layer] = (LayerTrace){
            .previous = gru_pass_matrix(pass, rows, hidden),
            .gates = gru_pass_matrix(pass, rows, GATE_COUNT * hidden),
            .recurrent = gru_pass_matrix(pass, rows, GATE_COUNT * hidden),
            .carried = gru_pass_matrix(pass, streams, hidden),
        };
    }
    pass->probabilities = gru_pass_matrix(pass, rows, (int)gru->shape.words);
    return pass;
}

void gru_pass_free(GruPass *pass)
{
    arena_clear(&pass->memory);
    g_free(pass);
}

void gru_pass_mask(const GruPass *pass, guint depth, Matrix signal)
{
    const float *factors = pass->masks[depth].values;
    for (gsize i = 0; factors && i < (gsize)pass->rows * signal.columns; i++)
        signal.values[i] *= factors[i];
}

static void copy_row(Matrix to, gsize to_row, Matrix from, gsize from_row)
{
    memcpy(matrix_row(to, to_row), matrix_row(from, from_row), to.columns * sizeof(float));
}

/* Maps `count` rows from `first` on. */
static void apply(const GruPass *pass, const Affine *affine, Matrix from, Matrix to, int first,
                  int count)
{
    for (int row = first; row < first + count; row++)
        copy_row(to, row, affine->bias, 0);
    blas_add_product(pass->blas, PRODUCT_A_BT, matrix_rows(from, first, count), affine->weights,
                     matrix_rows(to, first, count));
}

/* Turns the row's W x + b into its gates, and `state` from h into h'. */
static void step_cell(const LayerTrace *trace, int row, float *state)
{
    gsize hidden = trace->previous.columns;
    float *gates = matrix_row(trace->gates, row);
    const float *recurrent = matrix_row(trace->recurrent, row);
    const float *reset = gates + GATE_RESET * hidden;
    const float *update = gates + GATE_UPDATE * hidden;
    float *fresh = gates + GATE_NEW * hidden;

    for (gsize i = 0; i < GATE_NEW * hidden; i++)
        gates[i] += recurrent[i];
    activation_sigmoid(gates, GATE_NEW * hidden);
    for (gsize i = 0; i < hidden; i++)
        fresh[i] += reset[i] * recurrent[GATE_NEW * hidden + i];
    activation_tanh(fresh, hidden);
    for (gsize i = 0; i < hidden; i++)
        state[i] = fresh[i] + update[i] * (state[i] - fresh[i]);
}

static void run_layer(GruPass *pass, guint layer)
{
    const LayerTrace *trace = &pass->layers[layer];
    apply(pass, &pass->gru->input[layer], pass->signals[layer], trace->gates, 0, pass->rows);

    for (int first = 0; first < pass->rows; first += pass->streams) {
        for (int stream = 0; stream < pass->streams; stream++) {
            if (pass->inputs[first + stream] == MARK_START)
                memset(matrix_row(trace->carried, stream), 0,
                       trace->carried.columns * sizeof(float));
            copy_row(trace->previous, first + stream, trace->carried, stream);
        }
        apply(pass, &pass->gru->recurrent[layer], trace->previous, trace->recurrent, first,
              pass->streams);
        for (int stream = 0; stream < pass->streams; stream++) {
            step_cell(trace, first + stream, matrix_row(trace->carried, stream));
            copy_row(pass->signals[layer + 1], first + stream, trace->carried, stream);
        }
    }
    gru_pass_mask(pass, layer + 1, pass->signals[layer + 1]);
}

void gru_pass_forward(GruPass *pass, float *costs)
{
    for (int row = 0; row < pass->rows; row++)
        copy_row(pass->signals[0], row, pass->gru->embedding, pass->inputs[row]);
    gru_pass_mask(pass, 0, pass->signals[0]);
    for (guint layer = 0; layer < GRU_LAYERS; layer++)
        run_layer(pass, layer);

    apply(pass, &pass->gru->output, pass->signals[GRU_LAYERS], pass->probabilities, 0, pass->rows);
    for (int row = 0; row < pass->rows; row++)
        costs[row] = activation_softmax(matrix_row(pass->probabilities, row),
                                        pass->probabilities.columns, pass->targets[row]);
}

GruPass *gru_rating_pass_new(const Gru *gru, const Blas *blas)
{
    return gru_pass_new(gru, blas, 1, RATING_STEPS);
}

void gru_rate(GruPass *pass, const WordId *words, gsize count, float *costs)
{
    for (gsize first = 0; first < count; first += RATING_STEPS) {
        pass->rows = (int)MIN(RATING_STEPS, count - first);
        for (int row = 0; row < pass->rows; row++) {
            gsize at = first + row;
            pass->inputs[row] = at == 0 ? MARK_START : words[at - 1];
            pass->targets[row] = words[at];
        }
        gru_pass_forward(pass, costs + first);
    }
}
