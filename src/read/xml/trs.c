/* Transcriber's format. A turn has one speaker or several; <Sync> cuts it into utterances, and
 * <Who> says which of several speakers goes on. */
#include "read/formats.h"
#include "read/odd_times.h"
#include "read/xml/xml.h"

typedef struct {
    Reader *reader;
    GHashTable *speakers; /* an id → a Segment with that speaker's name and attributes */
    GString *text;
    char *turn_speakers; /* their ids; NULL outside a turn */
    double turn_end;
    Segment model;
    gsize first_open; /* the first segment that waits for its end */
} Trs;

static double time_of(Attributes attributes, const char *name)
{
    Span value = xml_attribute(attributes, name);
    return stated_time(value, span_number(value));
}

static void add_speaker(const Trs *trs, Attributes attributes)
{
    static const char *const keys[] = {"type", "dialect", "accent"};
    const char *pairs[2 * G_N_ELEMENTS(keys) + 1] = {0}, **next = pairs;
    Reader *reader = trs->reader;
    Arena *memory = &reader->transcript->memory;
    Segment speaker = {.speaker =
                           reader_name(reader, span_trim(xml_attribute(attributes, "name")))};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *value = reader_name(reader, xml_attribute(attributes, keys[i]));
        if (value) {
            *next++ = keys[i];
            *next++ = value;
        }
    }
    if (next > pairs)
        segment_edit_detail(&speaker, memory)->attributes = arena_copy(memory, pairs, sizeof pairs);
    g_hash_table_insert(trs->speakers,
                        (gpointer)reader_name(reader, xml_attribute(attributes, "id")),
                        arena_copy(memory, &speaker, sizeof speaker));
}

static void end_utterance(Trs *trs)
{
    draft_text(trs->reader, (Span){trs->text->str, trs->text->len});
    g_string_truncate(trs->text, 0);
    if (trs->reader->draft->len)
        draft_add_segment(trs->reader, trs->model);
}

static void end_stretch(Trs *trs, double end)
{
    Transcript *transcript = trs->reader->transcript;
    end_utterance(trs);
    for (; trs->first_open < transcript->segments.count; trs->first_open++)
        transcript->segments.items[trs->first_open].end = end;
}

/* `number` counts the turn's speakers from 1. */
static void choose_speaker(Trs *trs, double number)
{
    enum { MOST_AT_ONCE = 64 };
    Span ids = span_of(trs->turn_speakers), id = {"", 0};
    for (int i = 1; i <= number && i <= MOST_AT_ONCE; i++)
        id = span_take_word(&ids);
    const char *name = reader_name(trs->reader, id);
    const Segment *known = name ? g_hash_table_lookup(trs->speakers, name) : NULL;
    trs->model.speaker = known && known->speaker ? known->speaker : name;
    trs->model.detail = known ? known->detail : NULL;
}

/* Only a sound is a mark. Other events say how, or in what language, the words beside them were
 * said. */
static void add_event(const Trs *trs, Attributes attributes)
{
    Span type = xml_attribute(attributes, "type"), extent = xml_attribute(attributes, "extent");
    Span what = xml_attribute(attributes, "desc");
    if (what.length && (!type.length || span_among(type, "noise")) &&
        (!extent.length || span_among(extent, "instantaneous")))
        g_string_append_printf(trs->text, " [%s] ", what.text);
}

static void start_element(XmlParser *parser, const char *name, Attributes attributes)
{
    Trs *trs = parser->data;
    if (g_str_equal(name, "Trans")) {
        reader_set_language(trs->reader, xml_attribute(attributes, "lang"));
    } else if (g_str_equal(name, "Speaker")) {
        add_speaker(trs, attributes);
    } else if (g_str_equal(name, "Turn")) {
        g_free(trs->turn_speakers);
        trs->turn_speakers = g_strdup(xml_attribute(attributes, "speaker").text);
        trs->turn_end = time_of(attributes, "endTime");
        trs->model.start = time_of(attributes, "startTime");
        trs->model.line = xml_line(parser);
        choose_speaker(trs, 1);
    } else if (trs->turn_speakers && g_str_equal(name, "Sync")) {
        end_stretch(trs, time_of(attributes, "time"));
        trs->model.start = time_of(attributes, "time");
        trs->model.line = xml_line(parser);
    } else if (trs->turn_speakers && g_str_equal(name, "Who")) {
        end_utterance(trs);
        choose_speaker(trs, span_number(xml_attribute(attributes, "nb")));
    } else if (trs->turn_speakers && span_among(span_of(name), "Event Vocal")) {
        add_event(trs, attributes);
    }
}

static void end_element(XmlParser *parser, const char *name)
{
    Trs *trs = parser->data;
    if (!g_str_equal(name, "Turn"))
        return;
    end_stretch(trs, trs->turn_end);
    g_clear_pointer(&trs->turn_speakers, g_free);
}

static void add_text(XmlParser *parser, Span text)
{
    const Trs *trs = parser->data;
    if (trs->turn_speakers)
        g_string_append_len(trs->text, text.text, (gssize)text.length);
}

static gboolean fits_trs(Span text)
{
    return xml_root_is(text, "Trans");
}

static gboolean read_trs(Reader *reader, GError **error)
{
    static const XmlHandlers handlers = {start_element, end_element, add_text};
    g_autoptr(GHashTable) speakers = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Trs trs = {
        .reader = reader, .speakers = speakers, .text = text, .model = reader_segment(reader, 0)};
    XmlParser parser = {.path = reader->path, .handlers = &handlers, .data = &trs};
    if (!fits_trs(reader->text))
        return fail_at(error, reader->path, 0, _("this is not a Transcriber file"));
    gboolean done = xml_parse(&parser, reader->text, error);
    g_free(trs.turn_speakers);
    return done;
}

const Format trs_format = {.name = "trs",
                           .extensions = "trs",
                           .aliases = "transcriber",
                           .fits = fits_trs,
                           .signed_text = TRUE,
                           .read = read_trs};
