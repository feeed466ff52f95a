/* Lays out and draws the rows and columns of a view's exhibit. */
#pragma once

#include "tui/views/view.h"

/* The `a` of a spot on a heading; on a cell it is the row. `b` is the column. */
#define GRID_HEADING G_MAXUINT

typedef struct {
    int *widths;   /* by column of the table: the widest cell seen so far */
    GArray *shown; /* guint columns, from left to right */
    guint column;  /* the cursor's */
    guint left;    /* the first of `shown` after those that never scroll */
    guint top;
    int page;
} Grid;

/* Starts on a zeroed grid, or starts again for a new exhibit. */
void grid_adopt(Grid *grid, const Exhibit *exhibit);
void grid_clear(Grid *grid);
/* Chooses the columns that suit the area and draws them below their headings. */
void grid_draw(Grid *grid, Browser *browser, const View *view, Rect area);
/* The column's place among those shown, or -1. */
int grid_find_column(const Grid *grid, int column);
/* Moves the cursor by `step` shown columns. */
void grid_move_column(Grid *grid, int step);
/* The index of the row in the view's selection, or of where it would go. */
gboolean grid_find_selected(const View *view, guint row, guint *index);
