/* What `train ngram` and `train gru` share: reading text, writing the model and testing it. */
#pragma once

#include "lm/model.h"

typedef struct {
    const char *summary;         /* translated */
    const GOptionEntry *entries; /* the trainer's own options */
    int min_count;               /* the default */
    gboolean writes_arpa;
    /* Checks those options before any work. */
    gboolean (*check)(void *settings, GError **error);
    /* Completes a model that has its word table, from the text in that word table's symbols. */
    gboolean (*train)(void *settings, LanguageModel *model, const WordIds *text, GError **error);
    void *settings;
} LanguageModelTrainer;

gboolean train_language_model(const LanguageModelTrainer *trainer, GStrv *arguments,
                              GError **error);

/* A value of `option` outside the range is ERROR_USAGE. */
gboolean train_check_range(const char *option, double value, double least, double most,
                           GError **error);
