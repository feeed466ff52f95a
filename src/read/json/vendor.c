/* Reads JSON by a vendor's description. */
#include "read/json/vendor.h"

#include "read/odd_times.h"

enum {
    LONGEST_WORD = 30, /* bytes; a Chinese sentence has no spaces either */
    MOST_ATTRIBUTES = 8,
    SAMPLE_ITEMS = 200,
    SLOWEST_SECONDS_PER_WORD = 20,
};

typedef struct {
    Reader *reader;
    const Vendor *vendor;
    JsonDocument *document;
    JsonPath paths[VENDOR_FIELDS];
    JsonValues parts, segments, words, turns, all_words;
    gsize next_word;          /* the first of `all_words` that no segment has taken */
    gsize turn;               /* the one of `turns` that was last asked for */
    double origin;            /* seconds to add to each time */
    double per_second;        /* 1000 where times that state no unit turn out to be milliseconds */
    gboolean in_channels;     /* there is more than one */
    char part[16];            /* its number, where there are several */
    Segment model;            /* the speaker and channel of the words in the draft */
    Span speaker, channel;    /* the same as the file has them */
    const JsonValue *lacking; /* the first segment or word that has no text */
    VendorField lacked;
} VendorReader;

typedef struct {
    double start, end;
} TimeSpan;

static inline const JsonValue *field(const VendorReader *in, VendorField name,
                                     const JsonValue *from)
{
    return in->paths[name].count ? json_find(&in->paths[name], from) : NULL;
}

static inline Span field_text(const VendorReader *in, VendorField name, const JsonValue *from)
{
    return json_text(field(in, name, from));
}

static inline gboolean has_flag(const VendorReader *in, VendorFlags flag)
{
    return (in->vendor->flags & flag) != 0;
}

static void list_level(const VendorReader *in, VendorField level, const JsonValue *from,
                       JsonValues *found)
{
    json_find_all(&in->paths[level], from, found);
    if (!in->vendor->paths[level])
        array_push(found, from);
}

static void note_lacking(VendorReader *in, const JsonValue *item, VendorField name)
{
    if (!in->lacking && !has_flag(in, VENDOR_OMITS_ZEROS)) {
        in->lacking = item;
        in->lacked = name;
    }
}

static TimeSpan times_of(const VendorReader *in, const JsonValue *item)
{
    TimeSpan times = {json_find_seconds(&in->paths[FIELD_START], item),
                      json_find_seconds(&in->paths[FIELD_END], item)};
    if (isnan(times.end))
        times.end = times.start + json_find_seconds(&in->paths[FIELD_DURATION], item);
    else if (isnan(times.start) && has_flag(in, VENDOR_OMITS_ZEROS))
        times.start = 0;
    return (TimeSpan){in->origin + times.start / in->per_second,
                      in->origin + times.end / in->per_second};
}

static double confidence_of(const VendorReader *in, const JsonValue *word)
{
    if (in->paths[FIELD_LOG_CONFIDENCE].count)
        return exp(json_measure(field_text(in, FIELD_LOG_CONFIDENCE, word)));
    double confidence = json_measure(field_text(in, FIELD_CONFIDENCE, word));
    return confidence == 0 && has_flag(in, VENDOR_OMITS_ZEROS) ? NAN : confidence;
}

static WordTime word_time(const VendorReader *in, const JsonValue *word, TimeSpan times)
{
    return (WordTime){(float)times.start, (float)times.end, (float)confidence_of(in, word)};
}

/* The speaker of the last turn to start by `time`. Times mostly rise from call to call. */
static Span speaker_at(VendorReader *in, double time)
{
    const JsonValue *const *turns = in->turns.items;
    while (in->turn + 1 < in->turns.count && times_of(in, turns[in->turn + 1]).start <= time)
        in->turn++;
    /* A vendor whose words name no speaker has one key for the text of words and turns. */
    return field_text(in, in->vendor->paths[FIELD_SPEAKER] ? FIELD_SPEAKER : FIELD_WORD,
                      turns[in->turn]);
}

static Span speaker_of(VendorReader *in, const JsonValue *item, double start)
{
    Span speaker = field_text(in, FIELD_SPEAKER, item);
    return speaker.length || !in->turns.count ? speaker : speaker_at(in, start);
}

static Span channel_of(const VendorReader *in, const JsonValue *item, Span otherwise)
{
    Span channel = in->in_channels ? field_text(in, FIELD_CHANNEL, item) : otherwise;
    return channel.length ? channel : otherwise;
}

/* Says who speaks next. If that is a change, the words in the draft become utterances. */
static void set_turn(VendorReader *in, Span speaker, Span channel)
{
    Reader *reader = in->reader;
    if (span_equal(speaker, in->speaker) && span_equal(channel, in->channel))
        return;
    draft_add_run(reader, in->model);
    const char *channel_name = reader_name(reader, channel);
    g_autofree char *both =
        speaker.length && channel.length && has_flag(in, VENDOR_CHANNEL_SPEAKERS)
            ? g_strdup_printf("%s-%.*s", channel_name, (int)speaker.length, speaker.text)
            : NULL;
    in->speaker = speaker;
    in->channel = span_of(channel_name ? channel_name : "");
    in->model.speaker =
        speaker.length ? reader_name(reader, both ? span_of(both) : speaker) : channel_name;
    if (channel_name || in->model.detail)
        segment_edit_detail(&in->model, &reader->transcript->memory)->channel = channel_name;
}

static gboolean is_closing_punctuation(Span text)
{
    if (g_ascii_isalnum(text.text[0]))
        return FALSE;
    for (const char *at = text.text; at < span_end(text); at = g_utf8_next_char(at))
        if (!g_utf8_strchr(".,?!;:…。，、？！；：؟،।", -1, g_utf8_get_char(at)))
            return FALSE;
    return TRUE;
}

/* Whisper's own tokens, such as [_BEG_] and <|en|>, are no text. */
static gboolean is_special_token(Span text)
{
    return span_starts(text, "[_") || span_starts(text, "<|");
}

/* Whether the words bring their own spaces, so that one without continues the word before. */
static gboolean are_pieces(const VendorReader *in, const JsonValues *words)
{
    gsize count = MIN(words->count, SAMPLE_ITEMS), spaced = 0;
    if (!has_flag(in, VENDOR_WORD_SEGMENTS) || has_flag(in, VENDOR_PIECES))
        return has_flag(in, VENDOR_PIECES);
    for (gsize i = 0; i < count; i++) {
        Span text = field_text(in, FIELD_WORD, words->items[i]);
        spaced += text.length > 1 && text.text[0] == ' ';
    }
    return spaced * 3 >= count;
}

static void extend_last_word(Reader *reader, double end)
{
    TimedWord *words = reader->draft_words.items;
    gsize count = reader->draft_words.count;
    if (count && end >= words[count - 1].time.start) {
        words[count - 1].time.end = (float)end;
        words[count - 1].middle = (words[count - 1].time.start + (float)end) / 2;
    }
}

/* Writes a sound as a mark in square brackets. */
static void draft_event(Reader *reader, Span text, TimeSpan times)
{
    if (text.length > 1 && strchr("([<", text.text[0]) && strchr(")]>", span_end(text)[-1]))
        text = (Span){text.text + 1, text.length - 2};
    g_autofree char *mark = g_strdup_printf("[%.*s]", (int)text.length, text.text);
    draft_word(reader, span_of(mark), times.start, times.end, NAN);
}

/* Takes `word` from the start of a segment's text, and says whether no space stood before it, as in
 * Japanese and Thai. Once the two differ, the text is not consulted again. */
static gboolean follows_closely(Span *text, Span word)
{
    Span rest = *text;
    while (rest.length && is_blank(rest.text[0]))
        rest = span_after(rest, 1);
    gboolean is_next = rest.length >= word.length && memcmp(rest.text, word.text, word.length) == 0;
    gboolean closely = is_next && rest.text == text->text;
    *text = span_after(rest, is_next ? word.length : rest.length);
    return closely;
}

/* Appends a word without a space before it. */
static void attach_word(Reader *reader, Span text)
{
    gsize start = reader->draft->len;
    g_string_append_len(reader->draft, text.text, (gssize)text.length);
    g_strdelimit(reader->draft->str + start, "\n", ' ');
}

/* Drafts a segment from its words. The other arguments are what the segment says itself. */
static void draft_words(VendorReader *in, const JsonValues *words, Span whole, Span speaker,
                        Span channel)
{
    Reader *reader = in->reader;
    gboolean pieces = are_pieces(in, words), open = FALSE;
    for (gsize i = 0; i < words->count; i++) {
        const JsonValue *word = words->items[i];
        if (field(in, FIELD_SKIP, word))
            continue;
        const JsonValue *value = word->type == VALUE_STRING ? word : field(in, FIELD_WORD, word);
        Span written = json_text(value), text = span_trim(written);
        if (!value || json_holds_values(value))
            note_lacking(in, word, FIELD_WORD);
        gboolean continues = open && text.text == written.text;
        open = pieces && text.length && span_end(text) == span_end(written);
        if (!text.length || is_special_token(text))
            continue;
        gboolean unspaced = whole.length && follows_closely(&whole, text);
        gboolean opening = span_equal(text, span_of("¿")) || span_equal(text, span_of("¡"));
        gboolean closing =
            !opening && (is_closing_punctuation(text) || field(in, FIELD_JOINS_PREVIOUS, word));
        open |= opening || field(in, FIELD_JOINS_NEXT, word);
        TimeSpan times = times_of(in, word);
        if (!closing)
            set_turn(in, speaker.length ? speaker : speaker_of(in, word, times.start),
                     channel_of(in, word, channel));
        if (closing || (continues && reader->draft->len)) {
            attach_word(reader, (Span){text.text, reader->draft->len ? text.length : 0});
            extend_last_word(reader, closing ? NAN : times.end);
        } else if (field(in, FIELD_IS_EVENT, word)) {
            draft_event(reader, text, times);
        } else if (unspaced) {
            draft_time(reader, reader->draft->len, word_time(in, word, times),
                       (float)(times.start + times.end) / 2);
            attach_word(reader, text);
        } else if (G_UNLIKELY(span_has(text, '\n'))) {
            draft_text(reader, text);
        } else {
            draft_word(reader, text, times.start, times.end, confidence_of(in, word));
        }
    }
}

/* Gives the drafted text the times of the segment's words. */
static void time_words(VendorReader *in)
{
    gsize place = 0;
    for (gsize i = 0; i < in->words.count; i++) {
        const JsonValue *word = in->words.items[i];
        Span written = field_text(in, FIELD_WORD, word), text = span_trim(written);
        if (!text.length || is_special_token(text) || is_closing_punctuation(text))
            continue;
        TimeSpan times = times_of(in, word);
        if (has_flag(in, VENDOR_PIECES) && place && text.text == written.text)
            extend_last_word(in->reader, times.end);
        else
            draft_time_word(in->reader, text, word_time(in, word, times), &place);
    }
}

static gboolean words_name_speakers(const VendorReader *in)
{
    for (gsize i = 0; in->paths[FIELD_SPEAKER].count && i < in->words.count; i++)
        if (field_text(in, FIELD_SPEAKER, in->words.items[i]).length)
            return TRUE;
    return FALSE;
}

static void add_attributes(const VendorReader *in, const JsonValue *item, Segment *segment)
{
    const char *pairs[2 * MOST_ATTRIBUTES + 1];
    gsize count = 0;
    JSON_FOR_EACH(member, item) {
        Span key = span_of(vocabulary_text(in->document->keys, member->key));
        if (json_text(member).length && count < 2 * (gsize)MOST_ATTRIBUTES &&
            span_among(key, in->vendor->paths[FIELD_ATTRIBUTES])) {
            pairs[count++] = reader_name(in->reader, key);
            pairs[count++] = reader_name(in->reader, json_text(member));
        }
    }
    pairs[count] = NULL;
    Arena *memory = &in->reader->transcript->memory;
    if (count)
        segment_edit_detail(segment, memory)->attributes =
            arena_copy(memory, pairs, (count + 1) * sizeof *pairs);
}

static void add_utterance(const VendorReader *in, const JsonValue *item, TimeSpan times)
{
    Reader *reader = in->reader;
    Segment segment = in->model;
    const char *recording = reader_name(reader, field_text(in, FIELD_RECORDING, item));
    if (!reader->draft->len && !recording)
        return;
    segment.start = times.start;
    segment.end = times.end;
    segment.line = json_line(in->document, item);
    if (in->paths[FIELD_ID].count)
        segment.id = reader_copy(reader, field_text(in, FIELD_ID, item));
    if (recording) {
        segment.recording = recording;
        reader->transcript->recording_source = NAMED_IN_TEXT;
    }
    if (in->paths[FIELD_ATTRIBUTES].count && item->type == VALUE_OBJECT)
        add_attributes(in, item, &segment);
    draft_add_segment(reader, segment);
}

/* Lists the words of a segment that ends at `end`, and says whether it holds them itself. */
static gboolean list_words(VendorReader *in, const JsonValue *segment, double end)
{
    json_find_all(&in->paths[FIELD_WORDS], segment, &in->words);
    if (in->words.count)
        return TRUE;
    while (in->next_word < in->all_words.count &&
           !(times_of(in, in->all_words.items[in->next_word]).start >= end))
        array_push(&in->words, in->all_words.items[in->next_word++]);
    return FALSE;
}

/* `is_listed` is false where the segment is a whole part. */
static void read_segment(VendorReader *in, const JsonValue *item, gboolean is_listed)
{
    const JsonValue *text = item->type == VALUE_STRING ? item : field(in, FIELD_TEXT, item);
    TimeSpan times = times_of(in, item);
    Span speaker = field_text(in, FIELD_SPEAKER, item);
    Span channel = channel_of(in, item, span_of(in->part));
    gboolean has_text = text && text->type == VALUE_STRING;

    gboolean has_own_words = list_words(in, item, times.end);
    gboolean by_words =
        has_own_words && (!json_text(text).length || has_flag(in, VENDOR_WORDS_FIRST) ||
                          (!speaker.length && words_name_speakers(in)));
    if (by_words) {
        draft_words(in, &in->words, json_text(has_flag(in, VENDOR_WORDS_FIRST) ? NULL : text),
                    speaker, channel);
    } else if (has_text) {
        set_turn(in, speaker_of(in, item, times.start), channel);
        draft_text(in->reader, json_text(text));
        time_words(in);
    } else if (!json_find_list(&in->paths[FIELD_WORDS], item)) {
        note_lacking(in, item, in->vendor->paths[FIELD_TEXT] ? FIELD_TEXT : FIELD_WORDS);
    }
    gboolean is_utterance = by_words ? !in->reader->draft_words.count && !isnan(times.start)
                                     : is_listed || !isnan(times.start);
    if (is_utterance && !has_flag(in, VENDOR_RUNS))
        add_utterance(in, item, times);
    else
        draft_add_run(in->reader, in->model);
}

static gboolean segments_are_words(const VendorReader *in)
{
    gboolean continued = FALSE, spaced = FALSE;
    if (!has_flag(in, VENDOR_WORD_SEGMENTS) || in->segments.count < 2)
        return FALSE;
    for (gsize i = 0; i < in->segments.count; i++) {
        const JsonValue *segment = in->segments.items[i];
        const JsonValue *value =
            segment->type == VALUE_STRING ? segment : field(in, FIELD_WORD, segment);
        Span text = json_text(value);
        if (!value || text.length > LONGEST_WORD || span_has(span_trim(text), ' '))
            return FALSE;
        spaced |= span_starts(text, " ");
        continued |= !span_starts(text, " ");
    }
    /* Pieces without any space would make one word of all. */
    return spaced || !continued || !has_flag(in, VENDOR_PIECES);
}

static double end_of_first_word(VendorReader *in, const JsonValue *segment)
{
    json_find_all(&in->paths[FIELD_WORDS], segment, &in->words);
    return in->words.count ? times_of(in, in->words.items[0]).end : NAN;
}

static gboolean same_channel(const VendorReader *in, const JsonValue *a, const JsonValue *b)
{
    return span_equal(field_text(in, FIELD_CHANNEL, a), field_text(in, FIELD_CHANNEL, b));
}

/* Drops the segments of a channel before one that repeats all their words, now with speakers. */
static void drop_recapped(VendorReader *in)
{
    enum { MOST_CHANNELS = 8 };
    const JsonValue **segments = in->segments.items;
    for (gsize from_end = 1; from_end <= MIN(in->segments.count, MOST_CHANNELS); from_end++) {
        gsize place = in->segments.count - from_end, first = 0, kept = 0;
        const JsonValue *recap = segments[place];
        while (!same_channel(in, segments[first], recap))
            first++;
        double first_end = end_of_first_word(in, segments[first]);
        gboolean repeats =
            end_of_first_word(in, recap) == first_end || !field_text(in, FIELD_TEXT, recap).length;
        if (!repeats || !words_name_speakers(in))
            continue;
        /* A recap that names no channel is of them all. */
        gboolean of_all = !field(in, FIELD_CHANNEL, recap);
        for (gsize i = 0; i < in->segments.count; i++)
            if (i >= place || !(of_all || same_channel(in, segments[i], recap)))
                segments[kept++] = segments[i];
        in->segments.count = kept;
    }
}

static gboolean names_another_channel(const VendorReader *in, const JsonValue *item, Span *first)
{
    Span channel = field_text(in, FIELD_CHANNEL, item);
    *first = first->length ? *first : channel;
    return channel.length && !span_equal(channel, *first);
}

/* What must be known of all documents before one is read. */
typedef struct {
    Span channel;
    gsize timed, slow; /* segments and words with a length, and those too long for seconds */
} VendorSurvey;

static void survey_item(VendorReader *in, const JsonValue *item, VendorField text,
                        VendorSurvey *survey)
{
    in->in_channels |= names_another_channel(in, item, &survey->channel);
    if (!has_flag(in, VENDOR_ANY_UNIT) || survey->timed == SAMPLE_ITEMS)
        return;
    TimeSpan times = times_of(in, item);
    /* Chinese has no spaces, but some six bytes in a word. */
    gsize words = (field_text(in, text, item).length + 5) / 6;
    if (times.end > times.start && words) {
        survey->timed++;
        survey->slow += times.end - times.start > (double)words * SLOWEST_SECONDS_PER_WORD;
    }
}

static gboolean is_surveyed(const VendorReader *in, const VendorSurvey *survey)
{
    return (in->in_channels || !in->paths[FIELD_CHANNEL].count) &&
           (!has_flag(in, VENDOR_ANY_UNIT) || survey->timed == SAMPLE_ITEMS);
}

static void survey_document(VendorReader *in, const JsonValue *root, VendorSurvey *survey)
{
    list_level(in, FIELD_PARTS, root, &in->parts);
    in->in_channels |= in->parts.count > 1;
    for (gsize p = 0; p < in->parts.count && !is_surveyed(in, survey); p++) {
        list_level(in, FIELD_SEGMENTS, in->parts.items[p], &in->segments);
        for (gsize s = 0; s < in->segments.count && !is_surveyed(in, survey); s++) {
            survey_item(in, in->segments.items[s], FIELD_TEXT, survey);
            json_find_all(&in->paths[FIELD_WORDS], in->segments.items[s], &in->words);
            for (gsize w = 0; w < in->words.count && !is_surveyed(in, survey); w++)
                survey_item(in, in->words.items[w], FIELD_WORD, survey);
        }
    }
}

static void read_part(VendorReader *in, const JsonValue *part)
{
    list_level(in, FIELD_SEGMENTS, part, &in->segments);
    if (has_flag(in, VENDOR_RECAPS))
        drop_recapped(in);
    if (segments_are_words(in)) {
        draft_words(in, &in->segments, span_of(""), span_of(""), span_of(in->part));
        draft_add_run(in->reader, in->model);
        return;
    }
    for (gsize i = 0; i < in->segments.count && !in->reader->overflowed; i++)
        if (!field(in, FIELD_SKIP, in->segments.items[i]))
            read_segment(in, in->segments.items[i], in->segments.items[i] != part);
}

static void read_document(VendorReader *in, const JsonValue *root)
{
    if (!in->reader->transcript->lang && in->paths[FIELD_LANGUAGE].count)
        reader_set_language(in->reader, span_trim(field_text(in, FIELD_LANGUAGE, root)));
    in->origin = fmax(0, json_find_seconds(&in->paths[FIELD_ORIGIN], root));
    list_level(in, FIELD_PARTS, root, &in->parts);
    json_find_all(&in->paths[FIELD_TURNS], in->parts.count == 1 ? root : NULL, &in->turns);
    json_find_all(&in->paths[FIELD_ALL_WORDS], root, &in->all_words);
    in->turn = in->next_word = 0;
    for (gsize i = 0; i < in->parts.count; i++) {
        if (in->parts.count > 1)
            g_snprintf(in->part, sizeof in->part, "%u", (guint)i);
        read_part(in, in->parts.items[i]);
    }
}

static gboolean fail_lacking(const VendorReader *in, GError **error)
{
    Span keys = span_of(in->vendor->paths[in->lacked]), first = span_take_word(&keys);
    Span key = span_take_until(&first, '[');
    key.length -= span_ends(key, "/");
    return fail_at(error, in->reader->path, json_line(in->document, in->lacking),
                   _("this looks like %s output, but a segment or word has no “%.*s”; export it "
                     "again"),
                   in->vendor->name, SPAN_QUOTED(key));
}

gboolean vendor_read(Reader *reader, const Vendor *vendor, JsonDocument *document,
                     const JsonValue *first, gsize count, GError **error)
{
    VendorReader in = {.reader = reader,
                       .vendor = vendor,
                       .document = document,
                       .per_second = 1,
                       .model = reader_segment(reader, 0),
                       .speaker = {"", 0},
                       .channel = {"", 0}};
    VendorSurvey survey = {.channel = {"", 0}};
    const JsonValue *root = first;

    reader->transcript->format = vendor->name;
    for (int i = 0; i < VENDOR_FIELDS; i++)
        in.paths[i] = json_path(document, vendor->paths[i]);
    for (gsize i = 0; i < count; i++, root = json_next(root))
        survey_document(&in, root, &survey);
    if (survey.slow * 2 > survey.timed)
        in.per_second = 1000;
    for (root = first; count--; root = json_next(root))
        read_document(&in, root);
    array_free(&in.parts);
    array_free(&in.segments);
    array_free(&in.words);
    array_free(&in.turns);
    array_free(&in.all_words);
    return !in.lacking || fail_lacking(&in, error);
}
