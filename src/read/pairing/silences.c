#include "read/pairing/silences.h"

#include <math.h>
#include <stdlib.h>

static void add_silence(Silences *silences, float start, float end)
{
    if (!(start < end))
        return;
    if (silences->count > 0 && silences->items[silences->count - 1].end >= start)
        silences->items[silences->count - 1].end = end;
    else
        array_push(silences, (Silence){start, end});
}

void silences_set(Silences *silences, const Segment *segments, const guint32 *members, gsize count)
{
    float ignored_until = -INFINITY;
    float spoken_until = -INFINITY;
    silences->count = 0;
    for (gsize i = 0; i < count; i++) {
        const Segment *segment = &segments[members[i]];
        if (segment->flags & SEGMENT_IGNORED)
            ignored_until = fmaxf(ignored_until, (float)segment->end);
        else if (segment->length > 0)
            spoken_until = fmaxf(spoken_until, (float)segment->end);
        float next = i + 1 < count ? (float)segments[members[i + 1]].start : INFINITY;
        add_silence(silences, fmaxf((float)segment->start, spoken_until),
                    fminf(ignored_until, next));
    }
}

static int compare_to_silence(const void *moment, const void *silence)
{
    double time = *(const double *)moment;
    const Silence *span = silence;
    return !(time < span->end) - (time < span->start);
}

const Silence *silences_find(const Silences *silences, double moment)
{
    if (silences->count == 0)
        return NULL;
    return bsearch(&moment, silences->items, silences->count, sizeof(Silence), compare_to_silence);
}
