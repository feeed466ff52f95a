/* Learns the weights of a linear-chain conditional random field by AdaGrad. Only exactly rounded
 * arithmetic is used, so every processor learns the same weights. */
#pragma once

#include "lang/features.h"
#include "lang/tagger_model.h"

typedef struct Crf Crf;

Crf *crf_new(void);
void crf_free(Crf *crf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Crf, crf_free)

/* Adds the next word of a sentence with its right tag. A word without `features` is context: its
 * tag is given, not learnt. The last `private_count` features are left out of the model. */
void crf_add_word(Crf *crf, Pos pos, const TaggerFeatures *features, guint private_count);
/* Learns from the words added since the last call. */
void crf_learn(Crf *crf);

/* Makes later steps smaller, so that the weights settle. */
void crf_slow_down(Crf *crf);

/* Sets the weights aside and starts from nothing. What one run learns from the order of its
 * sentences is noise, which the mean of several runs has less of. */
void crf_end_run(Crf *crf);

/* Writes the mean of the ended runs, with `lexicon` and as many of the weightiest features as fit.
 */
gboolean crf_write(const Crf *crf, Lexicon lexicon, const char *path, GError **error);
