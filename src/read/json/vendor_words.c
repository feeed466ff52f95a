#include "read/json/vendor_words.h"

void vendor_note_lacking(VendorReader *in, const JsonValue *item, VendorField name)
{
    if (!in->lacking && !has_flag(in, VENDOR_OMITS_ZEROS)) {
        in->lacking = item;
        in->lacked = name;
    }
}

TimeSpan vendor_times(const VendorReader *in, const JsonValue *item)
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
    while (in->turn + 1 < in->turns.count && vendor_times(in, turns[in->turn + 1]).start <= time)
        in->turn++;
    /* A vendor whose words name no speaker has one key for the text of words and turns. */
    return field_text(in, in->vendor->paths[FIELD_SPEAKER] ? FIELD_SPEAKER : FIELD_WORD,
                      turns[in->turn]);
}

Span vendor_speaker(VendorReader *in, const JsonValue *item, double start)
{
    Span speaker = field_text(in, FIELD_SPEAKER, item);
    return speaker.length || !in->turns.count ? speaker : speaker_at(in, start);
}

Span vendor_channel(const VendorReader *in, const JsonValue *item, Span otherwise)
{
    Span channel = in->in_channels ? field_text(in, FIELD_CHANNEL, item) : otherwise;
    return channel.length ? channel : otherwise;
}

void vendor_set_turn(VendorReader *in, Span speaker, Span channel)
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

void vendor_draft_words(VendorReader *in, const JsonValues *words, Span whole, Span speaker,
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
            vendor_note_lacking(in, word, FIELD_WORD);
        gboolean continues = open && text.text == written.text;
        open = pieces && text.length && span_end(text) == span_end(written);
        if (!text.length || is_special_token(text))
            continue;
        gboolean unspaced = whole.length && follows_closely(&whole, text);
        gboolean opening = span_equal(text, span_of("¿")) || span_equal(text, span_of("¡"));
        gboolean closing =
            !opening && (is_closing_punctuation(text) || field(in, FIELD_JOINS_PREVIOUS, word));
        open |= opening || field(in, FIELD_JOINS_NEXT, word);
        TimeSpan times = vendor_times(in, word);
        if (!closing)
            vendor_set_turn(in, speaker.length ? speaker : vendor_speaker(in, word, times.start),
                            vendor_channel(in, word, channel));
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

void vendor_time_words(VendorReader *in)
{
    gsize place = 0;
    for (gsize i = 0; i < in->words.count; i++) {
        const JsonValue *word = in->words.items[i];
        Span written = field_text(in, FIELD_WORD, word), text = span_trim(written);
        if (!text.length || is_special_token(text) || is_closing_punctuation(text))
            continue;
        TimeSpan times = vendor_times(in, word);
        if (has_flag(in, VENDOR_PIECES) && place && text.text == written.text)
            extend_last_word(in->reader, times.end);
        else
            draft_time_word(in->reader, text, word_time(in, word, times), &place);
    }
}
