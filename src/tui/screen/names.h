/* Shortens the names of systems, recordings and speakers so that they can still be told apart. */
#pragma once

#include "tui/screen/canvas.h"

/* The names that one must not be confused with. It may be among them. */
typedef struct {
    const char *const *items;
    gsize count;
} NameSet;

/* The name, safe to draw, in at most `columns`. One that is too long loses the parts that it shares
 * with the others, and then its middle. */
char *name_shorten(const char *name, NameSet others, int columns);

/* Fills exactly `columns` with it. */
void pen_name(Pen *pen, Style style, const char *name, NameSet others, int columns);
