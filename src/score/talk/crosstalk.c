#include "score/talk/crosstalk.h"

#include <math.h>

typedef struct {
    double start;
    double end;
    guint32 recording;
} OverlapSpan;

struct Crosstalk {
    guint32 *recordings;             /* by utterance: a number that rises with each recording */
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
        if (stretch.start <= last->end && last->recording == stretch.recording) {
            last->end = MAX(last->end, stretch.end);
            return;
        }
    }
    array_push(&crosstalk->stretches, stretch);
}

/* A laugh or a cough is no talk. Text that begins with a letter and has a space is taken for words
 * unseen, which spares normalising nearly all of the reference a second time. */
static gboolean has_words(const Transcript *reference, const Segment *utterance,
                          Normalizer *normalizer, Wording *wording)
{
    if (g_unichar_isalnum(g_utf8_get_char(utterance->text)) &&
        memchr(utterance->text, ' ', utterance->length))
        return TRUE;
    wording_reset(wording);
    /* Scoring will report text that cannot be read. */
    return !normalizer_append_segment(normalizer, reference, utterance, wording, NULL) ||
           wording->words.count > 0;
}

/* Without a normaliser, any text counts as talk. */
static void find_stretches(Crosstalk *crosstalk, const Transcript *reference,
                           Normalizer *normalizer)
{
    const Segment *utterances = reference->segments.items;
    Floor floor = {NULL, -INFINITY, -INFINITY};
    Wording wording = {0};

    crosstalk->stretches.count = 0;
    for (guint32 i = 0, recording = 0; i < reference->segments.count; i++) {
        const Segment *utterance = &utterances[i];
        if (i > 0 && !share_recording(utterance - 1, utterance)) {
            floor = (Floor){NULL, -INFINITY, -INFINITY};
            recording++;
        }
        crosstalk->recordings[i] = recording;
        if (isnan(utterance->start) || isnan(utterance->end) || utterance->length == 0 ||
            (normalizer && !has_words(reference, utterance, normalizer, &wording)))
            continue;
        double end = fmin(take_floor(&floor, utterance), utterance->end);
        if (end > utterance->start)
            add_stretch(crosstalk, (OverlapSpan){utterance->start, end, recording});
    }
    wording_clear(&wording);
}

Crosstalk *crosstalk_find(const Transcript *reference, const TextRules *rules)
{
    Crosstalk *crosstalk = g_new0(Crosstalk, 1);
    crosstalk->recordings = g_new0(guint32, reference->segments.count + 1);
    find_stretches(crosstalk, reference, NULL);
    if (crosstalk->stretches.count) {
        g_autoptr(Vocabulary) words = vocabulary_new();
        g_autoptr(Normalizer) normalizer = normalizer_new(rules, words);
        find_stretches(crosstalk, reference, normalizer);
    }
    if (!crosstalk->stretches.count)
        g_clear_pointer(&crosstalk, crosstalk_free);
    return crosstalk;
}

void crosstalk_free(Crosstalk *crosstalk)
{
    array_free(&crosstalk->stretches);
    g_free(crosstalk->recordings);
    g_free(crosstalk);
}

gboolean crosstalk_covers(const Crosstalk *crosstalk, guint32 utterance, double seconds)
{
    guint32 recording = crosstalk->recordings[utterance];
    gsize low = 0;
    for (gsize high = crosstalk->stretches.count; low < high;) {
        gsize middle = (low + high) / 2;
        const OverlapSpan *stretch = &crosstalk->stretches.items[middle];
        gboolean is_here = stretch->recording == recording;
        if (is_here && seconds >= stretch->start && seconds <= stretch->end)
            return TRUE;
        if (is_here ? stretch->end < seconds : stretch->recording < recording)
            low = middle + 1;
        else
            high = middle;
    }
    return FALSE;
}
