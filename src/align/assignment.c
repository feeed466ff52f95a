/* The Hungarian method (Kuhn, "The Hungarian method for the assignment problem", 1955), in its form
 * with shortest paths. The smaller side's items, the seekers, are placed one by one. Each takes the
 * cheapest chain of moves that ends at a free target. Prices on both sides keep every reduced cost
 * at or above 0, so Dijkstra's search finds that chain. Time is seekers² × targets at worst. */
#include "align/assignment.h"

typedef struct {
    guint32 holder; /* the seeker that has it, or UNASSIGNED */
    guint32 before; /* the target before it on the cheapest chain */
    gint64 price;
    gint64 distance;
    gboolean reached;
} Target;

typedef struct {
    const gint64 *gains;
    gsize seeker_stride;
    gsize target_stride;
    guint32 target_count;
    Target *targets; /* and one more, where each chain begins */
    gint64 *prices;  /* by seeker */
} Market;

/* Offers every target to the holder of `from`, and gives the nearest one not reached yet. */
static guint32 reach_nearest(const Market *market, guint32 from)
{
    Target *targets = market->targets;
    guint32 seeker = targets[from].holder;
    const gint64 *gains = market->gains + seeker * market->seeker_stride;
    guint32 nearest = market->target_count;
    gint64 step = G_MAXINT64;

    targets[from].reached = TRUE;
    for (guint32 i = 0; i < market->target_count; i++) {
        if (targets[i].reached)
            continue;
        gint64 cost = -gains[i * market->target_stride] - market->prices[seeker] - targets[i].price;
        if (cost < targets[i].distance) {
            targets[i].distance = cost;
            targets[i].before = from;
        }
        if (targets[i].distance < step) {
            step = targets[i].distance;
            nearest = i;
        }
    }
    for (guint32 i = 0; i <= market->target_count; i++) {
        if (targets[i].reached) {
            market->prices[targets[i].holder] += step;
            targets[i].price -= step;
        } else {
            targets[i].distance -= step;
        }
    }
    return nearest;
}

static void place_seeker(const Market *market, guint32 seeker)
{
    Target *targets = market->targets;
    guint32 at = market->target_count;
    for (guint32 i = 0; i <= market->target_count; i++) {
        targets[i].distance = G_MAXINT64;
        targets[i].reached = FALSE;
    }
    targets[at].holder = seeker;
    while (targets[at].holder != UNASSIGNED)
        at = reach_nearest(market, at);
    for (; at != market->target_count; at = targets[at].before)
        targets[at].holder = targets[targets[at].before].holder;
}

guint32 *assignment_find(const gint64 *gains, guint32 rows, guint32 columns)
{
    gboolean rows_seek = rows <= columns;
    guint32 seekers = MIN(rows, columns);
    g_autofree Target *targets = g_new0(Target, MAX(rows, columns) + 1);
    g_autofree gint64 *prices = g_new0(gint64, seekers + 1);
    Market market = {
        gains, rows_seek ? columns : 1, rows_seek ? 1 : columns, MAX(rows, columns), targets,
        prices};

    for (guint32 i = 0; i < market.target_count; i++)
        targets[i].holder = UNASSIGNED;
    for (guint32 seeker = 0; seeker < seekers; seeker++)
        place_seeker(&market, seeker);

    guint32 *row_of = g_new0(guint32, columns + 1);
    for (guint32 i = 0; i < market.target_count; i++) {
        if (rows_seek)
            row_of[i] = targets[i].holder;
        else if (targets[i].holder != UNASSIGNED)
            row_of[targets[i].holder] = i;
    }
    return row_of;
}
