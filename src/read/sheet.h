/* A CSV or TSV file as a header and rows, however a spreadsheet saved it. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "read/span.h"

enum { NO_COLUMN = -1, SHEET_MOST_COLUMNS = 4096 };

typedef struct {
    const char **cells; /* trimmed, or NULL for a key that an object lacks */
    guint count;
    guint line;
} SheetRow;

typedef struct {
    char *path;
    ARRAY_OF(const char *) names; /* of the columns, as written */
    guint header_line;            /* 0 where the rows are JSON objects */
    ARRAY_OF(SheetRow) rows;      /* below the header, without empty ones */
    Arena memory;
} Sheet;

/* Lists of column names, here and below, are space-separated. They match whatever the case, and
 * "start_time" also matches "Start time", "startTime" and "start-time (s)". */

/* Reads a file with source_load(). The header is the first row that has one of the `expected`
 * names, or else the first that is as wide as the rest; what stands above it is a title. */
Sheet *sheet_read(const char *path, const char *encoding, const char *expected, GError **error);
/* The same for text that is already loaded. */
Sheet *sheet_parse(const char *path, Span text, const char *expected, GError **error);
/* All rows of a text that need not have a header. It has no column names. */
Sheet *sheet_split(const char *path, Span text, char separator, GError **error);
/* One without columns, for rows that come from elsewhere. */
Sheet *sheet_new(const char *path);
/* Fails once the cells take more memory than the limit. */
gboolean sheet_check_size(const Sheet *sheet, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* The place of a column's `name` in a list, or -1. */
int sheet_name_rank(Span name, const char *names);
/* The column with the earliest of these names that the sheet has, or NO_COLUMN. */
int sheet_column(const Sheet *sheet, const char *names);
/* The column with this one name, which may hold spaces. If there is none, NO_COLUMN and an error
 * that lists the columns. */
int sheet_require_column(const Sheet *sheet, const char *name, GError **error);
/* The names with commas between them, for a message. The caller frees it. */
char *sheet_list_columns(const Sheet *sheet);

/* Never NULL: empty for NO_COLUMN and past the end of a short row. */
static inline const char *sheet_cell(const SheetRow *row, int column)
{
    return column >= 0 && (guint)column < row->count && row->cells[column] ? row->cells[column]
                                                                           : "";
}

/* Whether a cell is empty or holds a statistics program's sign for that, such as NA. */
gboolean sheet_is_missing(const char *cell);
/* Reads a number with a decimal point or comma, or a time as [h:]m:s. A missing one is NAN. */
gboolean sheet_number(const Sheet *sheet, const SheetRow *row, int column, double *value,
                      GError **error);
/* A copy of a cell as an attribute's value: a number's decimal comma becomes a point. */
const char *sheet_copy_value(const char *cell, Arena *arena);
