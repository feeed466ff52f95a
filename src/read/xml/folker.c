/* The format of FOLKER and OrthoNormal. A contribution holds its text as typed, in <unparsed> or
 * <segment>, or as words and sounds in elements of their own. */
#include "read/formats.h"
#include "read/odd_times.h"
#include "read/xml/xml.h"

#define SPEECH_ELEMENTS "unparsed segment w"

typedef struct {
    Reader *reader;
    Vocabulary *point_ids;
    ARRAY_OF(double) points;
    gboolean in_contribution;
    gboolean in_speech; /* inside an element whose text is speech */
    Segment contribution;
    GString *text;
} Folker;

static void add_point(Folker *folker, Attributes attributes)
{
    Span id = xml_attribute(attributes, "timepoint-id");
    Span time = xml_attribute(attributes, "absolute-time");
    if (vocabulary_intern(folker->point_ids, id.text, id.length) == folker->points.count)
        array_push(&folker->points, stated_time(time, span_number(time)));
}

static double time_of(const Folker *folker, Attributes attributes, const char *name)
{
    Span id = xml_attribute(attributes, name);
    WordId point = vocabulary_find(folker->point_ids, id.text, id.length);
    return point == NO_WORD ? stated_time(id, NAN) : folker->points.items[point];
}

static void start_element(XmlParser *parser, const char *name, Attributes attributes)
{
    Folker *folker = parser->data;
    if (g_str_equal(name, "timepoint")) {
        add_point(folker, attributes);
    } else if (g_str_equal(name, "contribution")) {
        Span speaker = xml_attribute(attributes, "speaker-reference");
        folker->in_contribution = TRUE;
        folker->contribution = reader_segment(folker->reader, xml_line(parser));
        folker->contribution.speaker = reader_name(folker->reader, speaker);
        folker->contribution.start = time_of(folker, attributes, "start-reference");
        folker->contribution.end = time_of(folker, attributes, "end-reference");
    } else if (g_str_equal(name, "alternative")) {
        xml_skip(parser);
    } else if (folker->in_contribution && span_among(span_of(name), SPEECH_ELEMENTS)) {
        folker->in_speech = TRUE;
    } else if (folker->in_contribution && g_str_equal(name, "unintelligible")) {
        g_string_append(folker->text, " +++ ");
    } else if (folker->in_contribution && g_str_equal(name, "non-phonological")) {
        g_string_append_printf(folker->text, " [%s] ",
                               xml_attribute(attributes, "description").text);
    }
}

/* Drafts text in the conventions of GAT 2, without its pauses such as (.) and (0.4) and its breaths
 * such as °hh. A word of plus signs was unintelligible. */
static void draft_gat(Reader *reader, Span text)
{
    for (Span word; (word = span_take_word(&text)).length;) {
        gboolean is_pause =
            word.text[0] == '(' && strspn(word.text, "(.-0123456789)") >= word.length;
        if (span_starts(word, "+++"))
            draft_text(reader, span_of("<unintelligible>"));
        else if (!is_pause && !span_among(word, "°h °hh °hhh h° hh° hhh°"))
            draft_text(reader, word);
    }
}

static void end_element(XmlParser *parser, const char *name)
{
    Folker *folker = parser->data;
    if (span_among(span_of(name), SPEECH_ELEMENTS)) {
        folker->in_speech = FALSE;
        g_string_append_c(folker->text, ' ');
    } else if (g_str_equal(name, "contribution")) {
        draft_gat(folker->reader, (Span){folker->text->str, folker->text->len});
        g_string_truncate(folker->text, 0);
        if (folker->reader->draft->len)
            draft_add_segment(folker->reader, folker->contribution);
        folker->in_contribution = FALSE;
    }
}

/* Square brackets mark overlap, a colon lengthens a sound, and an underscore joins two words that
 * were run together. */
static void add_text(XmlParser *parser, Span text)
{
    const Folker *folker = parser->data;
    for (gsize i = 0; folker->in_speech && i < text.length; i++)
        if (!strchr("[]:", text.text[i]))
            g_string_append_c(folker->text, text.text[i] == '_' ? ' ' : text.text[i]);
}

static gboolean fits_folker(Span text)
{
    return xml_root_is(text, "folker-transcription");
}

static gboolean read_folker(Reader *reader, GError **error)
{
    static const XmlHandlers handlers = {start_element, end_element, add_text};
    g_autoptr(Vocabulary) point_ids = vocabulary_new();
    g_autoptr(GString) text = g_string_new(NULL);
    Folker folker = {.reader = reader,
                     .point_ids = point_ids,
                     .text = text,
                     .contribution = reader_segment(reader, 0)};
    XmlParser parser = {.path = reader->path, .handlers = &handlers, .data = &folker};
    if (!fits_folker(reader->text))
        return fail_at(error, reader->path, 0, _("this is not a FOLKER file"));
    gboolean done = xml_parse(&parser, reader->text, error);
    array_free(&folker.points);
    return done;
}

const Format folker_format = {.name = "folker",
                              .extensions = "flk fln",
                              .fits = fits_folker,
                              .signed_text = TRUE,
                              .read = read_folker};
