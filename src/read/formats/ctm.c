/* NIST's CTM: on each line a recording, channel, start, duration, word and confidence. */
#include "read/formats/nist.h"
#include "read/odd_times.h"

enum { MOST_WORDS = 16000000 };

typedef enum { ALT_NONE = -1, ALT_BEGIN, ALT_NEXT, ALT_END } AltMark;

/* The fields after the channel. */
typedef struct {
    Span start, duration, word, confidence, speaker;
} CtmFields;

/* A line. Those of a group of alternatives share the `order` of its first word. */
typedef struct {
    double order;
    const char *word;
    guint32 length;
    guint32 line;
    guint32 stream; /* its recording and channel, numbered in order of appearance */
    WordId speaker;
    WordTime time;
    float middle;
} CtmLine;

typedef struct {
    const char *recording;
    const char *channel;
} CtmChannel;

typedef struct {
    Reader *reader;
    Vocabulary *stream_keys;
    Vocabulary *speakers;
    GHashTable *spellings;
    ARRAY_OF(CtmChannel) streams;
    ARRAY_OF(CtmLine) entries;
    Span key; /* the last line's recording and channel, and the space after them */
    guint32 stream;
} Ctm;

static CtmFields split_fields(Span rest)
{
    CtmFields fields = {.speaker = {"", 0}};
    fields.start = span_take_word(&rest);
    fields.duration = span_take_word(&rest);
    fields.word = span_take_word(&rest);
    fields.confidence = span_take_word(&rest);
    if (span_take_word(&rest).length) /* the token's type */
        fields.speaker = span_take_word(&rest);
    return fields;
}

static AltMark alt_mark(Span word)
{
    return span_starts(word, "<") ? span_rank(word, "<ALT_BEGIN> <ALT> <ALT_END>") : ALT_NONE;
}

static gboolean is_unstated(Span field)
{
    return !field.length || span_among(field, "NA <NA> nan null * -");
}

static gboolean is_ctm_line(Span line)
{
    span_take_word(&line);
    if (!nist_is_channel(span_take_word(&line)))
        return FALSE;
    CtmFields fields = split_fields(line);
    return alt_mark(fields.word) != ALT_NONE ||
           (fields.word.length && span_number(fields.start) >= 0 &&
            span_number(fields.duration) >= 0 && span_has(fields.duration, '.') &&
            (span_has(fields.start, '.') || isnan(span_number(fields.word))) &&
            (is_unstated(fields.confidence) || !isnan(span_number(fields.confidence))));
}

static gboolean fits_ctm(Span text)
{
    return most_lines_are(text, is_ctm_line);
}

/* Removes the recording and channel from `line`. */
static guint32 take_stream(Ctm *ctm, Span *line)
{
    const char *start = line->text;
    if (ctm->key.length && line->length > ctm->key.length &&
        memcmp(start, ctm->key.text, ctm->key.length) == 0) {
        *line = span_after(*line, ctm->key.length);
        return ctm->stream;
    }
    CtmChannel stream;
    stream.recording = nist_name(ctm->reader, ctm->spellings, span_take_word(line));
    stream.channel = nist_name(ctm->reader, ctm->spellings, span_take_word(line));
    ctm->key = span_between(start, line->text + (line->length > 0));
    ctm->stream = vocabulary_intern(ctm->stream_keys, (const char *)&stream, sizeof stream);
    if (ctm->stream == ctm->streams.count)
        array_push(&ctm->streams, stream);
    return ctm->stream;
}

static float rounded_down(double value)
{
    float rounded = (float)value;
    return rounded > value ? nextafterf(rounded, -INFINITY) : rounded;
}

/* A word without a start stays after the one on the line before. */
static void distrust_time(const Ctm *ctm, CtmLine *entry)
{
    entry->time.end = ODD_TIME;
    if (isnan(entry->order)) {
        gboolean follows = entry > ctm->entries.items && entry[-1].stream == entry->stream;
        entry->order = follows ? entry[-1].order : 0;
        entry->time.start = ODD_TIME;
    }
}

static gboolean add_entry(Ctm *ctm, Span line, guint number, GError **error)
{
    guint32 stream = take_stream(ctm, &line);
    CtmFields fields = split_fields(line);
    double start = span_number(fields.start), duration = span_number(fields.duration);
    double confidence = span_number(fields.confidence);

    if (ctm->entries.count == MOST_WORDS)
        return fail_at(error, ctm->reader->path, number,
                       _("the file has more than the limit of %d words; split it"), MOST_WORDS);
    if (alt_mark(fields.word) != ALT_NONE)
        start = NAN;
    else if (!fields.word.length ||
             (isnan(start + duration) &&
              !(may_be_time(fields.start) && may_be_time(fields.duration))) ||
             (isnan(confidence) && !is_unstated(fields.confidence)))
        return fail_at(error, ctm->reader->path, number,
                       _("a CTM line needs a recording, channel, start, duration and one word, as "
                         "in “call 1 0.50 0.25 hello”"));
    CtmLine *entry = array_extend(&ctm->entries, 1);
    *entry = (CtmLine){.order = start,
                       .word = fields.word.text,
                       .length = (guint32)fields.word.length,
                       .line = number,
                       .stream = stream,
                       .speaker = is_unstated(fields.speaker)
                                      ? NO_WORD
                                      : vocabulary_intern(ctm->speakers, fields.speaker.text,
                                                          fields.speaker.length),
                       .time = {(float)start, (float)(start + duration), (float)confidence},
                       .middle = rounded_down(start + duration / 2)};
    if (!(start + duration >= start) && alt_mark(fields.word) == ALT_NONE)
        distrust_time(ctm, entry);
    return TRUE;
}

static AltMark mark_of(const CtmLine *entry)
{
    return alt_mark((Span){entry->word, entry->length});
}

/* Makes the lines of each group of alternatives stay together. */
static gboolean bind_groups(const Ctm *ctm, GError **error)
{
    CtmLine *entries = ctm->entries.items;
    for (gsize first = 0, end = 0; first < ctm->entries.count; first = end) {
        CtmLine lead = entries[first];
        int depth = 0;
        do {
            AltMark mark = mark_of(&entries[end]);
            depth += mark > ALT_BEGIN && !depth ? -1 : (mark == ALT_BEGIN) - (mark == ALT_END);
            lead = isnan(lead.order) ? entries[end] : lead;
        } while (++end < ctm->entries.count && depth > 0);
        if (depth)
            return fail_at(error, ctm->reader->path, entries[first].line,
                           _("alternatives must stand between <ALT_BEGIN> and <ALT_END>"));
        for (gsize i = first; i < end; i++) {
            entries[i].order = isnan(lead.order) ? 0 : lead.order;
            entries[i].stream = lead.stream;
            entries[i].speaker = lead.speaker;
        }
    }
    return TRUE;
}

static int compare_entries(const void *left, const void *right)
{
    const CtmLine *a = left, *b = right;
    if (a->stream != b->stream)
        return a->stream < b->stream ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return a->line < b->line ? -1 : 1;
}

static void sort_entries(const Ctm *ctm)
{
    for (gsize i = 1; i < ctm->entries.count; i++) {
        if (compare_entries(&ctm->entries.items[i - 1], &ctm->entries.items[i]) > 0) {
            qsort(ctm->entries.items, ctm->entries.count, sizeof(CtmLine), compare_entries);
            return;
        }
    }
}

static void draft_entry(Reader *reader, const CtmLine *entry)
{
    static const char *const signs[] = {"{", "/", "}"};
    gsize offset = reader->draft->len + (reader->draft->len > 0);
    AltMark mark = mark_of(entry);
    if (mark == ALT_NONE) {
        nist_draft_text(reader, (Span){entry->word, entry->length});
        reader->line = entry->line;
        draft_time(reader, offset, entry->time, entry->middle);
        return;
    }
    if (mark != ALT_BEGIN && (mark_of(entry - 1) == ALT_BEGIN || mark_of(entry - 1) == ALT_NEXT))
        draft_text(reader, span_of("@"));
    draft_text(reader, span_of(signs[mark]));
}

static void add_runs(const Ctm *ctm)
{
    Reader *reader = ctm->reader;
    Segment run = reader_segment(reader, 0);
    for (gsize i = 0; i < ctm->entries.count; i++) {
        const CtmLine *entry = &ctm->entries.items[i];
        if (i == 0 || entry->stream != entry[-1].stream || entry->speaker != entry[-1].speaker) {
            const CtmChannel *stream = &ctm->streams.items[entry->stream];
            draft_add_run(reader, run);
            run = reader_segment(reader, entry->line);
            run.recording = stream->recording;
            run.flags = SEGMENT_MARKUP;
            if (entry->speaker != NO_WORD)
                run.speaker =
                    reader_name(reader, span_of(vocabulary_text(ctm->speakers, entry->speaker)));
            segment_edit_detail(&run, &reader->transcript->memory)->channel = stream->channel;
        }
        draft_entry(reader, entry);
    }
    draft_add_run(reader, run);
}

static gboolean read_ctm(Reader *reader, GError **error)
{
    g_autoptr(Vocabulary) stream_keys = vocabulary_new();
    g_autoptr(Vocabulary) speakers = vocabulary_new();
    g_autoptr(GHashTable) spellings = nist_spellings_new();
    Ctm ctm = {
        .reader = reader, .stream_keys = stream_keys, .speakers = speakers, .spellings = spellings};
    Lines lines = {reader->text, 0};
    gboolean done = TRUE;

    reader->transcript->recording_source = NAMED_IN_TEXT;
    for (Span line; done && nist_next_line(&lines, &line);)
        done = add_entry(&ctm, line, lines.number, error);
    done = done && bind_groups(&ctm, error);
    if (done) {
        sort_entries(&ctm);
        add_runs(&ctm);
    }
    array_free(&ctm.entries);
    array_free(&ctm.streams);
    return done;
}

const Format ctm_format = {.name = "ctm", .extensions = "ctm", .fits = fits_ctm, .read = read_ctm};
