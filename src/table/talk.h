/* The table whose rows are lines of talk. Its writers need more than its cells, to stack words and
 * to time them. */
#pragma once

#include "table/table.h"

typedef struct {
    Place place;
    guint32 excerpt; /* from 1; a new one begins wherever turns are left out */
    guint32 number;  /* from 1 in each excerpt */
    gboolean is_hit; /* it was asked for, and is not just context */
} TalkLine;

typedef struct {
    const Dataset *dataset;
    ARRAY_OF(TalkLine) lines;
    ARRAY_OF(const System *)
    systems;             /* in the dataset's order; those with one name share a column */
    gboolean as_written; /* excerpts show the texts, not the aligned words */
    char *audio;         /* a folder in the place of the corpora's own; or NULL */
} Talk;

/* Takes what `talk` holds. */
Table *talk_table_new(const char *name, Talk talk);
/* NULL for any other table. */
const Talk *table_talk(const Table *table);
const TalkLine *talk_line(const Table *table, guint row);
/* The System pointers of a corpus whose columns are shown, in their order. */
GPtrArray *talk_shown_systems(const Table *table, const Corpus *corpus);

static inline const Utterance *talk_line_utterance(const TalkLine *line)
{
    return spot_at(line->place).utterance;
}
