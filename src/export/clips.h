/* Writes the sound of a table's rows as WAV files. */
#pragma once

#include "table/table.h"

typedef struct {
    const Dataset *dataset;
    const Table *table;
    const char *audio; /* the recordings' folder; NULL for each corpus's own */
    Task *task;
} ClipRequest;

/* Fails unless `folder` is new or empty, so that no clip replaces or joins an older one. */
gboolean clips_check_folder(const char *folder, GError **error);

/* Writes a clip for each row, and clips.tsv, which is the table with each row's file. A row without
 * sound gets its reason there; it is a failure only if no row has any. Gives a translated sentence
 * on what was written. */
char *clips_write(const ClipRequest *request, const char *folder, GError **error);
