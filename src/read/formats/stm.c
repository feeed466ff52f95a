/* NIST's STM: on each line a recording, channel, speaker, start, end, <labels> and words. */
#include "read/formats/nist.h"
#include "read/odd_times.h"

enum { MOST_LABELS = 64 };

typedef struct {
    Span recording, channel, speaker, start, end, words;
} StmFields;

typedef struct {
    Reader *reader;
    GHashTable *spellings;
    GHashTable *categories; /* a declared label, in lower case → its category's title */
    GHashTable *attributes; /* a line's <labels> → their Attributes */
    const char *category;   /* the one last declared */
} Stm;

static StmFields split_fields(Span line)
{
    StmFields fields;
    fields.recording = span_take_word(&line);
    fields.channel = span_take_word(&line);
    fields.speaker = span_take_word(&line);
    fields.start = span_take_word(&line);
    fields.end = span_take_word(&line);
    fields.words = span_trim(line);
    return fields;
}

static gboolean is_stm_line(Span line)
{
    StmFields fields = split_fields(line);
    if (!(span_number(fields.start) <= span_number(fields.end)))
        return FALSE;
    /* The numbers may be those of a sentence, or of spoken digits. */
    return (nist_is_channel(fields.channel) &&
            (span_has(fields.start, '.') || span_has(fields.end, '.'))) ||
           (span_among(fields.channel, "1 2 a b") && isnan(span_number(fields.speaker)) &&
            (fields.channel.text[0] != 'a' || span_starts(fields.start, "0")));
}

static gboolean fits_stm(Span text)
{
    return most_lines_are(text, is_stm_line);
}

static Span take_quoted(Span *rest)
{
    span_take_until(rest, '"');
    return span_take_until(rest, '"');
}

/* ;; CATEGORY "1" "Sex" "" and below it ;; LABEL "F" "Female" "" */
static void read_declaration(Stm *stm, Span comment)
{
    Span keyword = span_take_word(&comment), id = take_quoted(&comment);
    if (span_among(keyword, "category")) {
        Span title = take_quoted(&comment);
        g_autofree char *key = g_utf8_strdown(title.text, (gssize)title.length);
        stm->category = reader_name(stm->reader, span_of(g_strdelimit(key, " ,=", '_')));
    } else if (span_among(keyword, "label") && stm->category) {
        g_hash_table_insert(stm->categories, g_ascii_strdown(id.text, (gssize)id.length),
                            (gpointer)stm->category);
    }
}

/* All labels together are "labels"; each is also under its category's title or its place. */
static Attributes parse_labels(Stm *stm, Span labels)
{
    const char *pairs[2 * MOST_LABELS + 3] = {"labels", reader_name(stm->reader, labels)};
    gsize count = 2;
    for (guint place = 1; labels.length && place <= MOST_LABELS; place++) {
        Span label = span_take_until(&labels, ',');
        g_autofree char *id = g_ascii_strdown(label.text, (gssize)label.length);
        g_autofree char *numbered = g_strdup_printf("label%u", place);
        const char *key = g_hash_table_lookup(stm->categories, id);
        if (!key || attributes_get(pairs, key))
            key = reader_name(stm->reader, span_of(numbered));
        if (label.length && !attributes_get(pairs, key)) {
            pairs[count++] = key;
            pairs[count++] = reader_name(stm->reader, label);
        }
    }
    return arena_copy(&stm->reader->transcript->memory, pairs, (count + 1) * sizeof *pairs);
}

static Attributes take_labels(Stm *stm, Span *words)
{
    Span rest = *words, first = span_take_word(&rest);
    if (!span_starts(first, "<") || !span_ends(first, ">"))
        return NULL;
    Span labels = {first.text + 1, first.length - 2};
    /* These are marks in the text, and so is the first of a pair of tags. */
    if (span_among(labels, "unintelligible inaudible unk unin unin/") ||
        (!span_has(labels, ',') && span_find(rest, "</")))
        return NULL;
    *words = rest;
    const char *key = reader_name(stm->reader, labels);
    if (key && !g_hash_table_contains(stm->attributes, key))
        g_hash_table_insert(stm->attributes, (gpointer)key, (gpointer)parse_labels(stm, labels));
    return g_hash_table_lookup(stm->attributes, key);
}

static gboolean is_ignored(Span words)
{
    for (Span word; (word = span_take_word(&words)).length;)
        if (word.length >= strlen("IGNORETIMESEGMENTINSCORING") &&
            span_among(word, "IGNORE_TIME_SEGMENT_IN_SCORING IGNORETIMESEGMENTINSCORING"))
            return TRUE;
    return FALSE;
}

static gboolean read_line(Stm *stm, Span line, guint number, GError **error)
{
    Reader *reader = stm->reader;
    StmFields fields = split_fields(line);
    Segment segment = reader_segment(reader, number);
    segment.start = stated_time(fields.start, span_number(fields.start));
    segment.end = stated_time(fields.end, span_number(fields.end));
    if (!isfinite(segment.start + segment.end) &&
        !(may_be_time(fields.start) && may_be_time(fields.end)))
        return fail_at(error, reader->path, number,
                       _("an STM line needs a recording, channel, speaker, start and end before "
                         "its words, as in “call 1 A 0.5 2.0 hello”"));
    segment.recording = nist_name(reader, stm->spellings, fields.recording);
    /* These stand in the speaker's place where nobody speaks. */
    if (!span_among(fields.speaker, "inter_segment_gap intersegment_gap excluded_region"))
        segment.speaker = reader_name(reader, fields.speaker);
    segment.flags = SEGMENT_MARKUP;
    SegmentDetail *detail = segment_edit_detail(&segment, &reader->transcript->memory);
    detail->channel = nist_name(reader, stm->spellings, fields.channel);
    detail->attributes = take_labels(stm, &fields.words);
    if (is_ignored(fields.words))
        segment.flags |= SEGMENT_IGNORED;
    else
        nist_draft_text(reader, fields.words);
    draft_add_segment(reader, segment);
    return TRUE;
}

static gboolean read_stm(Reader *reader, GError **error)
{
    g_autoptr(GHashTable) spellings = nist_spellings_new();
    g_autoptr(GHashTable) categories = nist_spellings_new();
    g_autoptr(GHashTable) attributes = g_hash_table_new(NULL, NULL);
    Stm stm = {reader, spellings, categories, attributes, NULL};
    Lines lines = {reader->text, 0};

    reader->transcript->recording_source = NAMED_IN_TEXT;
    for (Span line; !reader->overflowed && lines_next_filled(&lines, &line);) {
        if (span_starts(line, ";;"))
            read_declaration(&stm, span_after(line, 2));
        else if (!read_line(&stm, line, lines.number, error))
            return FALSE;
    }
    return TRUE;
}

const Format stm_format = {.name = "stm", .extensions = "stm", .fits = fits_stm, .read = read_stm};
