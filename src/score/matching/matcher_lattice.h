/* Turns one side of a passage into a lattice. */
#pragma once

#include "score/matching/matcher.h"
#include "score/matching/matcher_words.h"

typedef struct {
    Sequence sequence;
    const Origin *origins; /* in step with the words; or NULL */
    gboolean has_brackets;
} LatticeSide;

typedef struct {
    ForgiveFlags flags;
    WordFacts *facts;
    gboolean as_sclite;
} Forgiveness;

/* The rule by which the word at `place` may be left out, or RULE_NONE. */
Rule side_omission_rule(const LatticeSide *side, guint32 place, const Forgiveness *forgiveness);
/* Whether the word at `place` may match a word that it is a part of. */
gboolean side_has_fragment(const LatticeSide *side, guint32 place, const Forgiveness *forgiveness);
/* Whether it has no alternatives and nothing to forgive. */
gboolean side_is_plain(const LatticeSide *side, const Forgiveness *forgiveness);
/* Replaces `lattice`. Each node's place is its word's index. */
void side_to_lattice(const LatticeSide *side, const Forgiveness *forgiveness, Lattice *lattice);
