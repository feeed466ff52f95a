/* What a LanguageModel is made of, for the code that trains, stores and runs one. */
#pragma once

#include "lang/model_file.h"
#include "lm/gru.h"
#include "lm/language_model.h"
#include "lm/ngram.h"
#include "lm/word_table.h"

enum { CLASS_HESITATION, CLASS_BACKCHANNEL, CLASS_COUNT };

/* Owns all its parts. It has either `ngram`, or `gru` and `blas`. */
struct LanguageModel {
    WordTable *table;
    Ngram *ngram;
    Gru *gru;
    Blas *blas;
    ModelFile *file; /* if it came from one */
    char *version;
    char *class_words[CLASS_COUNT]; /* that stand in for %hes and %bcack; or NULL */
};

/* The entries of a pack's list of hesitations or of backchannels. NULL means failure. */
GStrv language_model_class_list(const char *lang, guint word_class, GError **error);

Lexeme language_model_find(const LanguageModel *model, const char *word);

typedef struct {
    gsize words;   /* with the end of each sentence */
    gsize unknown; /* those that the model predicts as <unk> */
    double perplexity;
} Perplexity;

/* Takes all unknown words as the one word <unk>. `text` holds at least one sentence. */
Perplexity language_model_perplexity(const LanguageModel *model, const Sentences *text);
