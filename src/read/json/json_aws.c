/* AWS Transcribe: a list of words and punctuation, with times in seconds. */
#include "read/json/vendor.h"

static gboolean fits(const json_t *root)
{
    return json_member(json_member(root, "results"), "transcripts items") != NULL;
}

/* Older output has the speakers only in a list of stretches. `*next` is the first that may hold a
 * word that starts at `start`. */
static const json_t *speaker_at(const json_t *stretches, gsize *next, double start)
{
    while (json_quantity(json_member(json_array_get(stretches, *next + 1), "start_time")) <= start)
        ++*next;
    return json_member(json_array_get(stretches, *next), "speaker_label");
}

static void read_items(Vendor *vendor, const json_t *items, const json_t *stretches,
                       const json_t *channel)
{
    GString *draft = vendor->reader->draft;
    gsize next = 0;
    for (gsize i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i), *best = json_first(item, "alternatives");
        const json_t *speaker = json_member(item, "speaker_label");
        Span text = vendor_text(vendor, best, "content");
        double start = json_quantity(json_member(item, "start_time"));
        if (span_among(json_span(json_member(item, "type")), "punctuation")) {
            g_string_append_len(draft, text.text, draft->len ? (gssize)text.length : 0);
            continue;
        }
        vendor_turn(vendor, speaker ? speaker : speaker_at(stretches, &next, start), channel);
        draft_word(vendor->reader, text, start, json_quantity(json_member(item, "end_time")),
                   json_quantity(json_member(best, "confidence")));
    }
}

static void read_root(Vendor *vendor, const json_t *root)
{
    const json_t *results = json_member(root, "results");
    const json_t *channels = json_member(json_member(results, "channel_labels"), "channels");
    const json_t *stretches = json_member(json_member(results, "speaker_labels"), "segments");
    vendor_language(vendor, json_member(results, "language_code"));
    if (json_array_size(channels) > 1) {
        for (gsize i = 0; i < json_array_size(channels); i++)
            read_items(vendor, json_member(json_array_get(channels, i), "items"), NULL,
                       json_member(json_array_get(channels, i), "channel_label"));
    } else if (json_first(results, "items")) {
        read_items(vendor, json_member(results, "items"), stretches, NULL);
    } else if (json_first(results, "transcripts")) {
        draft_text(vendor->reader,
                   vendor_text(vendor, json_first(results, "transcripts"), "transcript"));
    }
}

const JsonDialect aws_dialect = {"aws", fits, read_root};
