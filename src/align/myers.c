#include "align/myers.h"

#include "align/vector.h"

#include <string.h>

/* What a sweep carries from column to column. */
typedef struct {
    Lanes more; /* cells one more than the cell above */
    Lanes less;
    Lanes carry_more; /* whether each lane's last cell is one more than the cell to its left */
    Lanes carry_less;
    Lanes waiting[STRIP_LANES - 1]; /* matches of earlier words, for the lanes that lag */
} MyersColumn;

void myers_reserve(MyersStrip *strip, guint32 id_count)
{
    if (id_count <= strip->slots.count)
        return;
    gsize extra = id_count - strip->slots.count;
    memset(array_extend(&strip->slots, extra), 0, extra * sizeof(guint16));
}

void myers_clear(MyersStrip *strip)
{
    array_free(&strip->slots);
    array_free(&strip->moves);
}

VECTOR_INLINE void load_rows(MyersStrip *strip, Sequence ref)
{
    for (guint32 row = 0; row < ref.count; row++) {
        guint16 *slot = &strip->slots.items[ref.words[row]];
        guint16 index = *slot ? *slot : row + 1;
        *slot = index;
        strip->rows[row + 1] = (Lanes){0};
        strip->rows[index][row / LANE_ROWS] |= 1ULL << row % LANE_ROWS;
    }
}

VECTOR_INLINE void unload_rows(MyersStrip *strip, Sequence ref)
{
    for (guint32 row = 0; row < ref.count; row++)
        strip->slots.items[ref.words[row]] = 0;
}

/* Takes in a word that matches `rows`, under a distance that differs by `rise` from the last. */
VECTOR_INLINE void sweep_column(MyersColumn *sweep, const Lanes *rows, gint32 rise,
                                StripMoves *moves)
{
    Lanes equal = __builtin_shufflevector(*rows, sweep->waiting[0], 0, 5, 6, 7);
    sweep->waiting[0] = __builtin_shufflevector(*rows, sweep->waiting[1], 0, 1, 6, 7);
    sweep->waiting[1] = __builtin_shufflevector(*rows, sweep->waiting[2], 0, 1, 2, 7);
    sweep->waiting[2] = *rows;
    Lanes in_more = __builtin_shufflevector(sweep->carry_more, (Lanes){rise > 0}, 4, 0, 1, 2);
    Lanes in_less = __builtin_shufflevector(sweep->carry_less, (Lanes){rise < 0}, 4, 0, 1, 2);

    Lanes seeds = equal | in_less;
    Lanes level = (((seeds & sweep->more) + sweep->more) ^ sweep->more) | seeds | sweep->less;
    Lanes right_more = sweep->less | ~(level | sweep->more);
    Lanes right_less = sweep->more & level;
    sweep->carry_more = right_more >> (LANE_ROWS - 1);
    sweep->carry_less = right_less >> (LANE_ROWS - 1);
    Lanes above_more = right_more << 1 | in_more;
    sweep->more = right_less << 1 | in_less | ~(level | above_more);
    sweep->less = above_more & level;
    if (moves) {
        moves->pair = equal | ~level;
        moves->deletion = sweep->more;
        moves->insertion = right_more;
    }
}

VECTOR_INLINE void sweep_strip(MyersStrip *strip, Sequence ref, Sequence hyp, guint32 *distances,
                               StripMoves *moves)
{
    load_rows(strip, ref);
    const guint16 *slots = strip->slots.items;
    guint32 lag = (ref.count - 1) / LANE_ROWS;
    MyersColumn sweep = {.more = ~(Lanes){0}};
    guint32 above = distances[0];
    guint32 below = distances[0] += STRIP_ROWS;
    for (guint32 column = 0; column < hyp.count + lag; column++) {
        guint slot = 0;
        gint32 rise = 0;
        if (G_LIKELY(column < hyp.count)) {
            slot = slots[hyp.words[column]];
            rise = (gint32)(distances[column + 1] - above);
            above = distances[column + 1];
        }
        sweep_column(&sweep, &strip->rows[slot], rise, moves ? &moves[column] : NULL);
        if (!moves && column >= lag) {
            below += (sweep.carry_more - sweep.carry_less)[STRIP_LANES - 1];
            distances[column - lag + 1] = below;
        }
    }
    unload_rows(strip, ref);
}

/* Two copies of the loop, so that neither tests `moves` in each column. */
VECTOR_INLINE void sweep_either(MyersStrip *strip, Sequence ref, Sequence hyp, guint32 *distances,
                                StripMoves *moves)
{
    if (moves)
        sweep_strip(strip, ref, hyp, distances, moves);
    else
        sweep_strip(strip, ref, hyp, distances, NULL);
}

VECTOR_FUNCTION(sweep, sweep_either,
                (MyersStrip * strip, Sequence ref, Sequence hyp, guint32 *distances,
                 StripMoves *moves),
                (strip, ref, hyp, distances, moves))

/* Adds up the differences down the last column, as each lane arrives there. */
VECTOR_INLINE void sweep_to_corner(MyersStrip *strip, Sequence ref, Sequence hyp,
                                   guint32 *distances)
{
    load_rows(strip, ref);
    MyersColumn sweep = {.more = ~(Lanes){0}};
    for (guint32 column = 0; column < hyp.count; column++)
        sweep_column(&sweep, &strip->rows[strip->slots.items[hyp.words[column]]],
                     (gint32)(distances[column + 1] - distances[column]), NULL);
    for (guint32 row = 0; row < ref.count; row += LANE_ROWS) {
        guint64 used = G_MAXUINT64 >> (LANE_ROWS - MIN(ref.count - row, LANE_ROWS));
        Lanes more = sweep.more;
        Lanes less = sweep.less;
        distances[hyp.count] += __builtin_popcountll(more[row / LANE_ROWS] & used) -
                                __builtin_popcountll(less[row / LANE_ROWS] & used);
        sweep_column(&sweep, &strip->rows[0], 0, NULL);
    }
    unload_rows(strip, ref);
}

VECTOR_FUNCTION(finish, sweep_to_corner,
                (MyersStrip * strip, Sequence ref, Sequence hyp, guint32 *distances),
                (strip, ref, hyp, distances))

void myers_finish(MyersStrip *strip, Sequence ref, Sequence hyp, guint32 *distances)
{
    finish(strip, ref, hyp, distances);
}

void myers_advance(MyersStrip *strip, Sequence ref, Sequence hyp, guint32 *distances)
{
    sweep(strip, ref, hyp, distances, NULL);
}

void myers_record(MyersStrip *strip, Sequence ref, Sequence hyp, guint32 *distances)
{
    array_reserve(&strip->moves, hyp.count + STRIP_LANES);
    sweep(strip, ref, hyp, distances, strip->moves.items);
}
