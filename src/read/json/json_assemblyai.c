/* AssemblyAI: a list of words, or of utterances that hold them, with times in milliseconds. */
#include "read/json/vendor.h"

static gboolean fits(const json_t *root)
{
    const json_t *first = json_first(root, "utterances words");
    return json_member(root, "audio_url acoustic_model") ||
           (json_member(first, "text") && !json_member(first, "type") &&
            !json_member(root, "segments") && json_is_integer(json_member(first, "start")) &&
            json_is_integer(json_member(first, "end")));
}

static double seconds(const json_t *item, const char *key)
{
    return json_quantity(json_member(item, key)) / 1000;
}

static void read_words(Vendor *vendor, const json_t *words, const json_t *utterance,
                       gboolean channels)
{
    for (gsize i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i), *owner = utterance ? utterance : word;
        vendor_turn(vendor, json_member(owner, "speaker"),
                    channels ? json_member(owner, "channel") : NULL);
        draft_word(vendor->reader, vendor_text(vendor, word, "text"), seconds(word, "start"),
                   seconds(word, "end"), json_quantity(json_member(word, "confidence")));
    }
}

static void read_root(Vendor *vendor, const json_t *root)
{
    const json_t *utterances = json_member(root, "utterances"), *words = json_member(root, "words");
    gboolean channels = json_varies(utterances, "channel");
    vendor_language(vendor, json_member(root, "language_code"));
    for (gsize i = 0; i < json_array_size(utterances); i++) {
        const json_t *utterance = json_array_get(utterances, i);
        if (json_first(utterance, "words")) {
            read_words(vendor, json_member(utterance, "words"), utterance, channels);
            draft_add_run(vendor->reader, vendor->turn);
            continue;
        }
        vendor_turn(vendor, json_member(utterance, "speaker"), NULL);
        draft_text(vendor->reader, vendor_text(vendor, utterance, "text"));
        vendor_add_segment(vendor, seconds(utterance, "start"), seconds(utterance, "end"));
    }
    if (json_array_size(utterances))
        return;
    if (json_array_size(words))
        read_words(vendor, words, NULL, json_varies(words, "channel"));
    else
        draft_text(vendor->reader, vendor_text(vendor, root, "text"));
}

const JsonDialect assemblyai_dialect = {"assemblyai", fits, read_root};
