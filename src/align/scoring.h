/* What each step of an alignment costs. */
#pragma once

#include "align/lattice.h"

/* The most words on one side. With more, a path's cost could overflow. */
#define MAX_ALIGNED_WORDS 1000000

typedef gint64 Cost;
#define COST_UNREACHED (G_GINT64_CONSTANT(3) << 61)

/* What only the caller knows about words. */
typedef struct {
    /* From 0 to 127: how implausible it is that one was heard as the other. */
    guint (*unlikeness)(void *context, WordId ref, WordId hyp);
    /* Whether two different words match, one of them being a fragment. */
    gboolean (*completes)(void *context, WordId ref, WordId hyp);
    /* A rough guide to unlikeness: likely pairs agree in the lowest bit, in the others, or both. */
    guint32 (*look)(void *context, WordId word);
    void *context;
} WordJudge;

typedef struct {
    Cost match;
    Cost forgiven_match;
    Cost substitution;
    Cost deletion[NODE_KINDS];
    Cost insertion[NODE_KINDS];
    gboolean adds_unlikeness; /* to each substitution */
} Scoring;

/* The fewest errors, then the most correct words. */
extern const Scoring scoring_edit;
/* And then the most plausible pairs and the least forgiveness. */
extern const Scoring scoring_plausible;
/* sclite's weights. */
extern const Scoring scoring_nist;

/* The cost of pairing two nodes that have words. */
static inline Cost scoring_pair(const Scoring *scoring, const WordJudge *judge, const Node *ref,
                                const Node *hyp)
{
    if (ref->word == hyp->word)
        return scoring->match;
    if ((ref->fragment | hyp->fragment) && judge->completes(judge->context, ref->word, hyp->word))
        return scoring->forgiven_match;
    if (scoring->adds_unlikeness)
        return scoring->substitution + judge->unlikeness(judge->context, ref->word, hyp->word);
    return scoring->substitution;
}
