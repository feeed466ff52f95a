/* One recording's lines of talk as tiers of timed annotations, for ELAN and Praat. */
#pragma once

#include "export/writer.h"

typedef struct {
    gint64 start; /* milliseconds */
    gint64 end;
    const char *text;
    guint32 turn; /* the number of the annotation that it belongs to on the speaker's tier */
} TimelineAnnotation;

typedef enum { TIER_OF_SPEAKER, TIER_OF_OUTPUT, TIER_OF_ERRORS } TimelineTierKind;

/* Its annotations are in order, last at least a millisecond, and do not overlap. */
typedef struct {
    TimelineTierKind kind;
    const char *name; /* distinct */
    const char *speaker;
    guint parent; /* the speaker's tier, which comes before its others */
    ARRAY_OF(TimelineAnnotation) annotations;
} TimelineTier;

typedef struct {
    ARRAY_OF(TimelineTier) tiers;
    gint64 end;
    GStringChunk *texts;
} Timeline;

/* Fails unless the table is `transcript`, of one recording, with times. All texts are printable. */
Timeline *timeline_new(const Table *table, Task *task, GError **error);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

TableWriter write_eaf, write_textgrid;
