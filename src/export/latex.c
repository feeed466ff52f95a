/* A booktabs table to \input into a paper. */
#include "export/display.h"
#include "export/writer.h"

enum {
    PAGE_ROWS = 40,       /* a longer table must break across pages, or its end would be lost */
    WIDEST_UNBROKEN = 30, /* a longer text is set as a paragraph */
};

/* A bracket or a star would be read as an argument of the \\ before it, and babel makes " active.
 */
static const char *const escapes[128] = {
    ['#'] = "\\#",
    ['$'] = "\\$",
    ['%'] = "\\%",
    ['&'] = "\\&",
    ['_'] = "\\_",
    ['{'] = "\\{",
    ['}'] = "\\}",
    ['['] = "{[}",
    ['*'] = "{*}",
    ['"'] = "\\texttt{\\char34}",
    ['\\'] = "\\textbackslash{}",
    ['^'] = "\\textasciicircum{}",
    ['~'] = "\\textasciitilde{}",
    ['`'] = "\\textasciigrave{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
};

/* What to write for a character that would be misread or would stop pdfLaTeX; else NULL. */
static const char *escape_of(gunichar character)
{
    switch (character) {
    case u'„': /* the default font encoding lacks German and French quotation marks */
        return "\\UseTextSymbol{T1}{\\quotedblbase}";
    case u'‚':
        return "\\UseTextSymbol{T1}{\\quotesinglbase}";
    case u'«':
        return "\\UseTextSymbol{T1}{\\guillemotleft}";
    case u'»':
        return "\\UseTextSymbol{T1}{\\guillemotright}";
    case 0x2400 ... 0x2421: /* the signs that stand for control characters */
    case 0xFFFD:
        return "\\fbox{?}";
    default:
        return character < G_N_ELEMENTS(escapes) ? escapes[character] : NULL;
    }
}

static void append_escaped(GString *out, const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        const char *escape = escape_of(g_utf8_get_char(text));
        if (escape)
            g_string_append(out, escape);
        else
            g_string_append_unichar(out, g_utf8_get_char(text));
        if (text[0] == text[1] && strchr("-',", *text)) /* no dashes or quotes from pairs */
            g_string_append(out, "\\/");
    }
}

static void append_row(RowBuffers *buffers, const Table *table, guint row,
                       G_GNUC_UNUSED const void *layout)
{
    for (guint column = 0; column < table_column_count(table); column++) {
        const char *text = row_show_cell(buffers, table, row, column);
        gboolean negative = *text == '-' && display_aligns_right(table_column(table, column));
        gboolean wraps = display_width(text) > WIDEST_UNBROKEN;

        g_string_append(buffers->out, column ? " & " : "");
        g_string_append(buffers->out, wraps ? "\\parbox[t]{14em}{\\raggedright " : "");
        g_string_append(buffers->out, negative ? "$-$" : "");
        append_escaped(buffers->out, text + negative);
        g_string_append(buffers->out, wraps ? "\\strut}" : "");
    }
    g_string_append(buffers->out, " \\\\\n");
}

gboolean write_latex(const Sink *sink, const Table *table, GError **error)
{
    g_auto(RowBuffers) head = row_buffers_new();
    gboolean breaks = table_row_count(table) > PAGE_ROWS;
    guint count = table_column_count(table);

    g_string_append(head.out, breaks ? "% \\usepackage{booktabs,longtable}\n\\begin{longtable}{"
                                     : "% \\usepackage{booktabs}\n\\begin{tabular}{");
    for (guint column = 0; column < count; column++)
        g_string_append_c(head.out, display_aligns_right(table_column(table, column)) ? 'r' : 'l');
    g_string_append(head.out, "}\n\\toprule\n");
    for (guint column = 0; column < count; column++) {
        g_string_append(head.out, column ? " & " : "");
        append_escaped(head.out, row_show_name(&head, table, column));
    }
    g_string_append(head.out, " \\\\\n\\midrule\n");
    g_string_append(head.out, breaks ? "\\endhead\n\\bottomrule\n\\endfoot\n" : "");

    const char *foot = breaks ? "\\end{longtable}\n" : "\\bottomrule\n\\end{tabular}\n";
    return sink_write_rows(sink, &(RowPlan){table, head.out->str, append_row, NULL, foot}, error);
}
