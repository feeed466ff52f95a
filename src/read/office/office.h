/* Turns Word and Excel files into text, which is then read like any other. */
#pragma once

#include "base/error.h"
#include "read/span.h"

/* Which sheet of a workbook to take where several hold something. Zeroed for no preference. */
typedef struct {
    const char *name;     /* --sheet */
    const char *headings; /* one of these stands near the top of a sheet that is wanted */
    int (*rank)(Span cell, const char *headings); /* a cell's place among them, or -1 */
} SheetChoice;

static inline gboolean is_zip_archive(Span bytes)
{
    return span_starts(bytes, "PK\3\4");
}

/* The text of a ZIP archive, as valid UTF-8; NULL if it is no document or workbook. A document
 * gives a line for each paragraph or row of a table, and a sheet one for each row. Cells have tabs
 * between them. */
GString *office_to_text(const char *path, Span bytes, const SheetChoice *choice, GError **error);
