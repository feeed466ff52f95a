#include "store/rows.h"

Totals column_totals(sqlite3_stmt *row, int column)
{
    return (Totals){
        .utterances = sqlite3_column_int64(row, column),
        .missing = sqlite3_column_int64(row, column + 1),
        .wrong_utterances = sqlite3_column_int64(row, column + 2),
        .correct = sqlite3_column_int64(row, column + 3),
        .sub = sqlite3_column_int64(row, column + 4),
        .del = sqlite3_column_int64(row, column + 5),
        .ins = sqlite3_column_int64(row, column + 6),
        .rated_utterances = sqlite3_column_int64(row, column + 7),
        .wer_sum = column_real(row, column + 8),
    };
}

void bind_totals(sqlite3_stmt *statement, int parameter, const Totals *totals)
{
    const guint64 counts[] = {
        totals->utterances, totals->missing, totals->wrong_utterances, totals->correct, totals->sub,
        totals->del,        totals->ins,     totals->rated_utterances};
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        sqlite3_bind_int64(statement, parameter++, (gint64)counts[i]);
    sqlite3_bind_double(statement, parameter, totals->wer_sum);
}

const char *column_copy(sqlite3_stmt *row, int column, Arena *memory)
{
    gsize length;
    const char *text = column_text(row, column, &length);
    return text ? arena_string(memory, text, length) : NULL;
}

WordId column_intern(sqlite3_stmt *row, int column, Vocabulary *vocabulary)
{
    gsize length;
    const char *text = column_text(row, column, &length);
    return text ? vocabulary_intern(vocabulary, text, length) : NO_WORD;
}
