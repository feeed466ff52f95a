/* Draws an exhibit's chart with characters. The cursor is one of its marks. */
#pragma once

#include "table/chart.h"
#include "tui/screen/canvas.h"

/* The `b` of a mark's spot, whose `a` is its index. */
#define PLOT_SPOT G_MAXUINT

/* The lines that would show all of it well. */
int plot_wanted_height(const Chart *chart);
/* The row's mark that shows `value`, else its largest; NULL if the row has none. */
const ChartMark *plot_find_mark(const Chart *chart, guint row, double value);
/* `cursor` may be NULL. */
void plot_draw(Canvas *canvas, const Chart *chart, const ChartMark *cursor, Rect area);
/* The mark that a movement leads to in a plot drawn in `area`. */
const ChartMark *plot_move(const Chart *chart, const ChartMark *from, Action action, Rect area);

/* What the kinds of plot share. */
typedef struct {
    Canvas *canvas;
    const Chart *chart;
    const ChartMark *cursor; /* or NULL */
    Rect area;
} Plot;

void plot_stacked_bars(Plot plot);
void plot_grouped_bars(Plot plot);
void plot_histogram(Plot plot);
void plot_scatter(Plot plot);
/* The point nearest to `from` in the direction of an arrow key. */
const ChartMark *plot_scatter_neighbour(const Chart *chart, const ChartMark *from, Action action,
                                        Rect area);

void plot_add_spot(const Plot *plot, const ChartMark *mark, Rect area);
/* Cuts a line off the top, with the label and each series' sign; without signs, only the label. */
void plot_legend(Plot *plot, const char *label, const char *const *signs, guint sign_count);
char *plot_format_y(const Chart *chart, double y);
/* The width of the widest of the texts, but at most `most`. */
int plot_label_width(const char *const *texts, gsize count, int most);
/* A block that fills a share of its cell, from the bottom up. */
const char *plot_rising_block(double share);
