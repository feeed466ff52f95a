#include "read/xml/xml.h"

#include <expat.h>
#include <malloc.h>

enum { PIECE = 1 << 18, MOST_PARSER_MIB = 16 };

/* expat keeps a whole tag and every name that it has met, so a crafted file could make it take any
 * amount of memory. Its allocator has no argument to keep a count in. */
static _Thread_local gsize allocated;

static void *resize_counted(void *block, size_t size)
{
    gsize others = allocated - malloc_usable_size(block);
    void *resized = others + size > (gsize)MOST_PARSER_MIB << 20 ? NULL : realloc(block, size);
    if (resized)
        allocated = others + malloc_usable_size(resized);
    return resized;
}

static void *allocate_counted(size_t size)
{
    return resize_counted(NULL, size);
}

static void free_counted(void *block)
{
    allocated -= malloc_usable_size(block);
    free(block);
}

static const char *local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

Span xml_attribute(Attributes attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (g_str_equal(local_name(attributes[0]), name))
            return span_of(attributes[1]);
    return span_of("");
}

gboolean xml_root_is(Span text, const char *name)
{
    for (text = span_trim(text); span_starts(text, "<?") || span_starts(text, "<!");) {
        /* A document type may hold declarations, which are passed over one by one. */
        const char *end = span_find(text, span_starts(text, "<!--") ? "-->" : ">");
        const char *next = end ? memchr(end, '<', (gsize)(span_end(text) - end)) : NULL;
        text = span_between(next ? next : span_end(text), span_end(text));
    }
    if (!span_starts(text, "<"))
        return FALSE;
    Span tag = span_after(text, 1);
    tag = span_take_until(&tag, '>');
    tag = span_take_word(&tag);
    if (span_has(tag, ':'))
        span_take_until(&tag, ':');
    return span_equal(span_take_until(&tag, '/'), span_of(name));
}

guint xml_line(const XmlParser *parser)
{
    return parser->is_member
               ? 0
               : parser->lines_before + (guint)XML_GetCurrentLineNumber(parser->expat);
}

void xml_stop(XmlParser *parser, const char *message)
{
    if (!parser->error)
        fail_at(&parser->error, parser->path, xml_line(parser), "%s", message);
    XML_StopParser(parser->expat, XML_FALSE);
}

void xml_skip(XmlParser *parser)
{
    parser->skipped = parser->depth;
}

static gboolean is_listening(const XmlParser *parser)
{
    return !parser->error && !parser->skipped;
}

static void on_start(void *data, const XML_Char *name, const XML_Char **attributes)
{
    XmlParser *parser = data;
    if (++parser->depth > XML_DEEPEST)
        xml_stop(parser, _("elements are nested deeper than the limit of 64"));
    else if (is_listening(parser) && parser->handlers->start)
        parser->handlers->start(parser, local_name(name), attributes);
}

static void on_end(void *data, const XML_Char *name)
{
    XmlParser *parser = data;
    if (is_listening(parser) && parser->handlers->end)
        parser->handlers->end(parser, local_name(name));
    if (parser->depth-- == parser->skipped)
        parser->skipped = 0;
}

static void on_text(void *data, const XML_Char *text, int length)
{
    XmlParser *parser = data;
    if (is_listening(parser) && parser->handlers->text)
        parser->handlers->text(parser, (Span){text, (gsize)length});
}

/* Where a document type is in another file, expat would pass over an entity in silence. */
static void refuse_entity(void *data, const XML_Char *name G_GNUC_UNUSED,
                          int is_parameter G_GNUC_UNUSED)
{
    xml_stop(data, _("XML entities and other declarations are not read; remove the DOCTYPE"));
}

/* Without declarations there are no entities to expand. */
static void refuse_declarations(void *data, const XML_Char *name G_GNUC_UNUSED,
                                const XML_Char *system G_GNUC_UNUSED,
                                const XML_Char *public G_GNUC_UNUSED, int has_declarations)
{
    if (has_declarations)
        refuse_entity(data, NULL, FALSE);
}

static void open_parser(XmlParser *parser)
{
    static const XML_Memory_Handling_Suite memory = {allocate_counted, resize_counted,
                                                     free_counted};
    parser->expat = XML_ParserCreate_MM(parser->is_member ? NULL : "UTF-8", &memory, NULL);
    if (!parser->expat) /* out of memory, which GLib treats alike */
        g_error("expat: %s", XML_ErrorString(XML_ERROR_NO_MEMORY));
    XML_SetUserData(parser->expat, parser);
    XML_SetElementHandler(parser->expat, on_start, on_end);
    XML_SetCharacterDataHandler(parser->expat, on_text);
    XML_SetStartDoctypeDeclHandler(parser->expat, refuse_declarations);
    XML_SetSkippedEntityHandler(parser->expat, refuse_entity);
}

void xml_abandon(XmlParser *parser)
{
    g_clear_pointer(&parser->expat, XML_ParserFree);
}

gboolean xml_feed(XmlParser *parser, Span piece, GError **error)
{
    if (!parser->expat)
        open_parser(parser);
    gboolean sound =
        XML_Parse(parser->expat, piece.text, (int)piece.length, !piece.length) == XML_STATUS_OK;
    enum XML_Error cause = XML_GetErrorCode(parser->expat);
    if (parser->error)
        g_propagate_error(error, g_steal_pointer(&parser->error));
    else if (cause == XML_ERROR_NO_MEMORY)
        fail_at(error, parser->path, xml_line(parser),
                _("the XML's tags take more than the limit of %d MiB"), MOST_PARSER_MIB);
    else if (!sound)
        fail_at(error, parser->path, xml_line(parser),
                _("this is not valid XML (%s); save the file again"), XML_ErrorString(cause));
    if (!sound || !piece.length)
        xml_abandon(parser);
    return sound;
}

gboolean xml_parse(XmlParser *parser, Span text, GError **error)
{
    Span rest = span_trim(text), piece;
    parser->lines_before = line_number_at(text.text, rest.text) - 1;
    do {
        piece = (Span){rest.text, MIN(rest.length, PIECE)};
        rest = span_after(rest, piece.length);
        if (!xml_feed(parser, piece, error))
            return FALSE;
    } while (piece.length);
    return TRUE;
}
