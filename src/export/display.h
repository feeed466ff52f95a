/* Cells as people read them: shared by the browser and the formats made for the eye. */
#pragma once

#include "table/table.h"

/* Appends the cell rounded for its type, rates as per cent and labels translated. Users' text is
 * appended as it is: the caller escapes it. */
void display_append_cell(GString *out, const Column *column, Cell cell);
gboolean display_aligns_right(const Column *column);
/* The columns that printable text takes on a terminal. */
guint display_width(const char *text);
/* A text cell as people read it: translated if it is a label. */
const char *display_text(const Column *column, const char *text);
/* The length in bytes of the longest start of printable text that fits in `width` columns. Marks
 * stay with their letters. */
gsize display_fit(const char *text, guint width);
/* The same for one line of wrapped text: whole words where possible. */
gsize display_break_line(const char *text, guint width);
