/* The elements are SpreadsheetML's, from part 1 of ECMA-376. */
#include "read/office/xlsx.h"

#include "base/array.h"
#include "base/comma_list.h"
#include "read/office/cell_formats.h"

#include <math.h>

enum { MOST_SHEETS = 256, LAST_COLUMN = 16384, LAST_ROW = 1 << 20, HEADER_ROWS = 10 };

typedef struct {
    Package *package;
    const SheetChoice *choice;
    GHashTable *parts;
    GPtrArray *sheet_names; /* of those that may be read */
    GPtrArray *sheet_parts;
    gboolean from_1904;
    GString *strings; /* the shared ones, one after another */
    ARRAY_OF(guint32) string_ends;
    GHashTable *custom_formats;     /* by id: a CellFormat */
    ARRAY_OF(guint8) style_formats; /* by style: a CellFormat */
    GString *collected;             /* where the text of the open element goes; or NULL */

    GString *out; /* the sheet that is being read */
    guint row, column, filled_rows;
    gboolean row_is_filled;
    gboolean has_heading;
    guint cell_column;
    char cell_type;
    CellFormat cell_format;
    GString *cell;
} Workbook;

static void collect_text(XmlParser *parser, Span text)
{
    const Workbook *book = parser->data;
    if (book->collected)
        package_append(book->package, parser, book->collected, text);
}

static void start_in_workbook(XmlParser *parser, const char *name, Attributes attributes)
{
    Workbook *book = parser->data;
    if (g_str_equal(name, "workbookPr"))
        book->from_1904 = span_among(xml_attribute(attributes, "date1904"), "1 true");
    if (!g_str_equal(name, "sheet"))
        return;
    Span title = xml_attribute(attributes, "name");
    char *part = g_hash_table_lookup(book->parts, xml_attribute(attributes, "id").text);
    gboolean is_hidden = span_among(xml_attribute(attributes, "state"), "hidden veryHidden");
    if (book->sheet_names->len == MOST_SHEETS) {
        xml_stop(parser, _("the workbook has more than the limit of 256 sheets"));
    } else if (part && (!is_hidden || g_strcmp0(book->choice->name, title.text) == 0) &&
               package_keep(book->package, parser, title.length)) {
        g_ptr_array_add(book->sheet_names, g_strdup(title.text));
        g_ptr_array_add(book->sheet_parts, part);
    }
}

/* <rPh> holds the pronunciation of Japanese text. */
static void start_in_strings(XmlParser *parser, const char *name,
                             Attributes attributes G_GNUC_UNUSED)
{
    Workbook *book = parser->data;
    if (g_str_equal(name, "rPh"))
        xml_skip(parser);
    book->collected = g_str_equal(name, "t") ? book->strings : NULL;
}

static void end_in_strings(XmlParser *parser, const char *name)
{
    Workbook *book = parser->data;
    book->collected = NULL;
    if (g_str_equal(name, "si") && package_keep(book->package, parser, sizeof(guint32)))
        array_push(&book->string_ends, (guint32)book->strings->len);
}

/* An attribute's whole number, or 0. */
static guint index_of(Span text)
{
    double number = span_number(text);
    return number >= 0 && number <= G_MAXINT ? (guint)number : 0;
}

static void start_in_styles(XmlParser *parser, const char *name, Attributes attributes)
{
    enum { ENTRY_BYTES = 64 };
    Workbook *book = parser->data;
    guint id = index_of(xml_attribute(attributes, "numFmtId"));
    gpointer custom = NULL;
    if (parser->depth == 2) {
        if (!span_among(span_of(name), "numFmts cellXfs"))
            xml_skip(parser);
    } else if (parser->depth != 3 || !package_keep(book->package, parser, ENTRY_BYTES)) {
        return;
    } else if (g_str_equal(name, "numFmt")) {
        CellFormat format = cell_format_of_code(xml_attribute(attributes, "formatCode"));
        g_hash_table_insert(book->custom_formats, GUINT_TO_POINTER(id), GUINT_TO_POINTER(format));
    } else if (g_hash_table_lookup_extended(book->custom_formats, GUINT_TO_POINTER(id), NULL,
                                            &custom)) {
        array_push(&book->style_formats, (guint8)GPOINTER_TO_UINT(custom));
    } else {
        array_push(&book->style_formats, (guint8)cell_format_of_id(id));
    }
}

/* From 1, for a reference such as "AB7"; 0 if there is none. */
static guint column_of(Span reference)
{
    guint column = 0;
    for (gsize i = 0; i < MIN(reference.length, 3) && g_ascii_isupper(reference.text[i]); i++)
        column = column * 26 + (guint)(reference.text[i] - 'A' + 1);
    return column;
}

static void start_cell(Workbook *book, Attributes attributes)
{
    Span type = xml_attribute(attributes, "t");
    guint style = index_of(xml_attribute(attributes, "s"));
    book->cell_column =
        MIN(MAX(column_of(xml_attribute(attributes, "r")), book->cell_column + 1), LAST_COLUMN);
    book->cell_type = span_among(type, "s b")                 ? type.text[0]
                      : !type.length || span_among(type, "n") ? 'n'
                                                              : 't';
    book->cell_format =
        style < book->style_formats.count ? book->style_formats.items[style] : CELL_NUMBER;
    g_string_truncate(book->cell, 0);
}

static void start_in_sheet(XmlParser *parser, const char *name, Attributes attributes)
{
    Workbook *book = parser->data;
    book->collected = NULL;
    if ((parser->depth == 2 && !g_str_equal(name, "sheetData")) || g_str_equal(name, "rPh")) {
        xml_skip(parser);
    } else if (g_str_equal(name, "c")) {
        start_cell(book, attributes);
    } else if (g_str_equal(name, "v") || g_str_equal(name, "t")) {
        book->collected = book->cell;
    } else if (g_str_equal(name, "row")) {
        /* Rows that the file leaves out are blank lines, so that messages give the row's number. */
        guint number = MIN(index_of(xml_attribute(attributes, "r")), LAST_ROW);
        for (book->row++; book->row < number; book->row++)
            package_append(book->package, parser, book->out, span_of("\n"));
        book->column = 1;
        book->cell_column = 0;
    }
}

/* Appends a text with its escapes such as _x000D_ undone, and with spaces for line ends. */
static void append_string(GString *out, Span text)
{
    gboolean quoted = span_has(text, '"');
    if (quoted)
        g_string_append_c(out, '"');
    for (gsize i = 0; i < text.length; i++) {
        const char *at = text.text + i;
        gunichar sign = (guchar)*at;
        gboolean escaped = *at == '_' && text.length - i >= strlen("_x0000_") && at[1] == 'x' &&
                           at[6] == '_' && strspn(at + 2, "0123456789ABCDEFabcdef") == 4;
        if (escaped) {
            sign = (gunichar)g_ascii_strtoull(at + 2, NULL, 16);
            i += strlen("x0000_");
        }
        if (sign < ' ' || (escaped && (sign == '"' || !g_unichar_validate(sign))))
            g_string_append_c(out, ' ');
        else if (escaped)
            g_string_append_unichar(out, sign);
        else
            g_string_append_len(out, sign == '"' ? "\"\"" : at, 1 + (sign == '"'));
    }
    if (quoted)
        g_string_append_c(out, '"');
}

static Span cell_text(XmlParser *parser)
{
    const Workbook *book = parser->data;
    Span value = {book->cell->str, book->cell->len};
    if (book->cell_type == 'b' && value.length)
        return span_of(span_among(value, "0") ? "FALSE" : "TRUE");
    if (book->cell_type != 's' || !value.length)
        return value;
    guint index = index_of(span_trim(value));
    if (index >= book->string_ends.count) {
        xml_stop(parser, _("a cell refers to a text that the workbook lacks; save it again"));
        return span_of("");
    }
    const guint32 *end = &book->string_ends.items[index];
    return span_between(book->strings->str + (index ? end[-1] : 0), book->strings->str + *end);
}

static void end_cell(XmlParser *parser)
{
    Workbook *book = parser->data;
    const SheetChoice *choice = book->choice;
    Span text = span_trim(cell_text(parser));
    double number = book->cell_type == 'n' ? span_number(text) : NAN;
    gsize before = book->out->len;
    if (!text.length)
        return;
    if (book->filled_rows < HEADER_ROWS && choice->headings && !book->has_heading)
        book->has_heading = choice->rank(text, choice->headings) >= 0;
    for (; book->column < book->cell_column; book->column++)
        g_string_append_c(book->out, '\t');
    if (isnan(number) || (book->cell_format == CELL_NUMBER && span_all_digits(text)))
        append_string(book->out, text);
    else
        cell_append_number(book->out, number, book->cell_format, book->from_1904);
    /* What was collected for the cell has been counted once already. */
    book->package->kept -= book->cell->len;
    g_string_truncate(book->cell, 0);
    package_keep(book->package, parser, book->out->len - before);
    book->row_is_filled = TRUE;
}

static void end_in_sheet(XmlParser *parser, const char *name)
{
    Workbook *book = parser->data;
    book->collected = NULL;
    if (g_str_equal(name, "c")) {
        end_cell(parser);
    } else if (g_str_equal(name, "row")) {
        package_append(book->package, parser, book->out, span_of("\n"));
        book->filled_rows += book->row_is_filled;
        book->row_is_filled = FALSE;
    }
}

static gboolean read_sheet(Workbook *book, guint index, GError **error)
{
    static const XmlHandlers handlers = {start_in_sheet, end_in_sheet, collect_text};
    book->row = book->filled_rows = 0;
    book->has_heading = FALSE;
    return package_parse(book->package, book->sheet_parts->pdata[index], &handlers, book, error);
}

static gboolean fail_choosing(const Workbook *book, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < book->sheet_names->len; i++)
        g_string_append_printf(comma_list_next(list), "“%.*s”",
                               SPAN_QUOTED(span_of(book->sheet_names->pdata[i])));
    return fail_at(error, book->package->path, 0,
                   book->choice->name
                       ? _("--sheet names none of its sheets, which are %s")
                       : _("it is unclear which sheet is meant; hide the others, or for a "
                           "transcript pick with --sheet from %s"),
                   list->str);
}

/* Reads the sheet that is named; or the only one with a wanted heading; or the only filled one. */
static gboolean read_chosen_sheet(Workbook *book, GError **error)
{
    guint chosen = 0, ties = 0, best = 0, count = book->sheet_names->len;
    if (book->choice->name && count > 1)
        return g_ptr_array_find_with_equal_func(book->sheet_names, book->choice->name, g_str_equal,
                                                &chosen)
                   ? read_sheet(book, chosen, error)
                   : fail_choosing(book, error);
    for (guint i = 0; i < count; i++) {
        gsize before = book->out->len;
        if (!read_sheet(book, i, error))
            return FALSE;
        guint merit = (book->filled_rows > 0) + (book->has_heading && book->filled_rows > 1);
        ties = merit > best ? 1 : ties + (merit && merit == best);
        if (merit > best)
            g_string_erase(book->out, 0, (gssize)before);
        else
            g_string_truncate(book->out, before);
        best = MAX(best, merit);
    }
    return ties <= 1 || fail_choosing(book, error);
}

static gboolean parse_related(Workbook *book, const char *type, const XmlHandlers *handlers,
                              GError **error)
{
    const char *part = g_hash_table_lookup(book->parts, type);
    return !part || !package_has(book->package, part) ||
           package_parse(book->package, part, handlers, book, error);
}

gboolean xlsx_read(Package *package, const char *part, const SheetChoice *choice, GString *out,
                   GError **error)
{
    static const XmlHandlers workbook = {.start = start_in_workbook};
    static const XmlHandlers styles = {.start = start_in_styles};
    static const XmlHandlers strings = {start_in_strings, end_in_strings, collect_text};
    g_autoptr(GHashTable) parts = package_relationships(package, part, error);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) sheet_parts = g_ptr_array_new();
    g_autoptr(GHashTable) custom_formats = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) shared = g_string_new(NULL);
    g_autoptr(GString) cell = g_string_new(NULL);
    Workbook book = {.package = package,
                     .choice = choice,
                     .parts = parts,
                     .sheet_names = names,
                     .sheet_parts = sheet_parts,
                     .strings = shared,
                     .custom_formats = custom_formats,
                     .out = out,
                     .cell = cell};
    gboolean done = parts && package_parse(package, part, &workbook, &book, error) &&
                    parse_related(&book, "/styles", &styles, error) &&
                    parse_related(&book, "/sharedStrings", &strings, error) &&
                    read_chosen_sheet(&book, error);
    array_free(&book.string_ends);
    array_free(&book.style_formats);
    return done;
}
