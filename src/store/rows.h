/* Reads the columns that several parts of the store share. */
#pragma once

#include "store/database.h"
#include "store/packing.h"

#define SQL_TOTALS                                                                                 \
    " utterances, missing, wrong_utterances, correct, sub, del, ins, rated_utterances, wer_sum "

/* The columns correct, sub, del and ins, from `column` on. */
static inline Counts column_counts(sqlite3_stmt *row, int column)
{
    return (Counts){sqlite3_column_int(row, column), sqlite3_column_int(row, column + 1),
                    sqlite3_column_int(row, column + 2), sqlite3_column_int(row, column + 3)};
}

/* The SQL_TOTALS that begin at `column`. */
Totals column_totals(sqlite3_stmt *row, int column);
void bind_totals(sqlite3_stmt *statement, int parameter, const Totals *totals);

static inline Blob column_blob(sqlite3_stmt *row, int column)
{
    const guint8 *bytes = sqlite3_column_blob(row, column);
    return (Blob){bytes, bytes ? (gsize)sqlite3_column_bytes(row, column) : 0};
}

/* The blob must last until the parameter is bound anew or the statement is finalized. */
static inline void bind_blob(sqlite3_stmt *statement, int parameter, Blob blob)
{
    sqlite3_bind_blob64(statement, parameter, blob.bytes, blob.size, SQLITE_STATIC);
}

/* The number in the id that is the row's first column. */
static inline guint32 row_number(sqlite3_stmt *row)
{
    return (guint32)sqlite3_column_int64(row, 0);
}

/* These give NULL or NO_WORD for a column that is not valid text. */
const char *column_copy(sqlite3_stmt *row, int column, Arena *memory);
WordId column_intern(sqlite3_stmt *row, int column, Vocabulary *vocabulary);
