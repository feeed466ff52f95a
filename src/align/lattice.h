/* One side of an alignment, as a graph whose paths are the ways to read it. */
#pragma once

#include "align/path.h"

typedef enum {
    NODE_WORD,
    NODE_OPTIONAL, /* a word that may be left out */
    NODE_EMPTY,    /* an alternative with no words, or the start */
    NODE_JOIN,     /* where two alternatives meet */
    NODE_KINDS,
} NodeKind;

typedef struct {
    WordId word;
    guint32 place; /* the caller's name for the word */
    guint32 from;  /* the node before */
    guint32 other; /* a join's second node before; in others, `from` again */
    guint8 kind;   /* NodeKind */
    guint8 fragment;
} Node;

/* Node 0 is the start and the last one the end; each comes after those that lead to it. Node n has
 * row or column n in the matrix, and index n - 1 in a Step. */
typedef ARRAY_OF(Node) Lattice;

/* Leaves only the start. */
static inline void lattice_reset(Lattice *lattice)
{
    lattice->count = 0;
    array_push(lattice, (Node){.word = NO_WORD, .kind = NODE_EMPTY});
}

/* Adds a node after `from` and gives its number. */
static inline guint32 lattice_add(Lattice *lattice, guint32 from, Node node)
{
    node.from = node.other = from;
    array_push(lattice, node);
    return lattice->count - 1;
}

static inline guint32 lattice_join(Lattice *lattice, guint32 first, guint32 second)
{
    array_push(lattice, (Node){NO_WORD, .from = first, .other = second, .kind = NODE_JOIN});
    return lattice->count - 1;
}

static inline gboolean node_has_word(const Node *node)
{
    return node->kind <= NODE_OPTIONAL;
}
