/* The tiers of an annotation file, of which only some hold speech. */
#pragma once

#include "read/reader.h"

enum { MOST_TIERS = 256 };

typedef struct {
    double start;
    double end;
    Span text;
    guint line;
} TierInterval;

typedef struct Tier {
    const char *name;
    const char *participant; /* these three may be NULL */
    const char *type;
    const char *language;
    const struct Tier *parent; /* the tier that it annotates; or NULL */
    gboolean coded;            /* its labels come from a fixed list, or mark points in time */
    ARRAY_OF(TierInterval) intervals;
} Tier;

typedef struct {
    Tier items[MOST_TIERS];
    guint count;
} Tiers;

void tiers_free(Tiers *tiers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tiers, tiers_free)

/* Adds a tier; NULL past the limit. */
Tier *tiers_add(Tiers *tiers, Reader *reader, Span name, guint line, GError **error);
/* Adds an interval, unless its label is empty or stands for silence. */
void tier_add_interval(Reader *reader, Tier *tier, TierInterval interval);

/* Makes segments of the tiers that --tier names, or else of those that hold speech. */
gboolean tiers_read(Reader *reader, Tiers *tiers, GError **error);

/* Whether one of the patterns of --tier matches `name`, which may be NULL. */
gboolean tier_is_named(const ReadOptions *options, const char *name);
