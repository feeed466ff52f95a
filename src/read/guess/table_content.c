#include "read/guess/table_content.h"

#include "base/vocabulary.h"
#include "read/guess/names.h"
#include "read/guess/stamps.h"
#include "read/guess/time_columns.h"

enum { SAMPLE_ROWS = 200, MOST_NUMBER_COLUMNS = 16, FEW_ROWS = 5 };

/* These hold letters and names that take turns, but no speakers. */
#define TRAIT_NAMES                                                                                \
    "gender sex lang language accent dialect emotion sentiment label tag act type class category " \
    "split set group condition grade code topic addressee listener system model"

static gsize sample_size(const Sheet *sheet)
{
    return MIN(sheet->rows.count, SAMPLE_ROWS);
}

static Span cell_at(const Sheet *sheet, gsize row, int column)
{
    return span_of(sheet_cell(&sheet->rows.items[row], column));
}

int content_find_text(const Sheet *sheet, const int *free, gsize count)
{
    int found = NO_COLUMN;
    for (gsize i = 0; i < count; i++) {
        gsize sentences = 0;
        for (gsize row = 0; row < sample_size(sheet); row++) {
            Span cell = cell_at(sheet, row, free[i]);
            sentences += span_count_words(cell) > 2 && !stamp_opens(cell, &(Stamp){0}) &&
                         !is_capitalised(cell);
        }
        if (!sentences || sentences * 3 < sample_size(sheet))
            continue;
        if (found != NO_COLUMN)
            return NO_COLUMN;
        found = free[i];
    }
    return found;
}

/* How often the speaker changes; 0 unless the column holds speakers. */
static gsize count_turns(const Sheet *sheet, int column, gboolean timed)
{
    g_autoptr(Vocabulary) names = vocabulary_new();
    gsize rows = sample_size(sheet), filled = 0, fitting = 0, turns = 0;
    WordId previous = NO_WORD;
    for (gsize row = 0; row < rows; row++) {
        Span name = cell_at(sheet, row, column);
        if (!name.length)
            continue;
        WordId own = vocabulary_intern(names, name.text, name.length);
        filled++;
        turns += own != previous;
        previous = own;
        fitting +=
            is_role(name) || is_part(name) ||
            (timed && could_be_name(name) && g_unichar_isupper(g_utf8_get_char(name.text)) &&
             is_capitalised(name) && !opens_sentences(name) && !span_among(name, "true false"));
    }
    gsize distinct = vocabulary_count(names);
    return fitting * 10 >= filled * 9 && filled * 2 > rows && distinct > 1 &&
                   (distinct * 2 <= filled || rows <= FEW_ROWS)
               ? turns
               : 0;
}

int content_find_speaker(const Sheet *sheet, const int *free, gsize count, gboolean timed)
{
    int found = NO_COLUMN;
    gsize most = 0;
    for (gsize i = 0; i < count; i++) {
        if (sheet_name_rank(span_of(sheet->names.items[free[i]]), TRAIT_NAMES) >= 0)
            continue;
        gsize turns = count_turns(sheet, free[i], timed);
        if (turns > most) {
            most = turns;
            found = free[i];
        }
    }
    return found;
}

/* Fails unless nearly all cells are times, and they mostly rise. Scores and counts do not. */
static gboolean read_rising(const Sheet *sheet, int column, double *values, gboolean *clock)
{
    gsize rows = sample_size(sheet), read = 0, falls = 0, whole = 0;
    for (gsize row = 0; row < rows; row++) {
        Span cell = cell_at(sheet, row, column);
        Stamp stamp;
        values[row] = stamp_opens(cell, &stamp) && !is_date(stamp.text) &&
                              (stamp_fills(cell, &stamp) || stamp.spelling >= SPELLED_CLOCK)
                          ? stamp.seconds
                          : NAN;
        if (isnan(values[row]))
            continue;
        read++;
        falls += row && values[row] < values[row - 1];
        whole += stamp.spelling == SPELLED_WHOLE;
        *clock = stamp.spelling >= SPELLED_CLOCK;
    }
    return rows > 1 && read * 10 >= rows * 9 && falls * 10 <= rows &&
           values[0] != values[rows - 1] &&
           (whole < read || rows > FEW_ROWS || values[rows - 1] >= 1000);
}

int content_find_times(const Sheet *sheet, const int *free, gsize count, int *end)
{
    g_autofree double *values = g_new(double, MOST_NUMBER_COLUMNS *SAMPLE_ROWS);
    NumberColumn columns[MOST_NUMBER_COLUMNS];
    int places[MOST_NUMBER_COLUMNS], found = 0;
    for (gsize i = 0; i < count && found < MOST_NUMBER_COLUMNS; i++) {
        double *own = values + (gsize)found * SAMPLE_ROWS;
        columns[found] = (NumberColumn){own, FALSE};
        places[found] = free[i];
        found += read_rising(sheet, free[i], own, &columns[found].clock);
    }
    TimeColumns times = find_time_columns(columns, found, sample_size(sheet));
    *end = times.end < 0 ? NO_COLUMN : places[times.end];
    /* One rising number may be anything by which the rows were sorted. */
    return times.start >= 0 && (times.end >= 0 || columns[times.start].clock) ? places[times.start]
                                                                              : NO_COLUMN;
}
