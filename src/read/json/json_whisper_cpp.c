/* The JSON of whisper.cpp. Times are in milliseconds, and a word begins with a space. */
#include "read/json/vendor.h"

static gboolean fits(const json_t *root)
{
    return json_is_array(json_member(root, "transcription"));
}

/* `edge` is "from" or "to". */
static double time_of(const json_t *item, const char *edge)
{
    const json_t *offset = json_member(json_member(item, "offsets"), edge);
    return offset ? json_quantity(offset) / 1000
                  : span_seconds(json_span(json_member(json_member(item, "timestamps"), edge)));
}

static void extend_last_word(Reader *reader, double end)
{
    if (reader->draft_words.count && !isnan(end))
        reader->draft_words.items[reader->draft_words.count - 1].time.end = (float)end;
}

static void time_tokens(Reader *reader, const json_t *tokens)
{
    gsize place = 0;
    for (gsize i = 0; i < json_array_size(tokens); i++) {
        const json_t *token = json_array_get(tokens, i);
        Span text = json_span(json_member(token, "text"));
        if (span_starts(text, "[_"))
            continue;
        if (place && !span_starts(text, " "))
            extend_last_word(reader, time_of(token, "to"));
        else
            draft_time_word(reader, text,
                            (WordTime){(float)time_of(token, "from"), (float)time_of(token, "to"),
                                       (float)json_quantity(json_member(token, "p"))},
                            &place);
    }
}

/* With --max-len 1 each segment is a token, which may be only a part of a word. */
static gboolean holds_tokens(const json_t *segments)
{
    gboolean spaced = FALSE;
    for (gsize i = 0; i < json_array_size(segments); i++) {
        Span text = json_span(json_member(json_array_get(segments, i), "text"));
        if (span_count_words(text) > 1)
            return FALSE;
        spaced |= span_starts(text, " ");
    }
    return spaced;
}

static void read_root(Vendor *vendor, const json_t *root)
{
    const json_t *segments = json_member(root, "transcription");
    Reader *reader = vendor->reader;
    gboolean tokens = holds_tokens(segments);
    vendor_language(vendor, json_member(json_member(root, "result"), "language"));
    for (gsize i = 0; i < json_array_size(segments); i++) {
        const json_t *segment = json_array_get(segments, i);
        Span text = vendor_text(vendor, segment, "text");
        double start = time_of(segment, "from"), end = time_of(segment, "to");
        vendor_turn(vendor, json_member(segment, "speaker"), NULL);
        if (!tokens) {
            draft_text(reader, text);
            time_tokens(reader, json_member(segment, "tokens"));
            vendor_add_segment(vendor, start, end);
        } else if (span_starts(text, " ") || !reader->draft->len) {
            draft_word(reader, text, start, end, NAN);
        } else {
            g_string_append_len(reader->draft, text.text, (gssize)text.length);
            extend_last_word(reader, end);
        }
    }
}

const JsonDialect whisper_cpp_dialect = {"whisper.cpp", fits, read_root};
