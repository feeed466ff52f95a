/* Measures and cuts text for a terminal: by wcwidth(), at the edges of graphemes. */
#pragma once

#include <glib.h>

/* A copy that is safe to draw. It may lack what lies beyond the first `columns`. The functions
 * below that take `clean` text expect such a copy. */
char *text_clean(const char *text, int columns);
/* Likewise, but it keeps the end. */
char *text_clean_tail(const char *text, int columns);

/* The columns that any text takes once it is clean; a very long one counts as TEXT_WIDEST. */
int text_columns(const char *text);
enum { TEXT_WIDEST = 1000 };

/* The length in bytes of the longest start that fits. */
gsize text_fit(const char *clean, int columns);
/* The longest end that fits. */
const char *text_fit_tail(const char *clean, int columns);
/* At most `most` clean lines, broken at spaces where possible. A text that goes on ends in "…". */
GStrv text_wrap(const char *text, int columns, int most);

/* Text that is not UTF-8 matches nothing. */
gboolean text_matches(const char *text, const GRegex *pattern);

gboolean text_has_right_to_left(const char *text);
/* Clean text in the order in which it is seen, by the Unicode bidirectional algorithm. */
char *text_in_visual_order(const char *clean);

/* A number as tables show it. */
char *text_of_count(guint64 count);
char *text_of_rate(double rate);
/* As 1:02:03 or 2:03; empty for NAN. */
char *text_of_time(double seconds);
/* A pattern for either case. Text that is no regular expression stands for itself. */
GRegex *text_compile(const char *text);
