#include "lm/train/gru_gradient.h"

#include <string.h>

static void add_values(float *sum, const float *more, gsize count)
{
    for (gsize i = 0; i < count; i++)
        sum[i] += more[i];
}

/* Adds the gradient of an affine map that read `input` and whose output has the gradient `back`. */
static void blame_affine(const GruPass *pass, const Affine *gradient, Matrix input, Matrix back)
{
    blas_add_product(pass->blas, PRODUCT_AT_B, matrix_rows(back, 0, pass->rows),
                     matrix_rows(input, 0, pass->rows), gradient->weights);
    for (int row = 0; row < pass->rows; row++)
        add_values(gradient->bias.values, matrix_row(back, row), back.columns);
}

/* Passes `back` through the map that read the signal at `depth`, and replaces that signal with
 * its gradient. */
static void pass_back(const GruPass *pass, const Affine *affine, const Affine *gradient,
                      guint depth, Matrix back)
{
    Matrix signal = matrix_rows(pass->signals[depth], 0, pass->rows);
    blame_affine(pass, gradient, signal, back);
    memset(signal.values, 0, matrix_size(signal) * sizeof(float));
    blas_add_product(pass->blas, PRODUCT_AB, matrix_rows(back, 0, pass->rows), affine->weights,
                     signal);
    gru_pass_mask(pass, depth, signal);
}

/* Replaces the row's gates and recurrent sums with the gradients of W x + b and U h + c. Turns
 * `back` from the gradient of h' into that of h, less the part that goes through U. */
static void unstep_cell(const LayerTrace *trace, int row, float *back)
{
    gsize hidden = trace->previous.columns;
    const float *previous = matrix_row(trace->previous, row);
    float *gates = matrix_row(trace->gates, row);
    float *recurrent = matrix_row(trace->recurrent, row);

    for (gsize i = 0; i < hidden; i++) {
        gsize r = GATE_RESET * hidden + i;
        gsize z = GATE_UPDATE * hidden + i;
        gsize n = GATE_NEW * hidden + i;
        float reset = gates[r];
        float update = gates[z];
        float fresh = gates[n];

        gates[n] = back[i] * (1 - update) * (1 - fresh * fresh);
        gates[z] = recurrent[z] = back[i] * (previous[i] - fresh) * update * (1 - update);
        gates[r] = recurrent[r] = gates[n] * recurrent[n] * reset * (1 - reset);
        recurrent[n] = gates[n] * reset;
        back[i] *= update;
    }
}

static void unrun_layer(const GruPass *pass, guint layer, Gru *gradient)
{
    const LayerTrace *trace = &pass->layers[layer];
    Matrix back = pass->signals[layer + 1];

    for (int first = pass->rows - pass->streams; first >= 0; first -= pass->streams) {
        int end = first + pass->streams;
        for (int row = first; row < end; row++)
            unstep_cell(trace, row, matrix_row(back, row));
        if (first == 0)
            break;
        blas_add_product(
            pass->blas, PRODUCT_AB, matrix_rows(trace->recurrent, first, pass->streams),
            pass->gru->recurrent[layer].weights, matrix_rows(back, first, pass->streams));
        for (int row = first; row < end; row++)
            if (pass->inputs[row] != MARK_START)
                add_values(matrix_row(back, row - pass->streams), matrix_row(back, row),
                           back.columns);
    }
    blame_affine(pass, &gradient->recurrent[layer], trace->previous, trace->recurrent);
    pass_back(pass, &pass->gru->input[layer], &gradient->input[layer], layer, trace->gates);
}

void gru_add_gradient(GruPass *pass, Gru *gradient)
{
    for (int row = 0; row < pass->rows; row++)
        matrix_row(pass->probabilities, row)[pass->targets[row]] -= 1;
    pass_back(pass, &pass->gru->output, &gradient->output, GRU_LAYERS, pass->probabilities);

    for (guint layer = GRU_LAYERS; layer-- > 0;)
        unrun_layer(pass, layer, gradient);
    for (int row = 0; row < pass->rows; row++)
        add_values(matrix_row(gradient->embedding, pass->inputs[row]),
                   matrix_row(pass->signals[0], row), gradient->embedding.columns);
}
