/* The elements are WordprocessingML's, from part 1 of ECMA-376. Headers, footers, footnotes and
 * comments are in other parts of the package, and so are never read. */
#include "read/office/docx.h"

/* Deleted and moved-away text, pictures and text boxes, spelling above characters, and the
 * formatting from before a tracked change. */
#define UNREAD "del moveFrom drawing pict object Fallback rt rPrChange pPrChange sectPr sdtPr tblPr"

typedef struct {
    Package *package;
    GString *out;
    guint rows;             /* how many rows of tables are open */
    guint cells;            /* in the outermost of them so far */
    gsize row_start;        /* where that begins in `out` */
    gboolean in_properties; /* of a paragraph, whose <rPr> describes its closing mark */
    gboolean in_text;
    gboolean is_hidden;  /* the run */
    gboolean is_title;   /* the paragraph */
    gboolean joins_next; /* the paragraph's closing mark was deleted */
    gboolean has_pictures;
} Docx;

static void append(XmlParser *parser, const char *text)
{
    const Docx *docx = parser->data;
    if (!docx->is_hidden && !docx->is_title)
        package_append(docx->package, parser, docx->out, span_of(text));
}

static void start_in_properties(Docx *docx, const char *name, Attributes attributes)
{
    if (g_str_equal(name, "del") || g_str_equal(name, "moveFrom"))
        docx->joins_next = TRUE;
    else if (g_str_equal(name, "pStyle"))
        docx->is_title = span_among(xml_attribute(attributes, "val"), "Title Subtitle");
}

static void start_element(XmlParser *parser, const char *name, Attributes attributes)
{
    Docx *docx = parser->data;
    if (docx->in_properties && !g_str_has_suffix(name, "Change")) {
        start_in_properties(docx, name, attributes);
    } else if (g_str_equal(name, "t")) {
        docx->in_text = TRUE;
    } else if (g_str_equal(name, "pPr")) {
        docx->in_properties = TRUE;
    } else if (g_str_equal(name, "vanish")) {
        docx->is_hidden = !span_among(xml_attribute(attributes, "val"), "0 false off");
    } else if (g_str_equal(name, "tab") || g_str_equal(name, "ptab")) {
        append(parser, docx->rows ? " " : "\t");
    } else if (g_str_equal(name, "br") || g_str_equal(name, "cr")) {
        append(parser, "\n");
    } else if (g_str_equal(name, "noBreakHyphen")) {
        append(parser, "-");
    } else if (g_str_equal(name, "tr") && !docx->rows++) {
        docx->cells = 0;
        docx->row_start = docx->out->len;
    } else if (g_str_equal(name, "tc") && docx->rows == 1 && docx->cells++) {
        append(parser, "\t");
    } else if (span_among(span_of(name), UNREAD)) {
        docx->has_pictures |= span_among(span_of(name), "drawing pict");
        xml_skip(parser);
    }
}

/* A row of several cells is one line. A row of one is only a frame around its paragraphs. */
static void end_row(XmlParser *parser)
{
    const Docx *docx = parser->data;
    if (docx->cells > 1)
        g_strdelimit(docx->out->str + docx->row_start, "\n", ' ');
    append(parser, "\n");
}

static void end_element(XmlParser *parser, const char *name)
{
    Docx *docx = parser->data;
    GString *out = docx->out;
    if (g_str_equal(name, "t")) {
        docx->in_text = FALSE;
    } else if (g_str_equal(name, "r")) {
        docx->is_hidden = FALSE;
    } else if (g_str_equal(name, "pPr")) {
        docx->in_properties = FALSE;
    } else if (g_str_equal(name, "p")) {
        docx->is_hidden = FALSE;
        if (!docx->joins_next)
            append(parser, "\n");
        docx->joins_next = docx->is_title = FALSE;
    } else if (g_str_equal(name, "tc") && docx->rows == 1) {
        while (out->len > docx->row_start && out->str[out->len - 1] == '\n')
            g_string_truncate(out, out->len - 1);
    } else if (g_str_equal(name, "tr") && docx->rows && !--docx->rows) {
        end_row(parser);
    }
}

/* Line ends inside a text are only white space. */
static void add_text(XmlParser *parser, Span text)
{
    const Docx *docx = parser->data;
    gsize start = docx->out->len;
    if (!docx->in_text || docx->is_hidden || docx->is_title)
        return;
    package_append(docx->package, parser, docx->out, text);
    g_strdelimit(docx->out->str + start, docx->rows ? "\r\n\t" : "\r\n", ' ');
}

gboolean docx_read(Package *package, const char *part, GString *out, GError **error)
{
    static const XmlHandlers handlers = {start_element, end_element, add_text};
    Docx docx = {.package = package, .out = out};
    if (!package_parse(package, part, &handlers, &docx, error))
        return FALSE;
    return !docx.has_pictures || span_trim((Span){out->str, out->len}).length ||
           fail_at(error, package->path, 0,
                   _("the document holds only pictures or text boxes, which are not read; copy its "
                     "text into ordinary paragraphs"));
}
