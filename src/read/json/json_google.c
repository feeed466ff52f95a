/* Google Cloud Speech-to-Text, versions 1 and 2: a list of results with alternatives. */
#include "read/json/vendor.h"

#define SPEAKER_KEYS "speakerLabel speaker_label speakerTag speaker_tag"
#define CHANNEL_KEYS "channelTag channel_tag"

/* An operation wraps the response, and a batch holds the results under the audio's address. */
static const json_t *find_results(const json_t *node)
{
    enum { DEEPEST = 6 };
    for (int depth = 0; depth < DEEPEST && json_is_object(node); depth++) {
        const json_t *inner = json_member(node, "response results inlineResult transcript");
        if (!inner && depth > 0 && json_object_size(node) == 1)
            inner = json_object_iter_value(json_object_iter((json_t *)node));
        node = inner;
    }
    return json_is_array(node) ? node : NULL;
}

static gboolean fits(const json_t *root)
{
    const json_t *results = find_results(root);
    for (gsize i = 0; i < json_array_size(results); i++)
        if (json_member(json_array_get(results, i), "alternatives"))
            return TRUE;
    /* Silence gives no results. */
    return json_member(root, "totalBilledTime total_billed_time") != NULL;
}

/* "1.5s", or {"seconds": "1", "nanos": 500000000} with zeros left out. */
static double seconds(const json_t *time)
{
    Span text = json_span(time);
    if (json_is_object(time))
        return fmax(0, json_quantity(json_member(time, "seconds"))) +
               fmax(0, json_quantity(json_member(time, "nanos"))) / 1e9;
    return span_ends(text, "s") ? span_number((Span){text.text, text.length - 1})
                                : json_quantity(time);
}

static WordTime time_of(const json_t *word)
{
    const json_t *start = json_member(word, "startTime startOffset start_time start_offset");
    double end = seconds(json_member(word, "endTime endOffset end_time end_offset"));
    double confidence = json_quantity(json_member(word, "confidence"));
    /* A start of zero is left out, and a confidence of zero means none. */
    return (WordTime){(float)(start || isnan(end) ? seconds(start) : 0), (float)end,
                      confidence > 0 ? (float)confidence : NAN};
}

static const json_t *words_of(const json_t *result)
{
    return json_member(json_first(result, "alternatives"), "words");
}

static gboolean has_speakers(const json_t *result)
{
    const json_t *speaker = json_member(json_array_get(words_of(result), 0), SPEAKER_KEYS);
    return json_span(speaker).length || json_integer_value(speaker) > 0;
}

static void read_result(Vendor *vendor, const json_t *result, const json_t *channel)
{
    const json_t *words = words_of(result);
    Span text = json_span(json_member(json_first(result, "alternatives"), "transcript"));
    gboolean by_words = has_speakers(result) || !text.length;
    gsize place = 0;

    if (!by_words) {
        vendor_turn(vendor, NULL, channel);
        draft_text(vendor->reader, text);
    }
    for (gsize i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i);
        WordTime time = time_of(word);
        text = vendor_text(vendor, word, "word");
        if (by_words) {
            vendor_turn(vendor, json_member(word, SPEAKER_KEYS), channel);
            draft_word(vendor->reader, text, time.start, time.end, time.confidence);
        } else {
            draft_time_word(vendor->reader, text, time, &place);
        }
    }
    draft_add_run(vendor->reader, vendor->turn);
}

/* With diarisation, version 1 repeats all words in its last result, now with their speakers. */
static gboolean last_repeats_all(const json_t *results)
{
    gsize count = json_array_size(results);
    const json_t *first = json_array_get(results, 0), *last = json_array_get(results, count - 1);
    if (count < 2 || !has_speakers(last))
        return FALSE;
    return !json_span(json_member(json_first(last, "alternatives"), "transcript")).length ||
           (json_array_size(words_of(last)) >= json_array_size(words_of(first)) &&
            time_of(json_array_get(words_of(last), 0)).end ==
                time_of(json_array_get(words_of(first), 0)).end);
}

static void read_root(Vendor *vendor, const json_t *root)
{
    const json_t *results = find_results(root);
    gboolean channels = json_varies(results, CHANNEL_KEYS);
    gsize count = json_array_size(results);
    vendor_language(vendor, json_member(json_array_get(results, 0), "languageCode language_code"));
    for (gsize i = last_repeats_all(results) ? count - 1 : 0; i < count; i++) {
        const json_t *result = json_array_get(results, i);
        read_result(vendor, result, channels ? json_member(result, CHANNEL_KEYS) : NULL);
    }
}

const JsonDialect google_dialect = {"google", fits, read_root};
