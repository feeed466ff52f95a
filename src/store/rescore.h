/* Scores into a database, within its transaction: new transcripts, or the stored ones again. */
#pragma once

#include "score/workload.h"
#include "store/roster.h"

/* Scores a workload that was prepared with PART_ALL and PART_INPUT. `uneven` is as for
 * corpus_writer_finish(). */
gboolean store_score(const Database *database, Workload *workload, WriteMode mode, guint32 *uneven,
                     GError **error);

typedef struct {
    const char *corpus;
    /* Names and values as scoring_options_set() takes them, in which a name may repeat. An option
     * that is not among them stays as the corpus has it. */
    const char *const *changes;
    guint threads;
    GPtrArray *notes; /* gains translated sentences for the user */
} RescoreRequest;

/* Scores a corpus again from its stored text, by today's rules. Utterances keep their ids. */
gboolean store_rescore(Database *database, const RescoreRequest *request, GError **error);
