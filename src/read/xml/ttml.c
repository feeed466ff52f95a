/* The W3C's Timed Text Markup Language, also called DFXP: each <p> of the body is a cue. */
#include "read/formats.h"
#include "read/formats/cue_text.h"
#include "read/guess/turns.h"
#include "read/odd_times.h"
#include "read/xml/xml.h"

typedef struct {
    Reader *reader;
    double frame_rate, tick_rate;
    double begins[XML_DEEPEST + 1]; /* by depth: the time from which an element's children count */
    guint cue_depth;                /* 0 outside a cue */
    Segment cue;
    GString *text;
} Ttml;

/* A clock such as 00:01:02.5 or 00:01:02:12, whose last part counts frames; or an offset such as
 * 1.5s, 20ms or 30f. */
static double parse_time(const Ttml *ttml, Span text)
{
    const double units[] = {3600, 60, 1, 1e-3, 1 / ttml->frame_rate, 1 / ttml->tick_rate};
    Span number = text, frames = text;
    while (number.length && g_ascii_isalpha(span_end(number)[-1]))
        number.length--;
    if (number.length < text.length) {
        int unit = span_rank(span_after(text, number.length), "h m s ms f t");
        return unit < 0 ? NAN : span_number(number) * units[unit];
    }
    for (int i = 0; i < 3; i++)
        span_take_until(&frames, ':');
    if (!frames.length)
        return span_seconds(text);
    return span_seconds(span_between(text.text, frames.text - 1)) +
           span_number(frames) / ttml->frame_rate;
}

static double time_of(const Ttml *ttml, Attributes attributes, const char *name)
{
    Span value = xml_attribute(attributes, name);
    return stated_time(value, parse_time(ttml, value));
}

static void read_rates(Ttml *ttml, Attributes attributes)
{
    Span multiplier = xml_attribute(attributes, "frameRateMultiplier");
    double frames = span_number(xml_attribute(attributes, "frameRate"));
    double ticks = span_number(xml_attribute(attributes, "tickRate"));
    double factor = span_number(span_take_word(&multiplier));
    factor /= span_number(span_take_word(&multiplier));
    ttml->frame_rate = (frames >= 1 ? frames : 30) * (factor > 0 && isfinite(factor) ? factor : 1);
    ttml->tick_rate = ticks >= 1 ? ticks : frames >= 1 ? ttml->frame_rate : 1;
    reader_set_language(ttml->reader, xml_attribute(attributes, "lang"));
}

static void start_element(XmlParser *parser, const char *name, Attributes attributes)
{
    Ttml *ttml = parser->data;
    if (parser->depth == 1) {
        read_rates(ttml, attributes);
        return;
    }
    /* Ruby text spells out the characters before it. */
    if (span_among(span_of(name), "head metadata") ||
        span_among(xml_attribute(attributes, "ruby"), "text textContainer delimiter")) {
        xml_skip(parser);
        return;
    }
    double origin = ttml->begins[parser->depth - 1], begin = time_of(ttml, attributes, "begin");
    double start = isnan(begin) ? origin : fmax(origin, 0) + begin;
    double end = fmin(fmax(origin, 0) + time_of(ttml, attributes, "end"),
                      fmax(start, 0) + time_of(ttml, attributes, "dur"));
    ttml->begins[parser->depth] = start;
    if (!ttml->cue_depth && g_str_equal(name, "p")) {
        ttml->cue_depth = parser->depth;
        ttml->cue = reader_segment(ttml->reader, xml_line(parser));
        ttml->cue.speaker = reader_name(ttml->reader, xml_attribute(attributes, "agent"));
        ttml->cue.start = isnan(start) && !isnan(end) ? 0 : start;
        ttml->cue.end = end;
    } else if (ttml->cue_depth && isnan(ttml->cue.start)) {
        ttml->cue.start = start;
    }
    if (ttml->cue_depth && g_str_equal(name, "br"))
        g_string_append_c(ttml->text, '\n');
}

static void end_element(XmlParser *parser, const char *name G_GNUC_UNUSED)
{
    Ttml *ttml = parser->data;
    if (parser->depth != ttml->cue_depth)
        return;
    cue_add_plain_text(ttml->reader, ttml->cue, (Span){ttml->text->str, ttml->text->len});
    g_string_truncate(ttml->text, 0);
    ttml->cue_depth = 0;
}

/* Any run of white space is one space. */
static void add_text(XmlParser *parser, Span text)
{
    const Ttml *ttml = parser->data;
    GString *out = ttml->text;
    for (gsize i = 0; ttml->cue_depth && i < text.length; i++)
        if (!is_blank(text.text[i]) || (out->len && !is_blank(out->str[out->len - 1])))
            g_string_append_c(out, is_blank(text.text[i]) ? ' ' : text.text[i]);
}

static gboolean fits_ttml(Span text)
{
    return xml_root_is(text, "tt");
}

static gboolean read_ttml(Reader *reader, GError **error)
{
    static const XmlHandlers handlers = {start_element, end_element, add_text};
    g_autoptr(GString) text = g_string_new(NULL);
    Ttml ttml = {.reader = reader, .text = text, .begins = {NAN, NAN}};
    XmlParser parser = {.path = reader->path, .handlers = &handlers, .data = &ttml};
    if (!fits_ttml(reader->text))
        return fail_at(error, reader->path, 0, _("this is not a TTML file"));
    if (!xml_parse(&parser, reader->text, error))
        return FALSE;
    reader_take_turn_prefixes(reader);
    return TRUE;
}

const Format ttml_format = {.name = "ttml",
                            .extensions = "ttml dfxp itt",
                            .fits = fits_ttml,
                            .signed_text = TRUE,
                            .read = read_ttml};
