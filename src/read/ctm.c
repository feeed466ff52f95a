/* NIST's CTM: on each line a recording, channel, start, duration, word and confidence. */
#include "read/nist.h"

enum { MOST_ENTRIES = 30000000 };

typedef struct {
    Span recording, channel, start, duration, word, confidence, speaker;
} Fields;

/* A word, or a whole group of alternatives, before sorting. */
typedef struct {
    double start;
    const char *text; /* its first line in the source */
    guint32 line;
    guint32 stream; /* its recording and channel, numbered in order of appearance */
} Entry;

typedef struct {
    const char *recording;
    const char *channel;
} Stream;

typedef struct {
    Reader *reader;
    Vocabulary *stream_keys;
    GHashTable *spellings;
    ARRAY_OF(Stream) streams;
    ARRAY_OF(Entry) entries;
    gboolean sorted;
} Ctm;

typedef enum { ALT_NONE = -1, ALT_BEGIN, ALT_NEXT, ALT_END } AltMark;

static Fields split_fields(Span line)
{
    Fields fields;
    fields.recording = span_take_word(&line);
    fields.channel = span_take_word(&line);
    fields.start = span_take_word(&line);
    fields.duration = span_take_word(&line);
    fields.word = span_take_word(&line);
    fields.confidence = span_take_word(&line);
    span_take_word(&line); /* the token's type */
    fields.speaker = span_take_word(&line);
    return fields;
}

static AltMark alt_mark(Span word)
{
    return span_starts(word, "<") ? span_rank(word, "<ALT_BEGIN> <ALT> <ALT_END>") : ALT_NONE;
}

static gboolean is_confidence(Span field)
{
    return !field.length || !isnan(span_number(field)) || span_among(field, "NA <NA> nan * -");
}

static gboolean is_ctm_line(Span line)
{
    Fields fields = split_fields(line);
    return alt_mark(fields.word) != ALT_NONE ||
           (fields.word.length && span_number(fields.start) >= 0 &&
            span_number(fields.duration) >= 0 && span_has(fields.duration, '.') &&
            (span_has(fields.start, '.') || isnan(span_number(fields.word))) &&
            is_confidence(fields.confidence));
}

static gboolean fits_ctm(Span text)
{
    return most_lines_are(text, is_ctm_line);
}

static guint32 find_stream(Ctm *ctm, const Fields *fields)
{
    Stream stream = {nist_name(ctm->reader, ctm->spellings, fields->recording),
                     nist_name(ctm->reader, ctm->spellings, fields->channel)};
    WordId id = vocabulary_intern(ctm->stream_keys, (const char *)&stream, sizeof stream);
    if (id == ctm->streams.count)
        array_push(&ctm->streams, stream);
    return id;
}

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    if (a->stream != b->stream)
        return a->stream < b->stream ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->line < b->line ? -1 : 1;
}

static gboolean check_line(const Ctm *ctm, const Fields *fields, guint line, GError **error)
{
    if (ctm->entries.count == MOST_ENTRIES)
        return fail_at(error, ctm->reader->path, line,
                       _("the file has more than the limit of %d words; split it"), MOST_ENTRIES);
    if (alt_mark(fields->word) != ALT_NONE ||
        (fields->word.length && !isnan(span_number(fields->start)) &&
         span_number(fields->duration) >= 0 && is_confidence(fields->confidence)))
        return TRUE;
    return fail_at(error, ctm->reader->path, line,
                   _("a CTM line needs a recording, channel, start, duration and one word, as in "
                     "“call 1 0.50 0.25 hello”"));
}

static gboolean fail_alternatives(const Ctm *ctm, guint line, GError **error)
{
    return fail_at(error, ctm->reader->path, line,
                   _("alternatives must stand between one <ALT_BEGIN> and one <ALT_END>"));
}

static gboolean list_entries(Ctm *ctm, GError **error)
{
    Lines lines = {ctm->reader->text, 0};
    Span key = {"", 0};
    Entry entry = {0};
    int depth = 0;
    gboolean timed = FALSE;

    for (Span line; nist_next_line(&lines, &line);) {
        Fields fields = split_fields(line);
        AltMark mark = alt_mark(fields.word);
        if (!check_line(ctm, &fields, lines.number, error))
            return FALSE;
        if (depth == 0) {
            if (mark > ALT_BEGIN)
                return fail_alternatives(ctm, lines.number, error);
            Span own_key = span_between(line.text, span_end(fields.channel));
            if (!span_equal(key, own_key))
                entry.stream = find_stream(ctm, &fields);
            key = own_key;
            entry.text = line.text;
            entry.line = lines.number;
            timed = FALSE;
        }
        if (mark == ALT_NONE && !timed)
            entry.start = span_number(fields.start);
        timed |= mark == ALT_NONE;
        depth += (mark == ALT_BEGIN) - (mark == ALT_END);
        if (depth > 0)
            continue;
        if (ctm->entries.count)
            ctm->sorted &= compare_entries(&ctm->entries.items[ctm->entries.count - 1], &entry) < 0;
        array_push(&ctm->entries, entry);
    }
    return depth == 0 || fail_alternatives(ctm, entry.line, error);
}

static void draft_line(Reader *reader, const Fields *fields)
{
    double start = span_number(fields->start), duration = span_number(fields->duration);
    gsize offset = reader->draft->len + (reader->draft->len > 0);
    nist_draft_text(reader, fields->word);
    draft_time(
        reader, offset,
        (WordTime){(float)start, (float)(start + duration), (float)span_number(fields->confidence)},
        start + duration / 2);
}

/* Drafts the entry whose first line is `fields`, with the rest of its lines in `lines`. */
static void draft_entry(Reader *reader, Fields fields, Lines lines)
{
    static const char *const signs[] = {"{", "/", "}"};
    AltMark previous = ALT_NONE;
    int depth = 0;
    for (Span line;; fields = split_fields(line)) {
        AltMark mark = alt_mark(fields.word);
        if (mark > ALT_BEGIN && (previous == ALT_BEGIN || previous == ALT_NEXT))
            draft_text(reader, span_of("@"));
        if (mark == ALT_NONE)
            draft_line(reader, &fields);
        else
            draft_text(reader, span_of(signs[mark]));
        depth += (mark == ALT_BEGIN) - (mark == ALT_END);
        previous = mark;
        if (depth == 0 || !nist_next_line(&lines, &line))
            return;
    }
}

static void add_runs(Ctm *ctm)
{
    Reader *reader = ctm->reader;
    Segment run = reader_segment(reader, 0);
    Span speaker = {"", 0};

    for (gsize i = 0; i < ctm->entries.count; i++) {
        const Entry *entry = &ctm->entries.items[i];
        Lines lines = {span_between(entry->text, span_end(reader->text)), 0};
        Fields fields = split_fields(span_take_until(&lines.rest, '\n'));
        if (i == 0 || entry->stream != entry[-1].stream ||
            (fields.speaker.length && !span_equal(fields.speaker, speaker))) {
            draft_add_run(reader, run);
            speaker = fields.speaker;
            run = reader_segment(reader, entry->line);
            run.recording = ctm->streams.items[entry->stream].recording;
            run.speaker = span_among(speaker, "NA <NA> null") ? NULL : reader_name(reader, speaker);
            run.flags = SEGMENT_MARKUP;
            segment_edit_detail(&run, &reader->transcript->memory)->channel =
                ctm->streams.items[entry->stream].channel;
        }
        draft_entry(reader, fields, lines);
    }
    draft_add_run(reader, run);
}

static gboolean read_ctm(Reader *reader, GError **error)
{
    g_autoptr(Vocabulary) stream_keys = vocabulary_new();
    g_autoptr(GHashTable) spellings = nist_spellings_new();
    Ctm ctm = {
        .reader = reader, .stream_keys = stream_keys, .spellings = spellings, .sorted = TRUE};
    gboolean done = list_entries(&ctm, error);

    reader->transcript->recording_source = NAMED_IN_TEXT;
    if (done && !ctm.sorted)
        qsort(ctm.entries.items, ctm.entries.count, sizeof(Entry), compare_entries);
    if (done)
        add_runs(&ctm);
    array_free(&ctm.entries);
    array_free(&ctm.streams);
    return done;
}

const Format ctm_format = {.name = "ctm", .extensions = "ctm", .fits = fits_ctm, .read = read_ctm};
