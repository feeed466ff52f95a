/* Trains the model that finds the words which a speaker takes back. */
#pragma once

#include "base/error.h"

typedef struct SelfRepairTrainer SelfRepairTrainer;

SelfRepairTrainer *self_repair_trainer_new(void);
void self_repair_trainer_free(SelfRepairTrainer *trainer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SelfRepairTrainer, self_repair_trainer_free)

/* Adds the sentences of a file in a language that has a tagger. The file has a word on each line
 * and an empty line after each sentence. A tab and `reparandum` follow a word that is taken back.
 */
gboolean self_repair_trainer_read(SelfRepairTrainer *trainer, const char *lang, const char *path,
                                  GError **error);
/* Learns from all that was read. */
gboolean self_repair_trainer_write(SelfRepairTrainer *trainer, const char *path, GError **error);
