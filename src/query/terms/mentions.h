/* Finds where key terms occur in a result. The terms are those of the query's --terms or, without
 * any, the entities that the reference's own file tags. */
#pragma once

#include "query/query.h"
#include "query/spot.h"

/* The name of the filter that holds the lists. */
#define KEY_TERMS "terms"

typedef enum {
    MENTION_NONE,
    MENTION_HIT,    /* in the reference, and every word is right */
    MENTION_MISSED, /* in the reference, with an error in it */
    MENTION_FALSE,  /* in the hypothesis, with an error in it */
} MentionOutcome;

/* Untranslated, "" for none, ending in NULL. */
extern const char *const mention_outcome_names[];

/* An occurrence of a term, or the part of one that lies in this utterance. One that lies within a
 * longer one does not count. */
struct Mention {
    const char *term; /* both last as long as the finder */
    const char *class;
    MentionOutcome outcome;
    gboolean continued; /* it began in an earlier utterance, where it is counted */
    PairIndex first;
    PairIndex end;
};

/* One thread uses it at a time. */
typedef struct MentionFinder MentionFinder;

/* The query need not outlive it. */
MentionFinder *mention_finder_new(const Dataset *dataset, const Query *query, GError **error);
void mention_finder_free(MentionFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MentionFinder, mention_finder_free)

/* Whether the terms come from a list, and so can be sought in a hypothesis. */
gboolean mention_finder_has_list(const MentionFinder *finder);

/* The hits, missed and false mentions of the spot's result, in order. They are valid until the
 * finder is given another result. */
const Mention *mentions_find(MentionFinder *finder, const Spot *spot, gsize *count);
/* The mention that the spot's pair counts under, or NULL. For an insertion, that is the
 * reference's mention around it, or else the false one that it is a word of. Where two mentions
 * share a word, the longer has it. */
const Mention *mention_at(MentionFinder *finder, const Spot *spot);
