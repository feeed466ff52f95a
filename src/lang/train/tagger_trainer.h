/* Trains a tagger from treebanks, and measures one against them. */
#pragma once

#include "lang/labeller.h"

typedef struct {
    const char *lang;             /* whose word lists to use; or NULL */
    const char *const *treebanks; /* paths, ending in NULL */
    const char *const *extras;    /* likewise, or NULL: treebanks whose conventions give way */
    const char *model_path;
    const char *common_path; /* where to list the commonest words; or NULL */
} TaggerTraining;

/* The same input always gives the same file. */
gboolean tagger_train(const TaggerTraining *training, GError **error);

typedef struct {
    gsize words;
    gsize correct;
} TaggerScore;

/* Labels the tagged words of a treebank and counts those that get its tag. */
gboolean tagger_evaluate(const Grammar *grammar, const char *lang, const char *path,
                         TaggerScore *score, GError **error);
