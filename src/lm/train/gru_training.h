/* Fits a GRU by Adam, with dropout and truncated back-propagation through time. */
#pragma once

#include "lm/gru.h"

typedef struct {
    guint32 embedding;
    guint32 hidden;
    guint epochs;
    double dropout;
    /* Optional. Hears the perplexity on the training text, under dropout, after each epoch. */
    void (*report)(guint epoch, double perplexity);
} GruOptions;

/* `text` holds at least one sentence, with its marks, in ids below `word_count`. The same
 * arguments give the same weights wherever the CBLAS picks the same kernels. */
Gru *gru_train(const WordIds *text, guint32 word_count, const GruOptions *options,
               const Blas *blas);
