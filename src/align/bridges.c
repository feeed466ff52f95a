/* Each place in the matrix has two cells: the best way there, and the best that has taken no bridge
 * within its row. */
#include "align/bridges.h"

#include <string.h>

#define NO_BRIDGE G_MAXUINT32

enum { UNBRIDGED, BEST, LAYERS };

typedef struct {
    BridgeAligner *aligner;
    const Scoring *scoring;
    const Bridge *bridges;
    BridgeCell *cells;
    guint32 width;
} BridgeMatrix;

static void index_bridges(BridgeAligner *aligner, const Bridge *bridges, gsize count)
{
    gsize places = aligner->ref.count * aligner->hyp.count;
    array_reserve(&aligner->arrivals, places);
    array_reserve(&aligner->next_arrivals, count);
    memset(aligner->arrivals.items, 0xFF, places * sizeof(guint32));
    for (guint32 i = count; i-- > 0;) {
        const Bridge *bridge = &bridges[i];
        if (bridge->ref_count == 0 && bridge->hyp_count == 0)
            continue;
        gsize end = (bridge->ref_first + bridge->ref_count) * aligner->hyp.count +
                    bridge->hyp_first + bridge->hyp_count;
        aligner->next_arrivals.items[i] = aligner->arrivals.items[end];
        aligner->arrivals.items[end] = i;
    }
}

static inline void offer(const BridgeMatrix *matrix, guint32 cell, guint32 from, Cost step,
                         guint32 bridge)
{
    Cost cost = matrix->cells[from].cost + step;
    if (cost < matrix->cells[cell].cost)
        matrix->cells[cell] = (BridgeCell){cost, from, bridge};
}

static void offer_bridges(const BridgeMatrix *matrix, guint32 place)
{
    const BridgeAligner *aligner = matrix->aligner;
    Cost reluctance = matrix->scoring->forgiven_match - matrix->scoring->match;
    for (guint32 i = aligner->arrivals.items[place]; i != NO_BRIDGE;
         i = aligner->next_arrivals.items[i]) {
        const Bridge *bridge = &matrix->bridges[i];
        guint32 from = (bridge->ref_first * matrix->width + bridge->hyp_first) * LAYERS +
                       (bridge->ref_count > 0 ? BEST : UNBRIDGED);
        Cost cost = bridge->ref_count * matrix->scoring->match +
                    (bridge->ref_count + bridge->hyp_count) * reluctance;
        offer(matrix, place * LAYERS + BEST, from, cost, i);
        if (bridge->ref_count > 0)
            offer(matrix, place * LAYERS + UNBRIDGED, from, cost, i);
    }
}

static void fill_place(const BridgeMatrix *matrix, guint32 row, guint32 column)
{
    const Node *ref = &matrix->aligner->ref.items[row];
    const Node *hyp = &matrix->aligner->hyp.items[column];
    const Scoring *scoring = matrix->scoring;
    guint32 place = row * matrix->width + column;
    guint32 above = (place - matrix->width) * LAYERS + BEST;
    Cost pair = row && column ? scoring_pair(scoring, &matrix->aligner->judge, ref, hyp) : 0;
    for (guint32 cell = place * LAYERS; cell < (place + 1) * LAYERS; cell++) {
        matrix->cells[cell] = (BridgeCell){place ? COST_UNREACHED : 0, 0, NO_BRIDGE};
        if (row && column)
            offer(matrix, cell, above - LAYERS, pair, NO_BRIDGE);
        if (column)
            offer(matrix, cell, cell - LAYERS, scoring->insertion[hyp->kind], NO_BRIDGE);
        if (row)
            offer(matrix, cell, above, scoring->deletion[ref->kind], NO_BRIDGE);
    }
    offer_bridges(matrix, place);
}

/* Adds the steps from one place to another, the last first. */
static void add_steps_back(Steps *path, guint32 width, guint32 from, guint32 to)
{
    g_assert(width > 0);
    Step start = {from / width, from % width};
    guint32 ref_count = to / width - start.ref;
    guint32 hyp_count = to % width - start.hyp;
    for (guint32 i = MAX(ref_count, hyp_count); i-- > 0;)
        array_push(path, (Step){i < ref_count ? start.ref + i : STEP_GAP,
                                i < hyp_count ? start.hyp + i : STEP_GAP});
}

static void trace(const BridgeMatrix *matrix, guint32 cell, Steps *path, Crossings *crossings)
{
    path->count = crossings->count = 0;
    for (; cell >= LAYERS; cell = matrix->cells[cell].from) {
        const BridgeCell *step = &matrix->cells[cell];
        gsize later = path->count;
        add_steps_back(path, matrix->width, step->from / LAYERS, cell / LAYERS);
        if (step->bridge != NO_BRIDGE)
            array_push(crossings, (Crossing){step->bridge, path->count, path->count - later});
    }
    steps_reverse(path, 0);
    for (gsize i = 0; i < crossings->count; i++)
        crossings->items[i].first = path->count - crossings->items[i].first;
    for (gsize i = 0; i < crossings->count / 2; i++) {
        Crossing crossing = crossings->items[i];
        crossings->items[i] = crossings->items[crossings->count - 1 - i];
        crossings->items[crossings->count - 1 - i] = crossing;
    }
}

void bridges_align(BridgeAligner *aligner, const Scoring *scoring, const Bridge *bridges,
                   gsize bridge_count, Steps *path, Crossings *crossings)
{
    gsize cell_count = aligner->ref.count * aligner->hyp.count * LAYERS;
    array_reserve(&aligner->cells, cell_count);
    index_bridges(aligner, bridges, bridge_count);
    BridgeMatrix matrix = {aligner, scoring, bridges, aligner->cells.items, aligner->hyp.count};
    for (guint32 row = 0; row < aligner->ref.count; row++)
        for (guint32 column = 0; column < matrix.width; column++)
            fill_place(&matrix, row, column);
    trace(&matrix, cell_count - LAYERS + BEST, path, crossings);
}

void bridge_aligner_clear(BridgeAligner *aligner)
{
    array_free(&aligner->ref);
    array_free(&aligner->hyp);
    array_free(&aligner->cells);
    array_free(&aligner->arrivals);
    array_free(&aligner->next_arrivals);
}
