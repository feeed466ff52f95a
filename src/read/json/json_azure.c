/* Azure Speech: the phrases of a batch or fast transcription, or the one of a short request. */
#include "read/json/vendor.h"

enum { TICKS_PER_SECOND = 10000000 };

static gboolean fits(const json_t *root)
{
    return json_member(root, "recognizedPhrases combinedPhrases RecognitionStatus") ||
           json_member(json_first(root, "phrases"), "offsetMilliseconds");
}

/* ISO 8601, as in PT1M2.5S. */
static double parse_duration(Span text)
{
    double total = 0;
    if (!span_starts(text, "PT"))
        return NAN;
    for (const char *start = text.text + 2, *at = start; at < span_end(text); at++) {
        if (g_ascii_isalpha(*at)) {
            total += span_number(span_between(start, at)) * (*at == 'H'   ? 3600
                                                             : *at == 'M' ? 60
                                                                          : 1);
            start = at + 1;
        }
    }
    return total;
}

static double seconds(const json_t *item, const char *in_ticks, const char *in_milliseconds,
                      const char *in_words)
{
    if (json_member(item, in_ticks))
        return json_quantity(json_member(item, in_ticks)) / TICKS_PER_SECOND;
    if (json_member(item, in_milliseconds))
        return json_quantity(json_member(item, in_milliseconds)) / 1000;
    return parse_duration(json_span(json_member(item, in_words)));
}

static double start_of(const json_t *item)
{
    return seconds(item, "offsetInTicks Offset", "offsetMilliseconds", "offset");
}

static double end_of(const json_t *item)
{
    return start_of(item) +
           seconds(item, "durationInTicks Duration", "durationMilliseconds", "duration");
}

static void read_phrase(Vendor *vendor, const json_t *phrase, gboolean channels)
{
    const json_t *status = json_member(phrase, "recognitionStatus RecognitionStatus");
    const json_t *listed = json_first(phrase, "nBest NBest"), *best = listed ? listed : phrase;
    const json_t *words = json_member(best, "displayWords words Words");
    gsize place = 0;

    if (json_is_string(status) && !span_among(json_span(status), "Success"))
        return;
    vendor_language(vendor, json_member(phrase, "locale"));
    vendor_turn(vendor, json_member(phrase, "speaker"),
                channels ? json_member(phrase, "channel") : NULL);
    draft_text(vendor->reader,
               vendor_text(vendor, best, "display Display DisplayText text lexical Lexical"));
    for (gsize i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i);
        draft_time_word(
            vendor->reader, json_span(json_member(word, "displayText word Word text")),
            (WordTime){(float)start_of(word), (float)end_of(word),
                       (float)json_quantity(json_member(word, "confidence Confidence"))},
            &place);
    }
    vendor_add_segment(vendor, start_of(phrase), end_of(phrase));
}

static void read_root(Vendor *vendor, const json_t *root)
{
    const json_t *phrases = json_member(root, "recognizedPhrases phrases");
    gboolean channels = json_varies(phrases, "channel");
    if (!phrases)
        read_phrase(vendor, root, FALSE);
    for (gsize i = 0; i < json_array_size(phrases); i++)
        read_phrase(vendor, json_array_get(phrases, i), channels);
}

const JsonDialect azure_dialect = {"azure", fits, read_root};
