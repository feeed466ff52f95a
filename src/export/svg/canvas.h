/* What the drawings share: text, axes, legends and the look of each series. Styles are attributes,
 * not CSS, since converters to PDF differ in how much CSS they know. */
#pragma once

#include "table/chart.h"

enum { CANVAS_WIDTH = 760, MARGIN = 16, LINE_HEIGHT = 16 };

typedef struct {
    GString *out;
    const Chart *chart;
    const char *id;
    double bottom; /* of what is drawn so far */
} SvgCanvas;

/* Attributes for canvas_text(). */
#define TEXT_CENTRED " text-anchor='middle'"
#define TEXT_RIGHT " text-anchor='end'"
#define TEXT_BOLD " font-weight='bold'"

/* One line of users' text, centred vertically on `y`. */
void canvas_text(SvgCanvas *canvas, double x, double y, const char *attributes, const char *text);
/* The same, reading upwards and centred on the point. */
void canvas_upright_text(SvgCanvas *canvas, double x, double y, const char *text);
/* An estimate on the wide side, as the font is the viewer's. */
double text_width(const char *text);
/* A copy of `text`, without its middle if it is wider than `room`. */
char *text_shorten(const char *text, double room);

/* Colours from Okabe and Ito's palette for colour-blind readers. */
const char *series_colour(guint series);

/* Draws a series' sample, 20 wide and 12 high, with its left middle at the point. */
typedef void SampleDrawer(SvgCanvas *canvas, guint series, double x, double y);
/* Lists the series below `bottom`, and moves that down. */
void canvas_legend(SvgCanvas *canvas, SampleDrawer *draw_sample);

/* Maps values from `least` to `most` onto the coordinates `start` to `end`. */
typedef struct {
    double least;
    double most;
    double step; /* between ticks */
    double start;
    double end;
    gboolean per_cent;
} Axis;

/* An axis that covers the values in about `most_steps` steps at most, and ends on round ticks. The
 * caller sets its coordinates. */
Axis axis_covering(double least, double most, guint most_steps, gboolean per_cent);
double axis_position(const Axis *axis, double value);
/* One grid line at `value`, with its label, as the two functions below draw them. */
void canvas_tick(SvgCanvas *canvas, const Axis *axis, gboolean vertical, double from, double to,
                 double value, const char *label);
/* Grid lines from `from` to `to` across the axis, numbered below or to the left. */
void canvas_horizontal_axis(SvgCanvas *canvas, const Axis *axis, double from, double to);
void canvas_vertical_axis(SvgCanvas *canvas, const Axis *axis, double from, double to);

/* Each draws below `bottom`, and moves that down. */
void draw_stacked_bars(SvgCanvas *canvas);
void draw_grouped_bars(SvgCanvas *canvas);
void draw_histogram(SvgCanvas *canvas);
void draw_scatter(SvgCanvas *canvas);
