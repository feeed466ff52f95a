#include "score/matching/matcher_lattice.h"

typedef struct {
    const LatticeSide *side;
    const Forgiveness *forgiveness;
    Lattice *lattice;
    guint32 place;
} LatticeBuilder;

Rule side_omission_rule(const LatticeSide *side, guint32 place, const Forgiveness *forgiveness)
{
    if (forgiveness->flags & FORGIVE_OPTIONAL && side->origins &&
        side->origins[place].flags & ORIGIN_OPTIONAL)
        return RULE_OPTIONAL;
    if (forgiveness->flags & FORGIVE_FILLERS &&
        word_is_filler(forgiveness->facts, side->sequence.words[place]))
        return RULE_FILLER;
    return RULE_NONE;
}

gboolean side_has_fragment(const LatticeSide *side, guint32 place, const Forgiveness *forgiveness)
{
    if (!(forgiveness->flags & FORGIVE_FRAGMENTS))
        return FALSE;
    Cuts cuts = word_cuts(forgiveness->facts, side->sequence.words[place]);
    /* sclite sees the hyphen in (th-) but not in (-ing). */
    if (forgiveness->as_sclite && side_omission_rule(side, place, forgiveness) == RULE_OPTIONAL)
        cuts &= CUT_AT_END;
    return cuts != 0;
}

static Node word_node(const LatticeSide *side, guint32 place, const Forgiveness *forgiveness)
{
    return (Node){
        .word = side->sequence.words[place],
        .place = place,
        .kind = side_omission_rule(side, place, forgiveness) ? NODE_OPTIONAL : NODE_WORD,
        .fragment = side_has_fragment(side, place, forgiveness),
    };
}

gboolean side_is_plain(const LatticeSide *side, const Forgiveness *forgiveness)
{
    if (side->has_brackets)
        return FALSE;
    for (guint32 place = 0; forgiveness->flags && place < side->sequence.count; place++) {
        Node node = word_node(side, place, forgiveness);
        if (node.kind != NODE_WORD || node.fragment)
            return FALSE;
    }
    return TRUE;
}

static guint32 add_chain(LatticeBuilder *builder, guint32 from);

/* Adds the alternatives of a bracket that has just been opened, and gives their common end. */
static guint32 add_alternatives(LatticeBuilder *builder, guint32 from)
{
    guint32 joined = 0;
    do {
        guint32 end = add_chain(builder, from);
        if (end == from)
            end = lattice_add(builder->lattice, from, (Node){NO_WORD, .kind = NODE_EMPTY});
        joined = joined ? lattice_join(builder->lattice, joined, end) : end;
    } while (builder->side->sequence.words[builder->place++] == WORD_NEXT);
    return joined;
}

/* Adds words up to the end of the side or of the current alternative, and gives the last node. */
static guint32 add_chain(LatticeBuilder *builder, guint32 from)
{
    const LatticeSide *side = builder->side;
    while (builder->place < side->sequence.count) {
        WordId word = side->sequence.words[builder->place];
        if (word == WORD_NEXT || word == WORD_CLOSE)
            break;
        guint32 place = builder->place++;
        if (word == WORD_OPEN)
            from = add_alternatives(builder, from);
        else
            from =
                lattice_add(builder->lattice, from, word_node(side, place, builder->forgiveness));
    }
    return from;
}

void side_to_lattice(const LatticeSide *side, const Forgiveness *forgiveness, Lattice *lattice)
{
    lattice_reset(lattice);
    add_chain(&(LatticeBuilder){side, forgiveness, lattice, 0}, 0);
}
