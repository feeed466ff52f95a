#include "read/formats/elan_table.h"

#include "read/formats/tiers.h"
#include "read/guess/stamps.h"
#include "read/odd_times.h"

#define ELAN_END "End Time - "
#define ELAN_DURATION "Duration - "

/* So many words are not said twice in a row by chance. */
enum { FEWEST_REPEATED = 3 };

static int column_that_begins(const Sheet *sheet, const char *prefix)
{
    for (gsize i = 0; i < sheet->names.count; i++)
        if (g_str_has_prefix(sheet->names.items[i], prefix))
            return (int)i;
    return NO_COLUMN;
}

gboolean is_elan_table(const Sheet *sheet)
{
    return column_that_begins(sheet, ELAN_BEGIN) != NO_COLUMN;
}

static double time_in(const Sheet *sheet, const SheetRow *row, int column)
{
    Span cell = span_of(sheet_cell(row, column));
    Stamp stamp;
    if (!stamp_fills(cell, &stamp))
        return stated_time(cell, NAN);
    return stated_time(cell, stamp.seconds) /
           (g_str_has_suffix(sheet->names.items[column], "- msec") ? 1000 : 1);
}

/* ELAN repeats an annotation in the row of each shorter one that it spans. */
static void fill_tier(Reader *reader, const Sheet *sheet, int column, Tier *tier)
{
    int begin = column_that_begins(sheet, ELAN_BEGIN), end = column_that_begins(sheet, ELAN_END);
    for (gsize i = 0; i < sheet->rows.count; i++) {
        const SheetRow *row = &sheet->rows.items[i];
        TierInterval interval = {time_in(sheet, row, begin), time_in(sheet, row, end),
                                 span_of(sheet_cell(row, column)), row->line};
        TierInterval *last =
            tier->intervals.count ? &tier->intervals.items[tier->intervals.count - 1] : NULL;
        interval.start = isnan(interval.start) ? ODD_TIME : interval.start;
        if (last && span_equal(last->text, interval.text) && *sheet_cell(row - 1, column) &&
            (interval.start < last->end || span_count_words(last->text) >= FEWEST_REPEATED))
            last->end = fmax(last->end, interval.end);
        else
            tier_add_interval(reader, tier, interval);
    }
}

static gboolean check_one_file(const Sheet *sheet, GError **error)
{
    int column = sheet_column(sheet, "file file_path");
    const SheetRow *rows = sheet->rows.items;
    for (gsize i = 1; i < sheet->rows.count; i++)
        if (!g_str_equal(sheet_cell(&rows[i], column), sheet_cell(rows, column)))
            return fail_at(error, sheet->path, rows[i].line,
                           _("this export holds several of ELAN's files; give a folder of those "
                             "files instead"));
    return TRUE;
}

gboolean elan_table_read(Reader *reader, const Sheet *sheet, GError **error)
{
    g_autoptr(Tiers) tiers = g_new0(Tiers, 1);
    for (gsize i = 0; i < sheet->names.count; i++) {
        Span name = span_of(sheet->names.items[i]);
        if (span_starts(name, ELAN_BEGIN) || span_starts(name, ELAN_END) ||
            span_starts(name, ELAN_DURATION) || sheet_name_rank(name, "file file_path") >= 0)
            continue;
        Tier *tier = tiers_add(tiers, reader, name, sheet->header_line, error);
        if (!tier)
            return FALSE;
        fill_tier(reader, sheet, (int)i, tier);
    }
    return check_one_file(sheet, error) && tiers_read(reader, tiers, error);
}
