/* Pairs by time as sclite does: going through a channel in order, a segment takes all words whose
 * middle lies before its end, and the last takes the rest. Also pairs whole recordings, where time
 * only tells which words fall in ignored segments. */
#include "read/pairing/methods.h"
#include "read/pieces.h"

enum { MOST_CHANNELS = 64 };

typedef struct {
    const char *names[MOST_CHANNELS]; /* sorted */
    guint count;                      /* 0 unless every segment is on one */
} Channels;

/* Walks over the words of one channel of the hypothesis. */
typedef struct {
    const Segment *segment;
    const Segment *end;
    const char *channel; /* or NULL for all */
    SegmentPart piece;   /* the next one to hand out */
    double middle;
    Arena *memory;
    ARRAY_OF(Segment) slices; /* handed out since the last passage */
} ChannelCursor;

static const char *channel_of(const Segment *segment)
{
    return segment->detail ? segment->detail->channel : NULL;
}

static gboolean is_on(const Segment *segment, const char *channel)
{
    return !channel || g_ascii_strcasecmp(channel_of(segment), channel) == 0;
}

static int find_channel(const Channels *channels, const char *name)
{
    for (guint i = 0; i < channels->count; i++)
        if (g_ascii_strcasecmp(channels->names[i], name) == 0)
            return (int)i;
    return -1;
}

static Channels list_channels(const Transcript *transcript, SegmentRange range)
{
    Channels channels = {0};
    for (guint32 i = 0; i < range.count; i++) {
        const Segment *segment = &transcript->segments.items[range.first + i];
        const char *name = channel_of(segment);
        if (name && find_channel(&channels, name) >= 0)
            continue;
        if (!name || isnan(segment->start) || channels.count == MOST_CHANNELS)
            return (Channels){0};
        guint place = channels.count++;
        for (; place && g_ascii_strcasecmp(channels.names[place - 1], name) > 0; place--)
            channels.names[place] = channels.names[place - 1];
        channels.names[place] = name;
    }
    return channels;
}

static guint count_shared(const Channels *ours, const Channels *theirs)
{
    guint shared = 0;
    for (guint i = 0; i < ours->count; i++)
        shared += find_channel(theirs, ours->names[i]) >= 0;
    return shared;
}

/* Equally many channels under other names, as 1 and 2 for A and B, correspond in order. */
static gboolean correspond(const Channels *ours, const Channels *theirs)
{
    return ours->count && (count_shared(ours, theirs) || ours->count == theirs->count);
}

gboolean channels_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    const Transcript *output = pairing->hypothesis->transcript;
    const Segment *first = &output->segments.items[hypothesis.first];
    Channels ours = list_channels(pairing->reference, reference);
    Channels theirs = list_channels(output, hypothesis);
    const SegmentDetail *detail = pairing->reference->segments.items[reference.first].detail;
    /* Where the reference has timed words, its segments are of our own cutting. */
    if (!ours.count || detail->word_count)
        return FALSE;
    return first->flags & SEGMENT_SPACER ||
           (correspond(&ours, &theirs) && first->detail->word_count);
}

static void find_middle(ChannelCursor *stream)
{
    const Segment *segment = stream->segment;
    double latest = NAN;
    for (guint32 i = stream->piece.first_word; i < stream->piece.end_word; i++)
        latest = fmax(latest, segment->detail->words[i].middle);
    if (!isnan(latest))
        stream->middle = latest;
    else if (!segment->detail || !segment->detail->word_count)
        stream->middle = isnan(segment->end) ? segment->start : (segment->start + segment->end) / 2;
}

static void advance(ChannelCursor *stream)
{
    for (; stream->segment < stream->end; stream->segment++, stream->piece = (SegmentPart){0}) {
        if (is_on(stream->segment, stream->channel) &&
            piece_next(stream->segment, &stream->piece)) {
            find_middle(stream);
            return;
        }
    }
}

static ChannelCursor open_stream(const Pairing *pairing, SegmentRange range, const char *channel)
{
    Transcript *output = pairing->hypothesis->transcript;
    ChannelCursor stream = {.segment = output->segments.items + range.first,
                            .end = output->segments.items + range.first + range.count,
                            .channel = channel,
                            .memory = &output->memory};
    advance(&stream);
    return stream;
}

/* sclite keeps the times of segments in single precision. */
static gboolean comes_before(const ChannelCursor *stream, double time)
{
    return stream->segment < stream->end && !(stream->middle >= (float)time);
}

static void take_words(ChannelCursor *stream, double until)
{
    while (comes_before(stream, until)) {
        const Segment *segment = stream->segment;
        SegmentPart first = stream->piece, last = first;
        for (; stream->segment == segment && comes_before(stream, until); advance(stream))
            last = stream->piece;
        array_push(&stream->slices, piece_slice(segment, &first, &last, stream->memory));
    }
}

static const Segment *keep_slices(ChannelCursor *stream, guint32 *count)
{
    *count = (guint32)stream->slices.count;
    stream->slices.count = 0;
    return arena_copy(stream->memory, stream->slices.items, *count * sizeof(Segment));
}

/* The end in `members` of the passage that begins at `first`; `*until` gets its end in time. */
static gsize end_of_passage(const Pairing *pairing, const guint32 *members, gsize first,
                            gsize count, double *until)
{
    const Segment *segments = pairing->reference->segments.items;
    const Segment *latest = &segments[members[first]];
    gsize end = first + 1;
    for (; pairing->options->join_overlaps && end < count; end++) {
        const Segment *next = &segments[members[end]];
        gboolean overlaps = next->start < latest->end &&
                            (end > first + 1 || g_strcmp0(next->speaker, latest->speaker) != 0);
        if (!overlaps || (next->flags | latest->flags) & SEGMENT_IGNORED)
            break;
        latest = next->end > latest->end ? next : latest;
    }
    if (end == count)
        *until = INFINITY;
    else
        *until = isnan(latest->end) ? segments[members[end]].start : latest->end;
    return end;
}

static void pair_channel(Pairing *pairing, const guint32 *members, gsize count,
                         ChannelCursor stream)
{
    for (gsize first = 0, end = 0; first < count; first = end) {
        Passage passage = {0};
        double until = 0;
        end = end_of_passage(pairing, members, first, count, &until);
        take_words(&stream, until);
        passage.hyp = keep_slices(&stream, &passage.hyp_count);
        if (pairing->reference->segments.items[members[first]].flags & SEGMENT_IGNORED)
            continue;
        guint32 *utterances = arena_alloc(stream.memory, (end - first) * sizeof *utterances);
        for (gsize i = first; i < end; i++)
            utterances[passage.utterance_count++] = pairing->numbers[members[i]];
        passage.utterances = utterances;
        array_push(&pairing->hypothesis->passages, passage);
    }
    array_free(&stream.slices);
}

static gsize list_members(const Pairing *pairing, SegmentRange range, const char *channel,
                          guint32 *members)
{
    gsize count = 0;
    for (guint32 i = range.first; i < range.first + range.count; i++)
        if (is_on(&pairing->reference->segments.items[i], channel))
            members[count++] = i;
    return count;
}

static void note_channel(Pairing *pairing, Leftovers *leftovers, const char *recording,
                         const char *channel)
{
    g_autofree char *name = g_strjoin(" ", recording, channel, NULL);
    leftovers_add(leftovers,
                  arena_string(&pairing->hypothesis->transcript->memory, name, strlen(name)));
}

static int compare_passages(const void *left, const void *right)
{
    return ((const Passage *)left)->utterances[0] < ((const Passage *)right)->utterances[0] ? -1
                                                                                            : 1;
}

void pair_by_time(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    Channels ours = list_channels(pairing->reference, reference);
    Channels theirs = list_channels(pairing->hypothesis->transcript, hypothesis);
    const char *recording = pairing->reference->segments.items[reference.first].recording;
    g_autofree guint32 *members = g_new(guint32, reference.count);
    gboolean by_name = count_shared(&ours, &theirs) > 0;
    gsize before = pairing->hypothesis->passages.count;

    if (!correspond(&ours, &theirs)) {
        pair_channel(pairing, members, list_members(pairing, reference, NULL, members),
                     open_stream(pairing, hypothesis, NULL));
        return;
    }
    for (guint i = 0; i < ours.count; i++) {
        gsize count = list_members(pairing, reference, ours.names[i], members);
        int other = by_name ? find_channel(&theirs, ours.names[i]) : (int)i;
        if (other >= 0) {
            pair_channel(pairing, members, count,
                         open_stream(pairing, hypothesis, theirs.names[other]));
            continue;
        }
        note_channel(pairing, &pairing->missing, recording, ours.names[i]);
        for (gsize k = 0; k < count; k++)
            pairing_add_missing(pairing, members[k]);
    }
    for (guint i = 0; by_name && i < theirs.count; i++)
        if (find_channel(&ours, theirs.names[i]) < 0)
            note_channel(pairing, &pairing->unpaired, recording, theirs.names[i]);
    if (pairing->hypothesis->passages.count > before)
        qsort(pairing->hypothesis->passages.items + before,
              pairing->hypothesis->passages.count - before, sizeof(Passage), compare_passages);
}

void pair_whole(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    const Segment *segments = pairing->reference->segments.items + reference.first;
    const Segment *hyp = pairing->hypothesis->transcript->segments.items + hypothesis.first;
    guint32 hyp_count = hypothesis.count;
    gboolean any_ignored = FALSE;

    for (guint32 i = 0; i < reference.count; i++)
        any_ignored |= (segments[i].flags & SEGMENT_IGNORED) != 0;
    if (any_ignored && !isnan(hyp->start)) {
        ChannelCursor stream = open_stream(pairing, hypothesis, NULL);
        for (guint32 i = 0; i < reference.count; i++) {
            if (!(segments[i].flags & SEGMENT_IGNORED))
                continue;
            take_words(&stream, segments[i].start);
            while (comes_before(&stream, segments[i].end))
                advance(&stream);
        }
        take_words(&stream, INFINITY);
        hyp = keep_slices(&stream, &hyp_count);
        array_free(&stream.slices);
    }
    pairing_add(pairing, reference, hyp, hyp_count);
}
