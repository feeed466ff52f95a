/* Deepgram: for each channel a list of words, with times in seconds. */
#include "read/json/vendor.h"

static gboolean fits(const json_t *root)
{
    return json_is_array(json_member(json_member(root, "results"), "channels"));
}

static void read_channel(Vendor *vendor, const json_t *best, const json_t *channel)
{
    const json_t *words = json_member(best, "words");
    if (!json_array_size(words)) {
        vendor_turn(vendor, NULL, channel);
        draft_text(vendor->reader, vendor_text(vendor, best, "transcript"));
    }
    for (gsize i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i);
        vendor_turn(vendor, json_member(word, "speaker"), channel);
        draft_word(vendor->reader, vendor_text(vendor, word, "punctuated_word word"),
                   json_quantity(json_member(word, "start")),
                   json_quantity(json_member(word, "end")),
                   json_quantity(json_member(word, "confidence")));
    }
}

static void read_root(Vendor *vendor, const json_t *root)
{
    const json_t *channels = json_member(json_member(root, "results"), "channels");
    for (gsize i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        g_autoptr(json_t) number =
            json_array_size(channels) > 1 ? json_integer((json_int_t)i) : NULL;
        vendor_language(vendor, json_member(channel, "detected_language"));
        read_channel(vendor, json_first(channel, "alternatives"), number);
    }
}

const JsonDialect deepgram_dialect = {"deepgram", fits, read_root};
