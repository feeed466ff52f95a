/* Rev's NLP: a header, then on each line a word and its properties with bars between them. */
#include "read/formats.h"
#include "read/odd_times.h"

typedef enum { TOKEN, SPEAKER, START, END, AFTER, BEFORE, CONFIDENCE, TAGS, FIELD_COUNT } NlpField;
#define FIELD_NAMES "token speaker ts endTs punctuation prepunctuation confidence tags"

enum { MOST_COLUMNS = 32 };

typedef struct {
    int fields[MOST_COLUMNS]; /* the Field of each column, or -1 */
    int count;                /* up to the last column that is one */
} NlpColumns;

static gboolean is_header(Span line)
{
    return span_among(span_trim(span_take_until(&line, '|')), "token") &&
           span_among(span_trim(span_take_until(&line, '|')), "speaker");
}

static gboolean fits_nlp(Span text)
{
    text = span_trim(text);
    return is_header(span_take_until(&text, '\n'));
}

static NlpColumns read_header(Span line, Side side)
{
    NlpColumns layout = {0};
    for (int i = 0; i < MOST_COLUMNS && line.length; i++) {
        layout.fields[i] = span_rank(span_trim(span_take_until(&line, '|')), FIELD_NAMES);
        if (layout.fields[i] == TAGS && side != SIDE_REFERENCE)
            layout.fields[i] = -1;
        if (layout.fields[i] >= 0)
            layout.count = i + 1;
    }
    return layout;
}

/* The cells are too short for memchr to pay. */
static void split_fields(const NlpColumns *layout, Span line, Span fields[FIELD_COUNT])
{
    const char *at = line.text, *end = span_end(line);
    for (int i = 0; i < layout->count; i++) {
        const char *start = at;
        while (at < end && *at != '|')
            at++;
        if (layout->fields[i] >= 0)
            fields[layout->fields[i]] = span_trim(span_between(start, at));
        at += at < end;
    }
}

static void draft_token(Reader *reader, const Span fields[FIELD_COUNT], double start, double end)
{
    GString *draft = reader->draft;
    draft_word(reader, fields[TOKEN], start, end, span_number(fields[CONFIDENCE]));
    if (!fields[TOKEN].length)
        return;
    if (fields[BEFORE].length)
        g_string_insert_len(draft, (gssize)(draft->len - fields[TOKEN].length), fields[BEFORE].text,
                            (gssize)fields[BEFORE].length);
    /* A dash that is punctuation must not make the word look like a fragment. */
    if (span_equal(fields[AFTER], span_of("-")))
        g_string_append(draft, "—");
    else if (fields[AFTER].length)
        g_string_append_len(draft, fields[AFTER].text, (gssize)fields[AFTER].length);
}

/* The entities in the draft, and the tag of its last word, as in "7:MONEY". */
typedef struct {
    ARRAY_OF(EntitySpan) spans;
    Span last_tag;
} DraftEntities;

static void draft_entities_clear(DraftEntities *entities)
{
    array_free(&entities->spans);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DraftEntities, draft_entities_clear)

/* Tags the draft from `start` on with the first of a list such as ['7:MONEY']. Neighbours with the
 * same tag are one entity. */
static void tag_token(Reader *reader, DraftEntities *entities, Span tags, gsize start)
{
    Span tag = span_strip(span_take_until(&tags, ','), "[]'\" "), class = tag;
    span_take_until(&class, ':');
    if (class.length && !span_equal(tag, entities->last_tag))
        array_push(&entities->spans, (EntitySpan){start, 0, reader_name(reader, class)});
    if (class.length) {
        EntitySpan *last = &entities->spans.items[entities->spans.count - 1];
        last->length = reader->draft->len - last->offset;
    }
    entities->last_tag = tag;
}

/* Cuts the draft into utterances, and gives each its part of the entities. */
static void add_run(Reader *reader, Segment run, DraftEntities *entities)
{
    Transcript *transcript = reader->transcript;
    gsize first = transcript->segments.count, next = 0;
    const EntitySpan *spans = entities->spans.items;
    draft_add_run(reader, run);
    for (gsize i = first; i < transcript->segments.count; i++) {
        Segment *segment = &transcript->segments.items[i];
        guint32 start = segment->text - transcript->segments.items[first].text;
        guint32 end = start + segment->length, count = 0;
        while (next < entities->spans.count && spans[next].offset + spans[next].length <= start)
            next++;
        while (next + count < entities->spans.count && spans[next + count].offset < end)
            count++;
        if (count == 0)
            continue;
        EntitySpan *own = arena_copy(&transcript->memory, spans + next, count * sizeof *own);
        for (EntitySpan *span = own; span < own + count; span++) {
            span->length = MIN(span->offset + span->length, end) - MAX(span->offset, start);
            span->offset = MAX(span->offset, start) - start;
        }
        SegmentDetail *detail = segment_edit_detail(segment, &transcript->memory);
        detail->entities = own;
        detail->entity_count = count;
    }
    entities->spans.count = 0;
    entities->last_tag = span_of("");
}

static gboolean read_nlp(Reader *reader, GError **error)
{
    Lines lines = {reader->text, 0};
    Span line, fields[FIELD_COUNT], speaker = {"", 0};
    if (!lines_next_filled(&lines, &line))
        return TRUE;
    if (!is_header(line))
        return fail_at(error, reader->path, lines.number,
                       _("an NLP file must begin with a header such as “token|speaker|ts|endTs”"));
    NlpColumns layout = read_header(line, reader->request.side);
    g_auto(DraftEntities) entities = {0};
    Segment run = reader_segment(reader, lines.number + 1);
    for (int i = 0; i < FIELD_COUNT; i++)
        fields[i] = speaker;
    while (lines_next_filled(&lines, &line)) {
        split_fields(&layout, line, fields);
        double start = stated_time(fields[START], span_number(fields[START]));
        double end = stated_time(fields[END], span_number(fields[END]));
        reader->line = lines.number;
        if (!span_has(line, '|'))
            return fail_at(error, reader->path, lines.number,
                           _("an NLP line needs the header's fields, as in “hello|1|0.5|0.8”"));
        if (!span_equal(fields[SPEAKER], speaker)) {
            add_run(reader, run, &entities);
            speaker = fields[SPEAKER];
            run = reader_segment(reader, lines.number);
            run.speaker = reader_name(reader, speaker);
        }
        gsize before = reader->draft->len;
        draft_token(reader, fields, start, end);
        if (reader->draft->len > before)
            tag_token(reader, &entities, fields[TAGS], before + (before > 0));
    }
    add_run(reader, run, &entities);
    return TRUE;
}

const Format nlp_format = {
    .name = "nlp", .extensions = "nlp", .fits = fits_nlp, .signed_text = TRUE, .read = read_nlp};
