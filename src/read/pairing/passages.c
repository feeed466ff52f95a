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
    if (is_scored(&pairing->reference->segments.items[segment], FALSE))
        array_push(&pairing->hypothesis->passages,
                   (Passage){.utterances = pairing->numbers + segment,
                             .utterance_count = 1,
                             .missing = TRUE});
}
