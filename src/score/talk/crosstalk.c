#include "score/talk/crosstalk.h"

#include <math.h>

typedef struct {
    double start;
    double end;
    guint32 utterance; /* one of the stretch's recording */
} OverlapSpan;

struct Crosstalk {
    const Segment *utterances;
    ARRAY_OF(OverlapSpan) stretches; /* disjoint, by recording and time */
};

/* Who has spoken longest so far in a recording, and until when anyone else has. */
typedef struct {
    const char *speaker;
    double until;
    double others_until;
} Floor;

/* Returns until when speakers other than the utterance's have spoken. */
static double take_floor(Floor *floor, const Segment *utterance)
{
    gboolean holds_it = g_strcmp0(floor->speaker, utterance->speaker) == 0;
    double others_until = holds_it ? floor->others_until : floor->until;

    if (utterance->end > floor->until)
        *floor = (Floor){utterance->speaker, utterance->end, others_until};
    else if (!holds_it)
        floor->others_until = MAX(floor->others_until, utterance->end);
    return others_until;
}

static gboolean share_recording(const Segment *a, const Segment *b)
{
    return a->recording == b->recording || g_str_equal(a->recording, b->recording);
}

static void add_stretch(Crosstalk *crosstalk, OverlapSpan stretch)
{
    if (crosstalk->stretches.count) {
        OverlapSpan *last = &crosstalk->stretches.items[crosstalk->stretches.count - 1];
        if (stretch.start <= last->end &&
            share_recording(&crosstalk->utterances[last->utterance],
                            &crosstalk->utterances[stretch.utterance])) {
            last->end = MAX(last->end, stretch.end);
            return;
        }
    }
    array_push(&crosstalk->stretches, stretch);
}

Crosstalk *crosstalk_find(const Transcript *reference)
{
    Crosstalk crosstalk = {.utterances = reference->segments.items};
    const Segment *previous = NULL;
    Floor floor = {0};

    for (guint32 i = 0; i < reference->segments.count; i++) {
        const Segment *utterance = &reference->segments.items[i];
        if (isnan(utterance->start) || isnan(utterance->end) || utterance->length == 0)
            continue;
        if (!previous || !share_recording(previous, utterance))
            floor = (Floor){NULL, -INFINITY, -INFINITY};
        previous = utterance;
        double end = fmin(take_floor(&floor, utterance), utterance->end);
        if (end > utterance->start)
            add_stretch(&crosstalk, (OverlapSpan){utterance->start, end, i});
    }
    return crosstalk.stretches.count ? g_memdup2(&crosstalk, sizeof crosstalk) : NULL;
}

void crosstalk_free(Crosstalk *crosstalk)
{
    array_free(&crosstalk->stretches);
    g_free(crosstalk);
}

gboolean crosstalk_covers(const Crosstalk *crosstalk, guint32 utterance, double seconds)
{
    gsize low = 0;
    for (gsize high = crosstalk->stretches.count; low < high;) {
        gsize middle = (low + high) / 2;
        const OverlapSpan *stretch = &crosstalk->stretches.items[middle];
        gboolean is_here = share_recording(&crosstalk->utterances[stretch->utterance],
                                           &crosstalk->utterances[utterance]);
        if (is_here && seconds >= stretch->start && seconds <= stretch->end)
            return TRUE;
        if (is_here ? stretch->end < seconds : stretch->utterance < utterance)
            low = middle + 1;
        else
            high = middle;
    }
    return FALSE;
}
