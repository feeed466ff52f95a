/* Finds the utterance that a cell of a user's table names. */
#pragma once

#include "corpus/dataset.h"

/* Names of columns, as sheet_column() takes them. */
#define UTTERANCE_COLUMNS                                                                          \
    "utterance utterance_id utt_id utt uttid segment_id file file_name audio_filepath audio id"

#define NO_UTTERANCE G_MAXUINT32
#define MANY_UTTERANCES (G_MAXUINT32 - 1)

/* An utterance goes by its id, by RECORDING/ID, or by its recording if it is alone there. Case, an
 * audio file's extension and zeros before a number do not count. */
typedef struct UtteranceNames UtteranceNames;

UtteranceNames *utterance_names_new(void);
UtteranceNames *utterance_names_of_corpus(const Dataset *dataset, const Corpus *corpus);
void utterance_names_add(UtteranceNames *names, const char *recording, const char *id,
                         guint32 utterance);
/* The utterance, NO_UTTERANCE, or MANY_UTTERANCES if the name does not settle it. `recording` may
 * be "". */
guint32 utterance_names_find(const UtteranceNames *names, const char *recording, const char *name);
void utterance_names_free(UtteranceNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UtteranceNames, utterance_names_free)

/* Fails at that line, saying how to name one of MANY_UTTERANCES. */
gboolean fail_many_utterances(GError **error, const char *path, guint line, const char *name);
/* Fails, saying that the file names no utterance that exists. */
gboolean fail_no_utterance(GError **error, const char *path);
