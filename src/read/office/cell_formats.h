/* How Excel shows a number, as far as that changes what it means. */
#pragma once

#include "read/span.h"

typedef enum {
    CELL_NUMBER,
    CELL_CLOCK,       /* days, shown with seconds */
    CELL_SHORT_CLOCK, /* days, shown as hours and minutes */
    CELL_DATE,
} CellFormat;

/* That of a format that Excel knows by number, and that of a code such as "[h]:mm:ss". */
CellFormat cell_format_of_id(double id);
CellFormat cell_format_of_code(Span code);

/* Appends a value as a time, an ISO date or a number. Macs once counted days from 1904. */
void cell_append_number(GString *out, double value, CellFormat format, gboolean from_1904);
