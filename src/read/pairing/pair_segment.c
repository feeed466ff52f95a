/* Pairs segments that have the same start and end. */
#include "read/pairing/methods.h"

#include <math.h>

/* Formats round times differently. */
static const double SLACK = 0.0051;

static gboolean same_times(const Segment *a, const Segment *b)
{
    return fabs(a->start - b->start) < SLACK && fabs(a->end - b->end) < SLACK;
}

/* Where two of the reference's segments have the same times, the speaker tells which is meant. */
static gboolean is_counterpart(const Segment *ours, guint32 index, guint32 count,
                               const Segment *theirs)
{
    gboolean twins = (index > 0 && same_times(&ours[index - 1], &ours[index])) ||
                     (index + 1 < count && same_times(&ours[index + 1], &ours[index]));
    return same_times(&ours[index], theirs) &&
           (!twins || (theirs->speaker && g_strcmp0(ours[index].speaker, theirs->speaker) == 0));
}

gboolean segments_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    const Segment *ours = pairing->reference->segments.items + reference.first;
    const Segment *theirs = pairing->hypothesis->transcript->segments.items + hypothesis.first;
    guint32 found = 0;
    for (guint32 i = 0; i < reference.count && found < hypothesis.count; i++)
        found += is_counterpart(ours, i, reference.count, &theirs[found]);
    return found == hypothesis.count && found * 2 > reference.count;
}

void pair_by_segment(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    const Segment *ours = pairing->reference->segments.items + reference.first;
    const Segment *theirs = pairing->hypothesis->transcript->segments.items + hypothesis.first;
    for (guint32 i = 0, next = 0; i < reference.count; i++) {
        guint32 found =
            next < hypothesis.count && is_counterpart(ours, i, reference.count, &theirs[next]);
        pairing_add(pairing, (SegmentRange){reference.first + i, 1}, theirs + next, found);
        next += found;
    }
}
