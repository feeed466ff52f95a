#include "export/number.h"

#include "export/writer.h"

#include <math.h>

/* Appends ±`digits` / 10^`decimals`. */
static void append_decimal(GString *out, gboolean negative, guint64 digits, int decimals)
{
    char text[32];
    char *end = text + sizeof text, *start = end;

    do {
        *--start = (char)('0' + digits % 10);
        digits /= 10;
        if (--decimals == 0)
            *--start = '.';
    } while (digits || decimals >= 0);
    if (negative)
        *--start = '-';
    append_bytes(out, start, end - start);
}

/* Most reals, such as times, have few digits and need no printf. Both the digits and the scale are
 * exact doubles, so their quotient is rounded just as a reader would round the text. */
static gboolean append_short_real(GString *out, double value)
{
    double size = fabs(value), scale = 1;

    if (size != 0 && size < 1e-4)
        return FALSE;
    for (int decimals = 0; size * scale < 1e15; decimals++, scale *= 10) {
        gint64 digits = (gint64)round(size * scale);
        if ((double)digits / scale == size) {
            append_decimal(out, value < 0, digits, decimals);
            return TRUE;
        }
    }
    return FALSE;
}

static void append_long_real(GString *out, double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], value), NULL) == value)
            break;
    g_string_append(out, text);
}

void number_append(GString *out, Cell cell)
{
    if (cell.kind == CELL_INTEGER)
        append_decimal(out, cell.integer < 0,
                       cell.integer < 0 ? -(guint64)cell.integer : (guint64)cell.integer, 0);
    else if (!append_short_real(out, cell.real))
        append_long_real(out, cell.real);
}
