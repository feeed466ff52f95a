/* The lines that Kaldi's compute-wer prints, which recipes search for and pass to best_wer.sh. */
#include "export/writer.h"

/* The count in the named column, or -1 if the table does not show it. */
static gint64 count_in(RowBuffers *buffers, const Table *table, guint row, const char *name)
{
    int column = table_find_column(table, name);
    return column < 0 ? -1 : table_cell(table, row, column, buffers->scratch).integer;
}

/* With a point in every locale. Kaldi too prints "nan" and "inf" where there is nothing to count.
 */
static void append_share(GString *out, const char *name, gint64 part, gint64 whole)
{
    char share[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(share, sizeof share, "%.2f",
                    part || whole ? 100.0 * (double)part / (double)whole : NAN);
    g_string_append_printf(out, "%%%s %s [ %" G_GINT64_FORMAT " / %" G_GINT64_FORMAT, name, share,
                           part, whole);
}

/* Whether the column is one of those before the counts that say what a row is, and is needed. */
static gboolean tells_rows_apart(RowBuffers *buffers, const Table *table, guint column)
{
    ColumnType type = table_column(table, column)->type;
    if ((type != COLUMN_TEXT && type != COLUMN_LABEL) ||
        (int)column > table_find_column(table, "ref_words") || table_row_count(table) < 2)
        return FALSE;
    g_autofree char *first = g_strdup(row_show_cell(buffers, table, 0, column));
    for (guint row = 1; row < table_row_count(table); row++)
        if (!g_str_equal(first, row_show_cell(buffers, table, row, column)))
            return TRUE;
    return FALSE;
}

static void append_row(RowBuffers *buffers, const Table *table, guint row, const void *layout)
{
    const gboolean *names_row = layout;
    GString *out = buffers->out;
    gint64 ins = count_in(buffers, table, row, "ins"), del = count_in(buffers, table, row, "del");
    gint64 sub = count_in(buffers, table, row, "sub");
    gint64 utterances = count_in(buffers, table, row, "utterances");
    gint64 wrong = count_in(buffers, table, row, "wrong_utterances");
    gint64 missing = count_in(buffers, table, row, "missing");

    append_share(out, "WER", ins + del + sub, count_in(buffers, table, row, "ref_words"));
    g_string_append_printf(
        out, ", %" G_GINT64_FORMAT " ins, %" G_GINT64_FORMAT " del, %" G_GINT64_FORMAT " sub ]%s",
        ins, del, sub, missing > 0 ? " [PARTIAL]" : "");
    for (guint column = 0; column < table_column_count(table); column++)
        if (names_row[column])
            g_string_append_printf(out, " %s", row_show_cell(buffers, table, row, column));
    g_string_append_c(out, '\n');
    if (utterances < 0 || wrong < 0 || missing < 0)
        return;
    append_share(out, "SER", wrong, utterances);
    g_string_append_printf(out,
                           " ]\nScored %" G_GINT64_FORMAT " sentences, %" G_GINT64_FORMAT
                           " not present in hyp.\n",
                           utterances, missing);
}

gboolean write_kaldi(const Sink *sink, const Table *table, GError **error)
{
    static const char *const needed[] = {"ref_words", "sub", "del", "ins"};
    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++)
        if (table_find_column(table, needed[i]) < 0)
            return fail_usage(
                error, _("the format kaldi needs the column %s, as the table summary has it"),
                needed[i]);
    g_auto(RowBuffers) buffers = row_buffers_new();
    g_autofree gboolean *names_row = g_new(gboolean, table_column_count(table));
    for (guint column = 0; column < table_column_count(table); column++)
        names_row[column] = tells_rows_apart(&buffers, table, column);
    return sink_write_rows(sink, &(RowPlan){table, "", append_row, names_row, NULL}, error);
}
