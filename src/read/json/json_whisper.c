/* Whisper's JSON, and that of whisperX and others who followed it. Times are in seconds. */
#include "read/json/vendor.h"

static gboolean fits(const json_t *root)
{
    const json_t *segments = json_member(root, "segments chunks");
    const json_t *first = json_array_get(segments, 0);
    if (first)
        return json_member(first, "text") != NULL;
    /* A text among keys that no recogniser writes is some other document's. */
    return json_is_array(segments) ||
           (json_is_string(json_member(root, "text")) &&
            (json_object_size(root) == 1 ||
             json_member(root, "words language language_code duration usage")));
}

static WordTime time_of(const json_t *item)
{
    const json_t *pair = json_member(item, "timestamp");
    return (WordTime){
        (float)json_quantity(pair ? json_array_get(pair, 0) : json_member(item, "start")),
        (float)json_quantity(pair ? json_array_get(pair, 1) : json_member(item, "end")),
        (float)json_quantity(json_member(item, "probability score confidence"))};
}

static void read_segment(Vendor *vendor, const json_t *segment)
{
    const json_t *words = json_member(segment, "words"), *pair = json_member(segment, "timestamp");
    gsize place = 0;
    vendor_turn(vendor, json_member(segment, "speaker"), NULL);
    draft_text(vendor->reader, vendor_text(vendor, segment, "text"));
    for (gsize i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i);
        draft_time_word(vendor->reader, json_span(json_member(word, "word text")), time_of(word),
                        &place);
    }
    vendor_add_segment(
        vendor, json_quantity(pair ? json_array_get(pair, 0) : json_member(segment, "start")),
        json_quantity(pair ? json_array_get(pair, 1) : json_member(segment, "end")));
}

/* Without segments there is the text, and perhaps a list of all its words. */
static void read_unsegmented(Vendor *vendor, const json_t *root)
{
    const json_t *words = json_member(root, "words");
    gboolean speakers = json_member(json_array_get(words, 0), "speaker speaker_id") != NULL;
    gsize place = 0;
    if (!speakers)
        draft_text(vendor->reader, json_span(json_member(root, "text")));
    for (gsize i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i);
        Span text = vendor_text(vendor, word, "word text");
        WordTime time = time_of(word);
        vendor_turn(vendor, speakers ? json_member(word, "speaker speaker_id") : NULL, NULL);
        if (speakers)
            draft_word(vendor->reader, text, time.start, time.end, time.confidence);
        else
            draft_time_word(vendor->reader, text, time, &place);
    }
}

/* Asked for word times, the Transformers pipeline gives each word as a chunk. */
static gboolean holds_words(const json_t *chunks)
{
    for (gsize i = 0; i < json_array_size(chunks); i++)
        if (span_count_words(json_span(json_member(json_array_get(chunks, i), "text"))) > 1)
            return FALSE;
    return json_array_size(chunks) > 1;
}

/* A chunk without a space before it continues the word, if others have one. */
static void read_word_chunks(Vendor *vendor, const json_t *chunks)
{
    GString *draft = vendor->reader->draft;
    gboolean spaced = FALSE;
    for (gsize i = 0; i < json_array_size(chunks); i++) {
        const json_t *chunk = json_array_get(chunks, i);
        Span text = vendor_text(vendor, chunk, "text");
        WordTime time = time_of(chunk);
        vendor_turn(vendor, json_member(chunk, "speaker"), NULL);
        spaced |= span_starts(text, " ");
        if (spaced && draft->len && !span_starts(text, " "))
            g_string_append_len(draft, text.text, (gssize)text.length);
        else
            draft_word(vendor->reader, text, time.start, time.end, time.confidence);
    }
}

static void read_root(Vendor *vendor, const json_t *root)
{
    const json_t *segments = json_member(root, "segments chunks");
    vendor_language(vendor, json_member(root, "language language_code"));
    if (holds_words(json_member(root, "chunks"))) {
        read_word_chunks(vendor, segments);
        return;
    }
    for (gsize i = 0; i < json_array_size(segments); i++)
        read_segment(vendor, json_array_get(segments, i));
    if (!json_array_size(segments))
        read_unsegmented(vendor, root);
}

const JsonDialect whisper_dialect = {"whisper", fits, read_root};
