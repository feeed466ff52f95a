#include "score/matcher.h"

#include "align/network.h"
#include "score/matcher_overlap.h"

G_STATIC_ASSERT(STEP_GAP == NO_PLACE);

struct Matcher {
    const Vocabulary *vocabulary;
    const Scoring *scoring;
    Forgiveness forgiveness;
    WordJudge judge;
    EditAligner edit;
    NetworkAligner network;
    BridgeAligner bridges;
    Steps path;
    Reordering reordering;
    Pairs rival; /* after interleaving, the alignment in order; else empty */
};

Matcher *matcher_new(const MatchOptions *options, const Vocabulary *vocabulary, GError **error)
{
    WordFacts *facts = word_facts_new(options->lang, vocabulary, error);
    if (!facts)
        return NULL;
    Matcher *matcher = g_new0(Matcher, 1);
    matcher->vocabulary = vocabulary;
    matcher->scoring = options->costs == COSTS_NIST ? &scoring_nist : &scoring_plausible;
    matcher->forgiveness = (Forgiveness){options->forgive, facts, options->costs == COSTS_NIST};
    matcher->judge = word_facts_judge(facts);
    matcher->edit.trellis.judge = matcher->judge;
    matcher->network.trellis.judge = matcher->judge;
    matcher->bridges.judge = matcher->judge;
    return matcher;
}

void matcher_free(Matcher *matcher)
{
    if (!matcher)
        return;
    word_facts_free(matcher->forgiveness.facts);
    edit_aligner_clear(&matcher->edit);
    network_aligner_clear(&matcher->network);
    bridge_aligner_clear(&matcher->bridges);
    array_free(&matcher->path);
    reordering_clear(&matcher->reordering);
    array_free(&matcher->rival);
    g_free(matcher);
}

/* The rule that forgives an error, or RULE_NONE. */
static Rule find_excuse(const Matcher *matcher, const LatticeSide *ref, const LatticeSide *hyp,
                        Pair pair)
{
    const Forgiveness *forgiveness = &matcher->forgiveness;
    if (pair.op == 'D')
        return side_omission_rule(ref, pair.ref, forgiveness);
    if (pair.op == 'I')
        return side_omission_rule(hyp, pair.hyp, forgiveness);
    WordId said = ref->sequence.words[pair.ref];
    WordId heard = hyp->sequence.words[pair.hyp];
    gboolean completed = (side_has_fragment(ref, pair.ref, forgiveness) ||
                          side_has_fragment(hyp, pair.hyp, forgiveness)) &&
                         matcher->judge.completes(matcher->judge.context, said, heard);
    return completed ? RULE_FRAGMENT : RULE_NONE;
}

/* Replaces `pairs` with the matcher's path. */
static void label_path(const Matcher *matcher, const LatticeSide *ref, const LatticeSide *hyp,
                       Pairs *pairs)
{
    pairs->count = 0;
    array_reserve(pairs, matcher->path.count);
    pairs->count = matcher->path.count;
    for (gsize i = 0; i < matcher->path.count; i++) {
        Step step = matcher->path.items[i];
        Pair pair = {step.ref, step.hyp, .op = step.ref == STEP_GAP ? 'I' : 'D'};
        if (step.ref != STEP_GAP && step.hyp != STEP_GAP)
            pair.op = ref->sequence.words[step.ref] == hyp->sequence.words[step.hyp] ? 'C' : 'S';
        if (matcher->forgiveness.flags && pair.op != 'C') {
            pair.rule = find_excuse(matcher, ref, hyp, pair);
            if (pair.rule)
                pair.op = 'C';
        }
        pairs->items[i] = pair;
    }
}

static gboolean align_sides(Matcher *matcher, const LatticeSide *ref, const LatticeSide *hyp,
                            EditGoal goal, Pairs *pairs, GError **error)
{
    const Forgiveness *forgiveness = &matcher->forgiveness;
    if (matcher->scoring == &scoring_nist || !side_is_plain(ref, forgiveness) ||
        !side_is_plain(hyp, forgiveness)) {
        side_to_lattice(ref, forgiveness, &matcher->network.trellis.ref);
        side_to_lattice(hyp, forgiveness, &matcher->network.trellis.hyp);
        network_align(&matcher->network, &matcher->edit, matcher->scoring, &matcher->path);
    } else if (!edit_align(&matcher->edit, ref->sequence, hyp->sequence, goal, &matcher->path)) {
        return fail(error, _("The texts repeat themselves so much that there are too many equally "
                             "good alignments to compare. Split them into shorter utterances."));
    }
    label_path(matcher, ref, hyp, pairs);
    return TRUE;
}

/* The cost by scoring_plausible, whatever the matcher's own: interleaving must add no error. */
static Cost rank_pairs(const Matcher *matcher, const LatticeSide *ref, const LatticeSide *hyp,
                       const Pairs *pairs)
{
    Cost cost = 0;
    for (gsize i = 0; i < pairs->count; i++) {
        Pair pair = pairs->items[i];
        if (pair.op != 'C')
            cost += scoring_plausible.substitution;
        else if (pair.ref != NO_PLACE)
            cost += scoring_plausible.match;
        if (pair.op == 'S')
            cost += matcher->judge.unlikeness(matcher->judge.context, ref->sequence.words[pair.ref],
                                              hyp->sequence.words[pair.hyp]);
    }
    return cost;
}

/* Replaces `pairs` if another order of the overlapping turns does better. */
static void interleave(Matcher *matcher, const MatchInput *input, const LatticeSide *ref,
                       const LatticeSide *hyp, Pairs *pairs)
{
    Reordering *reordering = &matcher->reordering;
    if (!reordering_find(reordering, input, ref, &matcher->forgiveness, pairs))
        return;
    LatticeSide moved = {{reordering->words.items, reordering->words.count},
                         reordering->origins.items,
                         ref->has_brackets};
    Pairs better = matcher->rival;
    if (!align_sides(matcher, &moved, hyp, MOST_PLAUSIBLE, &better, NULL) ||
        rank_pairs(matcher, &moved, hyp, &better) >= rank_pairs(matcher, ref, hyp, pairs)) {
        better.count = 0;
        matcher->rival = better;
        return;
    }
    for (gsize i = 0; i < better.count; i++)
        if (better.items[i].ref != NO_PLACE)
            better.items[i].ref = reordering->places.items[better.items[i].ref];
    matcher->rival = *pairs;
    *pairs = better;
}

static LatticeSide whole_side(const Wording *wording)
{
    return (LatticeSide){{wording->words.items, wording->words.count},
                         wording->origins.items,
                         wording->has_brackets};
}

gboolean matcher_align(Matcher *matcher, const MatchInput *input, Pairs *pairs, GError **error)
{
    gsize longest = MAX(input->ref->words.count, input->hyp->words.count);
    if (longest > MAX_ALIGNED_WORDS)
        return fail(error,
                    _("A passage of %zu words is too long to align in one piece; the limit is %d. "
                      "Split it into recordings or utterances."),
                    longest, MAX_ALIGNED_WORDS);
    matcher->rival.count = 0;
    matcher->edit.id_count = vocabulary_count(matcher->vocabulary);
    LatticeSide ref = whole_side(input->ref);
    LatticeSide hyp = whole_side(input->hyp);
    /* The search for an order starts from the alignment, so that must not vary. */
    gboolean overlaps = turns_overlap(input->turns, input->turn_count);
    EditGoal goal = input->counts_only && !overlaps ? MOST_CORRECT : MOST_PLAUSIBLE;
    if (!align_sides(matcher, &ref, &hyp, goal, pairs, error))
        return FALSE;
    if (overlaps)
        interleave(matcher, input, &ref, &hyp, pairs);
    return TRUE;
}

Pairs *matcher_in_order(Matcher *matcher)
{
    return matcher->rival.count > 0 ? &matcher->rival : NULL;
}

void matcher_bridge(Matcher *matcher, const BridgeInput *input, Pairs *pairs, Crossings *taken)
{
    LatticeSide ref = {.sequence = input->ref};
    LatticeSide hyp = {.sequence = input->hyp};
    side_to_lattice(&ref, &matcher->forgiveness, &matcher->bridges.ref);
    side_to_lattice(&hyp, &matcher->forgiveness, &matcher->bridges.hyp);
    bridges_align(&matcher->bridges, matcher->scoring, input->bridges, input->bridge_count,
                  &matcher->path, taken);
    label_path(matcher, &ref, &hyp, pairs);
    for (gsize i = 0; i < taken->count; i++) {
        Pair *crossing = pairs->items + taken->items[i].first;
        for (guint32 k = 0; k < taken->items[i].count; k++)
            crossing[k] = (Pair){crossing[k].ref, crossing[k].hyp, 'C', RULE_NONE, k > 0};
    }
}
