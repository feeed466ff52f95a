/* A word-level language model of two GRU layers, and its forward pass.
 *
 *   r = sigmoid(Wr x + br + Ur h + cr)      z = sigmoid(Wz x + bz + Uz h + cz)
 *   n = tanh(Wn x + bn + r * (Un h + cn))   h' = (1 - z) * n + z * h
 */
#pragma once

#include "base/arena.h"
#include "lm/blas.h"
#include "lm/sentences.h"

enum { GRU_LAYERS = 2, GRU_MAX_WIDTH = 2048 };
enum { GATE_RESET, GATE_UPDATE, GATE_NEW, GATE_COUNT };

typedef struct {
    guint32 words;
    guint32 embedding;
    guint32 hidden;
} GruShape;

/* y = weights x + bias */
typedef struct {
    Matrix weights;
    Matrix bias; /* one row */
} Affine;

/* Weights; or gradients and their moments, which have the same shape. */
typedef struct {
    GruShape shape;
    Matrix embedding;
    Affine input[GRU_LAYERS]; /* W and b, gate after gate */
    Affine recurrent[GRU_LAYERS];
    Affine output;
    /* All of the above, one after another in `values`. */
    Matrix matrices[3 + 4 * GRU_LAYERS];
    float *values;
    gsize value_count;
} Gru;

/* The number of weights of a shape. */
guint64 gru_value_count(GruShape shape);
/* All zero. */
Gru *gru_new(GruShape shape);
void gru_free(Gru *gru);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gru, gru_free)

/* What a layer computed, with a row for each step of each stream. */
typedef struct {
    Matrix previous;  /* h */
    Matrix gates;     /* r, z, n */
    Matrix recurrent; /* U h + c */
    Matrix carried;   /* h' of the last step, a row for each stream */
} LayerTrace;

/* One thread's pass over a window of several streams of words, which the next window continues.
 * Row `step * streams + stream` belongs to that step. MARK_START resets a stream. */
typedef struct {
    const Gru *gru;
    const Blas *blas;
    int streams;
    int rows; /* of the current window */
    WordId *inputs;
    WordId *targets;
    Matrix signals[GRU_LAYERS + 1]; /* into each layer and out of the last, after dropout */
    Matrix masks[GRU_LAYERS + 1];   /* their dropout factors, set by the caller; or NULL values */
    LayerTrace layers[GRU_LAYERS];
    Matrix probabilities;
    Arena memory;
} GruPass;

/* For windows of up to `steps`. `gru` and `blas` must outlive it. */
GruPass *gru_pass_new(const Gru *gru, const Blas *blas, int streams, int steps);
/* A zeroed matrix that lives as long as the pass. */
Matrix gru_pass_matrix(GruPass *pass, int rows, int columns);
void gru_pass_free(GruPass *pass);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GruPass, gru_pass_free)

/* Reads `rows` of `inputs` and gives -log2 of the probability of each of `targets`. */
void gru_pass_forward(GruPass *pass, float *costs);
/* Multiplies a signal, or its gradient, by the dropout factors at that depth. */
void gru_pass_mask(const GruPass *pass, guint depth, Matrix signal);

/* A pass for gru_rate(). */
GruPass *gru_rating_pass_new(const Gru *gru, const Blas *blas);
/* Gives the cost of each word of a sentence, which is passed without MARK_START. */
void gru_rate(GruPass *pass, const WordId *words, gsize count, float *costs);
