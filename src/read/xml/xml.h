/* Parses XML as a stream of events, within fixed limits of depth and memory. */
#pragma once

#include "base/attributes.h"
#include "base/error.h"
#include "read/span.h"

enum { XML_DEEPEST = 64 };

typedef struct XmlParser XmlParser;

/* Names come without their namespace's prefix. Any of these may be NULL. */
typedef struct {
    void (*start)(XmlParser *parser, const char *name, Attributes attributes);
    void (*end)(XmlParser *parser, const char *name);
    void (*text)(XmlParser *parser, Span text); /* in pieces of any size */
} XmlHandlers;

/* Start with the first three fields, and all else zeroed. */
struct XmlParser {
    const char *path;
    const XmlHandlers *handlers;
    void *data;
    guint depth;   /* of the current element, 1 for the root */
    guint skipped; /* the depth of the element that is being skipped; or 0 */
    guint lines_before;
    gboolean is_member; /* of an archive: it states its own encoding, and its lines mean nothing */
    GError *error;
    struct XML_ParserStruct *expat;
};

/* Parses a whole text in UTF-8. */
gboolean xml_parse(XmlParser *parser, Span text, GError **error);
/* Parses the next piece of a text; an empty piece ends it. After that or after a failure the parser
 * holds nothing. One that is left earlier needs xml_abandon(). */
gboolean xml_feed(XmlParser *parser, Span piece, GError **error);
void xml_abandon(XmlParser *parser);

/* For handlers: passes over the element that has just started, and its end. */
void xml_skip(XmlParser *parser);
/* For handlers: ends parsing with an error at the current line, or with `parser->error` if set. */
void xml_stop(XmlParser *parser, const char *message);
guint xml_line(const XmlParser *parser);

/* The value of an attribute, whatever its prefix; empty if there is none. */
Span xml_attribute(Attributes attributes, const char *name);
/* Whether the text is XML whose root element has this name. */
gboolean xml_root_is(Span text, const char *name);
