#include "align/network.h"

enum { SMALL_MATRIX = 1024 }; /* cells: not worth narrowing */

static Sequence read_first_alternatives(const Lattice *lattice, Reading *reading)
{
    array_reserve(&reading->words, lattice->count);
    array_reserve(&reading->indexes, lattice->count);
    guint32 count = 0;
    for (guint32 node = lattice->count - 1; node > 0; node = lattice->items[node].from)
        count += node_has_word(&lattice->items[node]);
    guint32 left = count;
    for (guint32 node = lattice->count - 1; node > 0; node = lattice->items[node].from) {
        if (node_has_word(&lattice->items[node])) {
            reading->words.items[--left] = lattice->items[node].word;
            reading->indexes.items[left] = node - 1;
        }
    }
    return (Sequence){reading->words.items, count};
}

/* The nodes that a path can jump, or pass for less than the cost of a gap: all but the plain words
 * that every reading has. */
static guint32 count_cheap_nodes(const Lattice *lattice)
{
    guint32 cheap = 0;
    guint32 fork = G_MAXUINT32; /* the first node that a later one follows from */
    for (guint32 number = lattice->count - 1; number > 0; number--) {
        const Node *node = &lattice->items[number];
        cheap += node->kind != NODE_WORD || fork < number;
        fork = MIN(fork, node->from);
    }
    return cheap;
}

/* Aligns the first alternatives into `path`, and gives the most gaps that cost no more. */
static guint64 find_guide(NetworkAligner *aligner, EditAligner *guide, const Scoring *scoring,
                          Steps *path)
{
    Sequence ref = read_first_alternatives(&aligner->trellis.ref, &aligner->ref);
    Sequence hyp = read_first_alternatives(&aligner->trellis.hyp, &aligner->hyp);
    edit_align(guide, ref, hyp, FEWEST_ERRORS, path);
    Cost gap = scoring->deletion[NODE_WORD];
    Cost cost = 0;
    for (gsize i = 0; i < path->count; i++) {
        Step *step = &path->items[i];
        if (step->ref == STEP_GAP || step->hyp == STEP_GAP)
            cost += gap;
        else if (ref.words[step->ref] != hyp.words[step->hyp])
            cost += scoring->substitution;
        if (step->ref != STEP_GAP)
            step->ref = aligner->ref.indexes.items[step->ref];
        if (step->hyp != STEP_GAP)
            step->hyp = aligner->hyp.indexes.items[step->hyp];
    }
    cost += scoring->deletion[NODE_EMPTY] *
            (Cost)(aligner->trellis.ref.count - ref.count + aligner->trellis.hyp.count - hyp.count);
    return cost / gap;
}

static void choose_region(NetworkAligner *aligner, EditAligner *guide, const Scoring *scoring,
                          Steps *path)
{
    Trellis *trellis = &aligner->trellis;
    gsize rows = trellis->ref.count;
    gsize columns = trellis->hyp.count;
    guint64 gaps = rows + columns;
    if (rows * columns > SMALL_MATRIX)
        gaps = find_guide(aligner, guide, scoring, path) + count_cheap_nodes(&trellis->ref) +
               count_cheap_nodes(&trellis->hyp);
    region_set_band(&trellis->region, rows - 1, columns - 1, gaps);
    if (region_area(&trellis->region) > TRELLIS_CELLS)
        region_clip(&trellis->region, path, TRELLIS_CELLS / rows / 2);
}

void network_align(NetworkAligner *aligner, EditAligner *guide, const Scoring *scoring, Steps *path)
{
    Trellis *trellis = &aligner->trellis;
    choose_region(aligner, guide, scoring, path);
    trellis_solve(trellis, scoring->adds_unlikeness ? &scoring_edit : scoring, path);
    if (scoring->adds_unlikeness) {
        trellis_narrow(trellis);
        trellis_refine(trellis, path);
    }
    for (gsize i = 0; i < path->count; i++) {
        Step *step = &path->items[i];
        if (step->ref != STEP_GAP)
            step->ref = trellis->ref.items[step->ref + 1].place;
        if (step->hyp != STEP_GAP)
            step->hyp = trellis->hyp.items[step->hyp + 1].place;
    }
}

void network_aligner_clear(NetworkAligner *aligner)
{
    trellis_clear(&aligner->trellis);
    array_free(&aligner->ref.words);
    array_free(&aligner->ref.indexes);
    array_free(&aligner->hyp.words);
    array_free(&aligner->hyp.indexes);
}
