#include "read/json/vendor.h"

const json_t *json_member(const json_t *object, const char *keys)
{
    Span rest = span_of(keys);
    for (Span key; (key = span_take_word(&rest)).length;) {
        const json_t *value = json_object_getn(object, key.text, key.length);
        if (value && !json_is_null(value))
            return value;
    }
    return NULL;
}

const json_t *json_first(const json_t *object, const char *keys)
{
    return json_array_get(json_member(object, keys), 0);
}

Span json_span(const json_t *value)
{
    return json_is_string(value) ? (Span){json_string_value(value), json_string_length(value)}
                                 : (Span){"", 0};
}

double json_quantity(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : span_number(json_span(value));
}

gboolean json_varies(const json_t *array, const char *keys)
{
    const json_t *first = NULL;
    for (gsize i = 0; i < json_array_size(array); i++) {
        const json_t *value = json_member(json_array_get(array, i), keys);
        if (first && value && !json_equal(first, value))
            return TRUE;
        first = first ? first : value;
    }
    return FALSE;
}

Span vendor_text(Vendor *vendor, const json_t *object, const char *keys)
{
    const json_t *value = json_member(object, keys);
    if (!json_is_string(value) && !vendor->lacking)
        vendor->lacking = keys;
    return json_span(value);
}

void vendor_language(const Vendor *vendor, const json_t *code)
{
    if (!vendor->reader->transcript->lang)
        reader_set_language(vendor->reader, span_trim(json_span(code)));
}

static const char *name_of(Reader *reader, const json_t *value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_number(value))
        return reader_name(
            reader, span_of(g_ascii_dtostr(number, sizeof number, json_number_value(value))));
    return reader_name(reader, json_span(value));
}

void vendor_turn(Vendor *vendor, const json_t *speaker, const json_t *channel)
{
    Reader *reader = vendor->reader;
    Segment *turn = &vendor->turn;
    const char *channel_name = name_of(reader, channel);
    const char *name = speaker ? name_of(reader, speaker) : channel_name;
    if (name == turn->speaker && channel_name == (turn->detail ? turn->detail->channel : NULL))
        return;
    draft_add_run(reader, *turn);
    turn->speaker = name;
    if (channel_name || turn->detail)
        segment_edit_detail(turn, &reader->transcript->memory)->channel = channel_name;
}

void vendor_add_segment(const Vendor *vendor, double start, double end)
{
    Segment segment = vendor->turn;
    segment.start = start;
    segment.end = end;
    if (vendor->reader->draft->len)
        draft_add_segment(vendor->reader, segment);
}
