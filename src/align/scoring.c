#include "align/scoring.h"

/* Each rule has its own bits of a cost, so that one comparison applies them in turn. */
#define ERROR (G_GINT64_CONSTANT(1) << 41)
#define CORRECT (-(G_GINT64_CONSTANT(1) << 21))

const Scoring scoring_edit = {
    .match = CORRECT,
    .forgiven_match = CORRECT,
    .substitution = ERROR,
    .deletion = {[NODE_WORD] = ERROR, [NODE_OPTIONAL] = CORRECT},
    .insertion = {[NODE_WORD] = ERROR},
};

const Scoring scoring_plausible = {
    .match = CORRECT,
    .forgiven_match = CORRECT + 1,
    .substitution = ERROR,
    .deletion = {[NODE_WORD] = ERROR, [NODE_OPTIONAL] = CORRECT + 1},
    .insertion = {[NODE_WORD] = ERROR, [NODE_OPTIONAL] = 1},
    .adds_unlikeness = TRUE,
};

/* In thousandths: sclite charges one for an empty alternative. */
const Scoring scoring_nist = {
    .substitution = 4000,
    .deletion = {[NODE_WORD] = 3000, [NODE_OPTIONAL] = 2000, [NODE_EMPTY] = 1},
    .insertion = {[NODE_WORD] = 3000, [NODE_OPTIONAL] = 2000, [NODE_EMPTY] = 1},
};
