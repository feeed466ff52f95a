/* The bytes are the number of segments; for each its flags, the fields in which it differs from the
 * one before, and its length; and last their text, as pieces of the expected text and literals. */
#include "score/kept/kept_segments.h"

#include "read/reader.h"

#include <math.h>

enum {
    OTHER_SPEAKER = 1 << 0,
    OTHER_TIMES = 1 << 1,
    OTHER_CHANNEL = 1 << 2,
    HAS_WORDS = 1 << 3,
    OTHER_ID = 1 << 4,
    OTHER_DECODE_TIME = 1 << 5,
    HAS_ENTITIES = 1 << 6,
};

/* A piece of text that has moved is looked for by its first bytes, this near to its place. */
enum { SHORTEST_COPY = 10, SEARCH_REACH = 2048 };

static const double MILLI = 1e3, MICRO = 1e6;

static gboolean same_real(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static const SegmentDetail *detail_of(const Segment *segment)
{
    static const SegmentDetail none = {.decode_time = NAN};
    return segment->detail ? segment->detail : &none;
}

static guint find_differences(const Segment *segment, const ExpectedSegment *expected,
                              const char *channel)
{
    const SegmentDetail *detail = detail_of(segment);
    gboolean same_times =
        same_real(segment->start, expected->start) && same_real(segment->end, expected->end);
    return (g_strcmp0(segment->speaker, expected->speaker) ? OTHER_SPEAKER : 0) |
           (same_times ? 0 : OTHER_TIMES) |
           (g_strcmp0(detail->channel, channel) ? OTHER_CHANNEL : 0) |
           (detail->word_count ? HAS_WORDS : 0) | (detail->entity_count ? HAS_ENTITIES : 0) |
           (g_strcmp0(segment->id, expected->id) ? OTHER_ID : 0) |
           (same_real(detail->decode_time, expected->decode_time) ? 0 : OTHER_DECODE_TIME);
}

gboolean segment_is_expected(const Segment *segment, const ExpectedSegment *expected)
{
    return !segment->flags && segment->length == expected->text.size &&
           !find_differences(segment, expected, NULL) &&
           memcmp(segment->text, expected->text.bytes, segment->length) == 0;
}

Segment segment_as_expected(const ExpectedSegment *expected, Arena *memory)
{
    Segment segment = {(const char *)expected->text.bytes,
                       expected->id,
                       expected->recording,
                       expected->speaker,
                       .start = expected->start,
                       .end = expected->end,
                       .length = expected->text.size};
    if (!isnan(expected->decode_time))
        segment_edit_detail(&segment, memory)->decode_time = expected->decode_time;
    return segment;
}

/* A run of decimals, such as times in whole milliseconds, each stored as its step from the last. */
typedef struct {
    double scale;
    gboolean are_floats;
    gint64 last;
} Decimals;

enum { DECIMAL_UNKNOWN, DECIMAL_INEXACT, DECIMAL_FIRST_STEP };

static double decimal_value(const Decimals *run, gint64 units)
{
    double value = (double)units / run->scale;
    return run->are_floats ? (float)value : value;
}

static void put_decimal(ByteWriter *out, Decimals *run, double value)
{
    gint64 units = fabs(value) < 1e9 ? (gint64)(value * run->scale + 0.5) : 0;
    if (isnan(value)) {
        bytes_put_number(out, DECIMAL_UNKNOWN);
    } else if (decimal_value(run, units) == value) {
        bytes_put_number(out, DECIMAL_FIRST_STEP + zigzag(units - run->last));
        run->last = units;
    } else {
        bytes_put_number(out, DECIMAL_INEXACT);
        if (run->are_floats)
            bytes_put_real(out, &(float){(float)value}, sizeof(float));
        else
            bytes_put_real(out, &value, sizeof value);
    }
}

static double take_decimal(ByteReader *in, Decimals *run)
{
    guint64 code = bytes_take_number(in);
    float narrow;
    double wide;
    if (code == DECIMAL_UNKNOWN)
        return NAN;
    if (code >= DECIMAL_FIRST_STEP) {
        run->last = (gint64)((guint64)run->last + (guint64)unzigzag(code - DECIMAL_FIRST_STEP));
        return decimal_value(run, run->last);
    }
    if (!run->are_floats) {
        bytes_take_real(in, &wide, sizeof wide);
        return wide;
    }
    bytes_take_real(in, &narrow, sizeof narrow);
    return narrow;
}

/* A word begins with one number: the step to its offset, then whether its confidence is new, then
 * how its middle was rounded. */
enum {
    MIDDLE_NEAREST,
    MIDDLE_BELOW,
    MIDDLE_ABOVE,
    MIDDLE_OTHER,
    NEW_CONFIDENCE = 4,
    STEP_SHIFT = 3
};

static float guess_middle(WordTime time, guint rounding)
{
    float nearest = (float)(((double)time.start + time.end) / 2);
    return rounding == MIDDLE_NEAREST
               ? nearest
               : nextafterf(nearest, rounding == MIDDLE_BELOW ? -INFINITY : INFINITY);
}

static void put_words(ByteWriter *out, const SegmentDetail *detail, Decimals *times)
{
    TimedWord last = {.time.confidence = NAN};
    bytes_put_number(out, detail->word_count);
    for (const TimedWord *word = detail->words; word < detail->words + detail->word_count; word++) {
        gboolean is_new = !same_real(word->time.confidence, last.time.confidence);
        guint rounding = MIDDLE_NEAREST;
        while (rounding < MIDDLE_OTHER &&
               !same_real(guess_middle(word->time, rounding), word->middle))
            rounding++;
        bytes_put_number(out, (guint64)(word->offset - last.offset) << STEP_SHIFT |
                                  (is_new ? NEW_CONFIDENCE : 0) | rounding);
        put_decimal(out, times, word->time.start);
        put_decimal(out, times, word->time.end);
        if (is_new)
            put_decimal(out, &(Decimals){MICRO, TRUE, (gint64)MICRO}, word->time.confidence);
        if (rounding == MIDDLE_OTHER)
            bytes_put_real(out, &word->middle, sizeof word->middle);
        last = *word;
    }
}

static void take_words(ByteReader *in, Segment *segment, Decimals *times, Arena *memory)
{
    guint64 count = bytes_take_number(in);
    TimedWord word = {.time.confidence = NAN};
    if (count > in->rest.size) {
        bytes_fail(in);
        return;
    }
    TimedWord *words = arena_alloc(memory, count * sizeof *words);
    for (guint64 i = 0; i < count; i++) {
        guint64 head = bytes_take_number(in);
        guint rounding = head & MIDDLE_OTHER;
        if (head >> STEP_SHIFT > segment->length - word.offset)
            bytes_fail(in);
        else
            word.offset += head >> STEP_SHIFT;
        word.time.start = (float)take_decimal(in, times);
        word.time.end = (float)take_decimal(in, times);
        if (head & NEW_CONFIDENCE)
            word.time.confidence = (float)take_decimal(in, &(Decimals){MICRO, TRUE, (gint64)MICRO});
        if (rounding == MIDDLE_OTHER)
            bytes_take_real(in, &word.middle, sizeof word.middle);
        else
            word.middle = guess_middle(word.time, rounding);
        words[i] = word;
    }
    SegmentDetail *detail = segment_edit_detail(segment, memory);
    detail->words = words;
    detail->word_count = count;
}

static void put_entities(ByteWriter *out, const SegmentDetail *detail)
{
    bytes_put_number(out, detail->entity_count);
    for (guint32 i = 0; i < detail->entity_count; i++) {
        bytes_put_number(out, detail->entities[i].offset);
        bytes_put_number(out, detail->entities[i].length);
        bytes_put_string(out, detail->entities[i].class);
    }
}

static void take_entities(ByteReader *in, Segment *segment, Arena *memory)
{
    guint64 count = bytes_take_number(in);
    if (count > in->rest.size) {
        bytes_fail(in);
        return;
    }
    EntitySpan *spans = arena_alloc(memory, count * sizeof *spans);
    for (guint64 i = 0; i < count; i++) {
        spans[i].offset = bytes_take_number(in);
        spans[i].length = bytes_take_number(in);
        spans[i].class = bytes_take_string(in);
    }
    SegmentDetail *detail = segment_edit_detail(segment, memory);
    detail->entities = spans;
    detail->entity_count = count;
}

static gsize count_shared_bytes(Blob text, gsize at, Blob source, gsize from)
{
    gsize most = MIN(text.size - at, source.size - from), count = 0;
    while (count < most && text.bytes[at + count] == source.bytes[from + count])
        count++;
    return count;
}

/* Where in `source` the text at `at` stands: best at `next`, else near its own place. */
static gsize find_copy(Blob text, gsize at, Blob source, gsize next, gsize *length)
{
    gsize wanted = MIN(SHORTEST_COPY, text.size - at);
    *length = count_shared_bytes(text, at, source, next);
    if (*length >= wanted)
        return next;
    gsize place = (gsize)((double)at / (double)text.size * (double)source.size);
    gsize first = place - MIN(place, SEARCH_REACH), end = MIN(place + SEARCH_REACH, source.size);
    const guint8 *found =
        end > first ? memmem(source.bytes + first, end - first, text.bytes + at, wanted) : NULL;
    *length = found ? count_shared_bytes(text, at, source, found - source.bytes) : 0;
    return found ? (gsize)(found - source.bytes) : 0;
}

/* Each step is a literal, perhaps empty, and then a copy from `source`. */
static void put_text(ByteWriter *out, Blob text, Blob source)
{
    for (gsize at = 0, next = 0; at < text.size;) {
        gsize literal = at, length = 0, from = next;
        while (at < text.size && (from = find_copy(text, at, source, next, &length), !length))
            at++;
        bytes_put_number(out, at - literal);
        bytes_put(out, text.bytes + literal, at - literal);
        bytes_put_number(out, length);
        bytes_put_number(out, zigzag((gint64)(from - next)));
        at += length;
        next = from + length;
    }
}

static const char *take_text(ByteReader *in, gsize size, Blob source, Arena *memory)
{
    ByteWriter text = {0};
    array_reserve(&text, SHORTEST_COPY);
    for (gsize next = 0; text.count < size && !in->failed;) {
        Blob literal = bytes_take(in, bytes_take_number(in));
        guint64 length = bytes_take_number(in);
        guint64 from = next + (guint64)unzigzag(bytes_take_number(in));
        bytes_put(&text, literal.bytes, literal.size);
        if (from > source.size || length > source.size - from)
            bytes_fail(in);
        else if (length)
            bytes_put(&text, source.bytes + from, length);
        next = from + length;
    }
    if (text.count != size)
        bytes_fail(in);
    const char *copy = text.count ? arena_string(memory, (const char *)text.items, text.count) : "";
    array_free(&text);
    return copy;
}

static void put_name(ByteWriter *out, const char *name)
{
    bytes_put_number(out, name != NULL);
    if (name)
        bytes_put_string(out, name);
}

static const char *take_name(ByteReader *in)
{
    return bytes_take_number(in) ? bytes_take_string(in) : NULL;
}

void segments_pack(ByteWriter *out, const Segment *segments, guint32 count,
                   const ExpectedSegment *expected)
{
    Decimals times = {.scale = MILLI}, word_times = {MILLI, .are_floats = TRUE};
    ExpectedSegment last = *expected;
    const char *channel = NULL;
    ByteWriter text = {0};

    bytes_put_number(out, count);
    for (const Segment *segment = segments; count--; segment++) {
        const SegmentDetail *detail = detail_of(segment);
        guint differences = find_differences(segment, &last, channel);
        bytes_put_number(out, segment->flags);
        bytes_put_number(out, differences);
        bytes_put_number(out, segment->length);
        if (differences & OTHER_SPEAKER)
            put_name(out, last.speaker = segment->speaker);
        if (differences & OTHER_CHANNEL)
            put_name(out, channel = detail->channel);
        if (differences & OTHER_ID)
            put_name(out, last.id = segment->id);
        if (differences & OTHER_TIMES) {
            put_decimal(out, &times, last.start = segment->start);
            put_decimal(out, &times, last.end = segment->end);
        }
        if (differences & OTHER_DECODE_TIME)
            bytes_put_real(out, &detail->decode_time, sizeof detail->decode_time);
        last.decode_time = detail->decode_time;
        word_times.last = times.last;
        if (differences & HAS_WORDS)
            put_words(out, detail, &word_times);
        if (differences & HAS_ENTITIES)
            put_entities(out, detail);
        bytes_put(&text, " ", segment != segments);
        bytes_put(&text, segment->text, segment->length);
    }
    put_text(out, (Blob){text.items, text.count}, expected->text);
    array_free(&text);
}

static void share_out_text(ByteReader *in, Segment *segments, gsize count, Blob source,
                           Arena *memory)
{
    gsize size = count ? count - 1 : 0;
    for (gsize i = 0; i < count; i++)
        size += segments[i].length;
    const char *text = take_text(in, size, source, memory);
    for (gsize i = 0, at = 0; i < count && !in->failed; at += segments[i++].length + 1) {
        segments[i].text = text + at;
        if (!g_utf8_validate_len(segments[i].text, segments[i].length, NULL))
            bytes_fail(in);
    }
}

void segments_unpack(ByteReader *in, const ExpectedSegment *expected, Transcript *transcript)
{
    Decimals times = {.scale = MILLI}, word_times = {MILLI, .are_floats = TRUE};
    ExpectedSegment last = *expected;
    const char *channel = NULL;
    gsize first = transcript->segments.count;

    for (guint64 count = bytes_take_number(in); count > 0 && !in->failed; count--) {
        guint flags = bytes_take_number(in);
        guint differences = bytes_take_number(in);
        last.text.size = bytes_take_number(in);
        last.speaker = differences & OTHER_SPEAKER ? take_name(in) : last.speaker;
        channel = differences & OTHER_CHANNEL ? take_name(in) : channel;
        last.id = differences & OTHER_ID ? take_name(in) : last.id;
        if (differences & OTHER_TIMES) {
            last.start = take_decimal(in, &times);
            last.end = take_decimal(in, &times);
        }
        if (differences & OTHER_DECODE_TIME)
            bytes_take_real(in, &last.decode_time, sizeof last.decode_time);

        Segment segment = segment_as_expected(&last, &transcript->memory);
        segment.flags = flags & ~SEGMENT_IGNORED;
        if (channel)
            segment_edit_detail(&segment, &transcript->memory)->channel = channel;
        word_times.last = times.last;
        if (differences & HAS_WORDS)
            take_words(in, &segment, &word_times, &transcript->memory);
        if (differences & HAS_ENTITIES)
            take_entities(in, &segment, &transcript->memory);
        array_push(&transcript->segments, segment);
    }
    if (transcript->segments.count > first)
        share_out_text(in, transcript->segments.items + first, transcript->segments.count - first,
                       expected->text, &transcript->memory);
}
