/* Rev's NLP: a header, then on each line a word and its properties with bars between them. */
#include "read/formats.h"
#include "read/odd_times.h"

typedef enum { TOKEN, SPEAKER, START, END, AFTER, BEFORE, CONFIDENCE, FIELD_COUNT } NlpField;
#define FIELD_NAMES "token speaker ts endTs punctuation prepunctuation confidence"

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

static NlpColumns read_header(Span line)
{
    NlpColumns layout = {0};
    for (int i = 0; i < MOST_COLUMNS && line.length; i++) {
        layout.fields[i] = span_rank(span_trim(span_take_until(&line, '|')), FIELD_NAMES);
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

static gboolean read_nlp(Reader *reader, GError **error)
{
    Lines lines = {reader->text, 0};
    Span line, fields[FIELD_COUNT], speaker = {"", 0};
    if (!lines_next_filled(&lines, &line))
        return TRUE;
    if (!is_header(line))
        return fail_at(error, reader->path, lines.number,
                       _("an NLP file must begin with a header such as “token|speaker|ts|endTs”"));
    NlpColumns layout = read_header(line);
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
            draft_add_run(reader, run);
            speaker = fields[SPEAKER];
            run = reader_segment(reader, lines.number);
            run.speaker = reader_name(reader, speaker);
        }
        draft_token(reader, fields, start, end);
    }
    draft_add_run(reader, run);
    return TRUE;
}

const Format nlp_format = {
    .name = "nlp", .extensions = "nlp", .fits = fits_nlp, .signed_text = TRUE, .read = read_nlp};
