/* Pairs by time as sclite does: going through a channel in order, a segment takes all words whose
 * middle lies before its end, and the last takes the rest. Also pairs whole recordings, where time
 * only tells which words fall in ignored segments. */
#include "read/pairing/methods.h"
#include "read/pairing/silences.h"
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
    const Segment *begun; /* the last of which a slice was handed out */
    const char *channel;  /* or NULL for all */
    SegmentPart piece;    /* the next one to hand out */
    double middle;
    Arena *memory;
    ARRAY_OF(Segment) slices; /* handed out since the last passage */
} ChannelCursor;

static gboolean is_on(const Segment *segment, const char *channel)
{
    return !channel || g_ascii_strcasecmp(segment_channel(segment), channel) == 0;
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
        const char *name = segment_channel(segment);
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

/* The reference's channel that corresponds to the hypothesis's at `index`; or NULL. */
static const char *our_channel(const Channels *ours, const Channels *theirs, guint index)
{
    int found = count_shared(ours, theirs) ? find_channel(ours, theirs->names[index]) : (int)index;
    return correspond(ours, theirs) && found >= 0 ? ours->names[found] : NULL;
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

static ChannelCursor open_stream(const Pairing *pairing, const Segment *segments, guint32 count,
                                 const char *channel)
{
    ChannelCursor stream = {.segment = segments,
                            .end = segments + count,
                            .channel = channel,
                            .memory = &pairing->hypothesis->transcript->memory};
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
        Segment slice = piece_slice(segment, &first, &last, stream->memory);
        slice.flags |= segment == stream->begun ? SEGMENT_CONTINUED : 0;
        stream->begun = segment;
        array_push(&stream->slices, slice);
    }
}

static const Segment *keep_slices(ChannelCursor *stream, guint32 *count)
{
    *count = (guint32)stream->slices.count;
    stream->slices.count = 0;
    return arena_copy(stream->memory, stream->slices.items, *count * sizeof(Segment));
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

/* Whether the cursor's word was said in a silenced time. A segment without word times goes as a
 * whole, and only if most of it lies there. */
static gboolean is_silenced(const ChannelCursor *stream, const Silences *silences)
{
    const Segment *segment = stream->segment;
    const Silence *silence = silences_find(silences, stream->middle);
    if (!silence || (segment->detail && segment->detail->word_count))
        return silence != NULL;
    return !(2 * (fmin(silence->end, segment->end) - fmax(silence->start, segment->start)) <
             segment->end - segment->start);
}

/* The hypothesis's segments without the words that the reference says to ignore. A channel that
 * corresponds to one of the reference's heeds that one alone. */
static const Segment *drop_ignored_words(const Pairing *pairing, SegmentRange reference,
                                         SegmentRange hypothesis, guint32 *count)
{
    const Segment *said = pairing->reference->segments.items + reference.first;
    const Segment *heard = pairing->hypothesis->transcript->segments.items + hypothesis.first;
    gboolean any_ignored = FALSE;
    for (guint32 i = 0; i < reference.count; i++)
        any_ignored |= (said[i].flags & SEGMENT_IGNORED) != 0;
    *count = hypothesis.count;
    if (!any_ignored || isnan(heard->start))
        return heard;

    Channels ours = list_channels(pairing->reference, reference);
    Channels theirs = list_channels(pairing->hypothesis->transcript, hypothesis);
    g_autofree guint32 *members = g_new(guint32, reference.count);
    Silences silences[MOST_CHANNELS] = {0};
    /* One channel against several may hold the speech of them all. */
    for (guint i = 0; i < MAX(theirs.count, 1); i++) {
        const char *channel = theirs.count > 1 ? our_channel(&ours, &theirs, i) : NULL;
        silences_set(&silences[i], pairing->reference->segments.items, members,
                     list_members(pairing, reference, channel, members));
    }

    ChannelCursor stream = open_stream(pairing, heard, hypothesis.count, NULL);
    while (stream.segment < stream.end) {
        const Segment *segment = stream.segment;
        const Silences *own =
            &silences[theirs.count ? find_channel(&theirs, segment_channel(segment)) : 0];
        gboolean dropped = is_silenced(&stream, own);
        SegmentPart first = stream.piece, last = first;
        for (; stream.segment == segment && is_silenced(&stream, own) == dropped; advance(&stream))
            last = stream.piece;
        if (!dropped)
            array_push(&stream.slices, piece_slice(segment, &first, &last, stream.memory));
    }
    heard = keep_slices(&stream, count);
    array_free(&stream.slices);
    for (guint i = 0; i < MOST_CHANNELS; i++)
        array_free(&silences[i]);
    return heard;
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
        if (pairing->reference->segments.items[members[first]].flags & SEGMENT_IGNORED) {
            stream.begun = passage.hyp_count ? NULL : stream.begun;
            continue;
        }
        guint32 *utterances = arena_alloc(stream.memory, (end - first) * sizeof *utterances);
        for (gsize i = first; i < end; i++)
            utterances[passage.utterance_count++] = pairing->numbers[members[i]];
        passage.utterances = utterances;
        array_push(&pairing->hypothesis->passages, passage);
    }
    array_free(&stream.slices);
}

static void note_channel(Pairing *pairing, Leftovers *leftovers, const char *recording,
                         const char *channel)
{
    g_autofree char *name = g_strjoin(" ", recording, channel, NULL);
    leftovers_add(leftovers,
                  arena_string(&pairing->hypothesis->transcript->memory, name, strlen(name)));
}

/* Pairs all channels as one, in which an ignored segment must not take the others' words. */
static void pair_mixed(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis,
                       guint32 *members)
{
    gsize count = 0;
    for (guint32 i = reference.first; i < reference.first + reference.count; i++)
        if (!(pairing->reference->segments.items[i].flags & SEGMENT_IGNORED))
            members[count++] = i;
    guint32 kept = 0;
    const Segment *heard = drop_ignored_words(pairing, reference, hypothesis, &kept);
    pair_channel(pairing, members, count, open_stream(pairing, heard, kept, NULL));
}

void pair_by_time(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    Channels ours = list_channels(pairing->reference, reference);
    Channels theirs = list_channels(pairing->hypothesis->transcript, hypothesis);
    const char *recording = pairing->reference->segments.items[reference.first].recording;
    g_autofree guint32 *members = g_new(guint32, reference.count);
    const Segment *heard = pairing->hypothesis->transcript->segments.items + hypothesis.first;
    gboolean by_name = count_shared(&ours, &theirs) > 0;
    gsize before = pairing->hypothesis->passages.count;

    if (!correspond(&ours, &theirs)) {
        pair_mixed(pairing, reference, hypothesis, members);
        return;
    }
    for (guint i = 0; i < ours.count; i++) {
        gsize count = list_members(pairing, reference, ours.names[i], members);
        int other = by_name ? find_channel(&theirs, ours.names[i]) : (int)i;
        if (other >= 0) {
            pair_channel(pairing, members, count,
                         open_stream(pairing, heard, hypothesis.count, theirs.names[other]));
            continue;
        }
        note_channel(pairing, &pairing->missing, recording, ours.names[i]);
        for (gsize k = 0; k < count; k++)
            pairing_add_missing(pairing, members[k]);
    }
    for (guint i = 0; by_name && i < theirs.count; i++)
        if (find_channel(&ours, theirs.names[i]) < 0)
            note_channel(pairing, &pairing->unpaired, recording, theirs.names[i]);
    passages_sort(&pairing->hypothesis->passages, before);
}

void pair_whole(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    guint32 count = 0;
    const Segment *heard = drop_ignored_words(pairing, reference, hypothesis, &count);
    pairing_add(pairing, reference, heard, count);
}
