#include "read/pairing/passages.h"

void leftovers_add(Leftovers *leftovers, const char *name)
{
    if (!leftovers->count++)
        leftovers->example = name;
}

static gboolean is_scored(const Segment *segment, gboolean alone)
{
    return !(segment->flags & (alone ? SEGMENT_IGNORED : SEGMENT_IGNORED | SEGMENT_SPACER));
}

void pairing_add(Pairing *pairing, SegmentRange range, const Segment *hyp, guint32 hyp_count)
{
    const Segment *segments = pairing->reference->segments.items + range.first;
    Passage passage = {
        .utterances = pairing->numbers + range.first, .hyp = hyp, .hyp_count = hyp_count};
    for (guint32 i = 0; i < range.count; i++)
        passage.utterance_count += is_scored(&segments[i], range.count == 1);
    if (!passage.utterance_count)
        return;
    if (passage.utterance_count < range.count) {
        guint32 *scored = arena_alloc(&pairing->hypothesis->transcript->memory,
                                      passage.utterance_count * sizeof *scored);
        passage.utterances = scored;
        for (guint32 i = 0; i < range.count; i++)
            if (is_scored(&segments[i], FALSE))
                *scored++ = pairing->numbers[range.first + i];
    }
    if (hyp_count == 1 && hyp->detail)
        passage.attributes = hyp->detail->attributes;
    array_push(&pairing->hypothesis->passages, passage);
}

void pairing_add_missing(Pairing *pairing, guint32 segment)
{
    if (!pairing_ignores_missing(pairing) &&
        is_scored(&pairing->reference->segments.items[segment], FALSE))
        array_push(&pairing->hypothesis->passages,
                   (Passage){.utterances = pairing->numbers + segment,
                             .utterance_count = 1,
                             .missing = TRUE});
}

static int compare_passages(const void *left, const void *right)
{
    return ((const Passage *)left)->utterances[0] < ((const Passage *)right)->utterances[0] ? -1
                                                                                            : 1;
}

void passages_sort(Passages *passages, gsize first)
{
    if (passages->count > first)
        qsort(passages->items + first, passages->count - first, sizeof(Passage), compare_passages);
}

gsize passages_count_before(const Passages *passages, guint32 utterance)
{
    gsize low = 0;
    for (gsize high = passages->count; low < high;) {
        gsize middle = (low + high) / 2;
        if (passages->items[middle].utterances[0] < utterance)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
