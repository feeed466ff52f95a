#include "align/path.h"

void steps_reverse(Steps *steps, gsize first)
{
    for (gsize end = steps->count; first + 1 < end; first++, end--) {
        Step step = steps->items[first];
        steps->items[first] = steps->items[end - 1];
        steps->items[end - 1] = step;
    }
}

guint64 region_area(const Region *region)
{
    guint64 area = 0;
    for (gsize row = 0; row < region->count; row++)
        area += span_width(region->items[row]);
    return area;
}

void region_set_full(Region *region, guint32 ref_count, guint32 hyp_count)
{
    region->count = 0;
    RowSpan *spans = array_extend(region, ref_count + 1);
    for (guint32 row = 0; row <= ref_count; row++)
        spans[row] = (RowSpan){0, hyp_count};
}

void region_clip(Region *region, const Steps *path, guint32 margin)
{
    gsize row = 0;
    gsize ahead = 0; /* the next step with a hypothesis word */
    guint32 column = 0;
    guint32 entry = 0; /* the column at which the path came into `row` */
    for (gsize i = 0; i <= path->count; i++) {
        Step step = i < path->count ? path->items[i] : (Step){region->count - 1, STEP_GAP};
        if (step.hyp != STEP_GAP)
            column = step.hyp + 1;
        if (step.ref == STEP_GAP)
            continue;
        /* A row reaches up to the next hypothesis word, so as to hold the indexes left out. */
        while (ahead < path->count && (ahead < i || path->items[ahead].hyp == STEP_GAP))
            ahead++;
        guint32 last = ahead < path->count ? path->items[ahead].hyp + margin : G_MAXUINT32;
        for (; row <= step.ref; row++) {
            RowSpan *span = &region->items[row];
            span->first = MAX(span->first, entry - MIN(entry, margin));
            span->last = MIN(span->last, last);
        }
        entry = column;
    }
}
