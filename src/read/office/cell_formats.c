#include "read/office/cell_formats.h"

#include <math.h>

enum { LAST_DAY = 2950000, MILLISECONDS_A_DAY = 86400000 };

/* Section 18.8.30 of ECMA-376, part 1. */
CellFormat cell_format_of_id(double id)
{
    if (id == 18 || id == 20)
        return CELL_SHORT_CLOCK;
    if (id == 19 || id == 21 || (id >= 45 && id <= 47))
        return CELL_CLOCK;
    return (id >= 14 && id <= 17) || id == 22 ? CELL_DATE : CELL_NUMBER;
}

CellFormat cell_format_of_code(Span code)
{
    gboolean date = FALSE, hours = FALSE, seconds = FALSE;
    while (code.length) {
        char sign = g_ascii_tolower(code.text[0]);
        code = span_after(code, 1);
        if (sign == '"') {
            span_take_until(&code, '"');
        } else if (strchr("\\_*", sign)) {
            code = span_after(code, code.length > 0);
        } else if (sign == '[') {
            /* Other brackets hold a colour, a condition or a locale. */
            Span inside = span_take_until(&code, ']');
            hours |= span_among(inside, "h hh");
            seconds |= span_among(inside, "s ss");
        }
        date |= sign == 'd' || sign == 'y';
        hours |= sign == 'h';
        seconds |= sign == 's';
    }
    return date ? CELL_DATE : seconds ? CELL_CLOCK : hours ? CELL_SHORT_CLOCK : CELL_NUMBER;
}

static void append_clock(GString *out, gint64 milliseconds, gboolean with_seconds)
{
    gint64 seconds = milliseconds / 1000;
    g_string_append_printf(out, "%d:%02d", (int)(seconds / 3600), (int)(seconds / 60 % 60));
    if (with_seconds || seconds % 60)
        g_string_append_printf(out, ":%02d", (int)(seconds % 60));
    if (milliseconds % 1000 && (with_seconds || seconds % 60))
        g_string_append_printf(out, ".%03d", (int)(milliseconds % 1000));
}

static void append_date(GString *out, gint64 milliseconds, gboolean from_1904)
{
    GDate date;
    g_date_clear(&date, 1);
    /* Excel takes 1900 for a leap year, so its count is right from March of that year on. */
    if (from_1904)
        g_date_set_dmy(&date, 1, G_DATE_JANUARY, 1904);
    else
        g_date_set_dmy(&date, 30, G_DATE_DECEMBER, 1899);
    g_date_add_days(&date, (guint)(milliseconds / MILLISECONDS_A_DAY));
    g_string_append_printf(out, "%04d-%02d-%02d", g_date_get_year(&date), g_date_get_month(&date),
                           g_date_get_day(&date));
    if (milliseconds % MILLISECONDS_A_DAY) {
        g_string_append_c(out, ' ');
        append_clock(out, milliseconds % MILLISECONDS_A_DAY, TRUE);
    }
}

/* Who types 1:23 for a minute and 23 seconds gets an hour and 23 minutes, shown as 1:23. So a short
 * clock is written as it is shown, which is also what Excel saves in CSV. */
void cell_append_number(GString *out, double value, CellFormat format, gboolean from_1904)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (format == CELL_NUMBER || value < 0 || value > LAST_DAY)
        g_string_append(out, g_ascii_formatd(number, sizeof number, "%.15g", value));
    else if (format == CELL_DATE && value >= 1)
        append_date(out, llround(value * MILLISECONDS_A_DAY), from_1904);
    else
        append_clock(out, llround(value * MILLISECONDS_A_DAY), format != CELL_SHORT_CLOCK);
}
