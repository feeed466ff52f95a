/* A booktabs table to \input into a paper. */
#include "export/display.h"
#include "export/writer.h"

enum {
    PAGE_ROWS = 40,       /* a longer table must break across pages, or its end would be lost */
    WIDEST_UNBROKEN = 30, /* a column with longer texts is set as paragraphs */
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

/* The signs that stand for control characters, which would stop pdfLaTeX. */
static gboolean is_stand_in(gunichar character)
{
    return character == 0xFFFD || (character >= 0x2400 && character <= 0x2421);
}

static void append_escaped(GString *out, const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character < G_N_ELEMENTS(escapes) && escapes[character])
            g_string_append(out, escapes[character]);
        else if (is_stand_in(character))
            g_string_append(out, "\\fbox{?}");
        else
            g_string_append_unichar(out, character);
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
        g_string_append(buffers->out, column ? " & " : "");
        g_string_append(buffers->out, negative ? "$-$" : "");
        append_escaped(buffers->out, text + negative);
    }
    g_string_append(buffers->out, " \\\\\n");
}

static const char *column_shape(const Column *column, guint width)
{
    if (display_aligns_right(column))
        return "r";
    return width > WIDEST_UNBROKEN ? "p{0.25\\linewidth}" : "l";
}

gboolean write_latex(const Sink *sink, const Table *table, GError **error)
{
    g_autofree guint *widths = measure_columns(table, G_MAXUINT, sink->task, error);
    g_auto(RowBuffers) head = row_buffers_new();
    gboolean breaks = table_row_count(table) > PAGE_ROWS;
    guint count = table_column_count(table);

    if (!widths)
        return FALSE;
    g_string_append(head.out, breaks ? "% \\usepackage{booktabs,longtable}\n\\begin{longtable}{"
                                     : "% \\usepackage{booktabs}\n\\begin{tabular}{");
    for (guint column = 0; column < count; column++)
        g_string_append(head.out, column_shape(table_column(table, column), widths[column]));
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
