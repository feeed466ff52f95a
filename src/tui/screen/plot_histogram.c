/* The cursor's group of histograms: its series one above the other, on the same scales. */
#include "tui/screen/names.h"
#include "tui/screen/plot.h"
#include "tui/screen/text.h"

#include <math.h>

enum { TICK_SPACING = 9, TALLEST_SERIES = 10 };

typedef struct {
    Plot plot;
    int label_width;
    int width; /* of the bars' area */
    double low;
    double high;
    double tallest;
} HistogramPlot;

static int column_at(const HistogramPlot *histogram, double x)
{
    double share = (x - histogram->low) / (histogram->high - histogram->low);
    return isfinite(share) ? (int)lround(CLAMP(share, 0, 1) * histogram->width) : 0;
}

static void draw_bin(const HistogramPlot *histogram, const ChartMark *mark, Rect area)
{
    gboolean current = mark == histogram->plot.cursor;
    int left = column_at(histogram, mark->low);
    area.x += histogram->label_width + left;
    area.width = MIN(MAX(column_at(histogram, mark->high) - left, 1), histogram->width - left);
    double height = mark->y / histogram->tallest * area.height;
    for (int line = 0; line < area.height; line++) {
        Pen pen = pen_at(histogram->plot.canvas, area, area.height - 1 - line);
        if (height > line)
            pen_repeat(&pen, current ? STYLE_PLAIN : style_of_series(mark->series),
                       plot_rising_block(height - line), area.width);
        else if (current)
            pen_repeat(&pen, STYLE_PLAIN, "░", area.width);
    }
    plot_add_spot(&histogram->plot, mark, area);
}

/* Draws the marks from `mark` on that are in its series, and returns the one after them. */
static const ChartMark *draw_series(const HistogramPlot *histogram, const ChartMark *mark,
                                    const ChartMark *end, Rect area)
{
    const Plot *plot = &histogram->plot;
    guint series = mark->series;
    gboolean current = plot->cursor && plot->cursor->series == series;
    Pen pen = pen_at(plot->canvas, area, area.height - 1);
    pen_text(&pen, STYLE_BOLD, current ? "▶" : " ");
    NameSet names = {plot->chart->series.items, plot->chart->series.count};
    pen_name(&pen, current ? STYLE_BOLD : STYLE_PLAIN, names.items[series], names,
             histogram->label_width - 2);
    for (; mark < end && mark->series == series; mark++)
        draw_bin(histogram, mark, area);
    return mark;
}

/* One of 1, 2, 5, 10, 20 and so on, and at least `least`. */
static double round_step(double least)
{
    double power = pow(10, floor(log10(least))), first = least / power;
    return power * (first <= 1 ? 1 : first <= 2 ? 2 : first <= 5 ? 5 : 10);
}

static void draw_axis(const HistogramPlot *histogram, Rect area)
{
    Canvas *canvas = histogram->plot.canvas;
    area.x += histogram->label_width;
    area.width -= histogram->label_width;
    Pen line = pen_at(canvas, area, 0);
    pen_repeat(&line, STYLE_MUTED, "─", histogram->width);
    double step =
        round_step((histogram->high - histogram->low) * TICK_SPACING / MAX(histogram->width, 1));
    double first = ceil(histogram->low / step);
    for (int i = 0; i < histogram->width && (first + i) * step < histogram->high; i++) {
        Pen tick = pen_at(canvas, area, 0);
        pen_skip(&tick, column_at(histogram, (first + i) * step));
        pen_printf(&tick, STYLE_MUTED, "┬%g", (first + i) * step);
    }
    Pen label = pen_at(canvas, area, 1);
    pen_text(&label, STYLE_MUTED, histogram->plot.chart->x_label);
}

static HistogramPlot measure(Plot plot)
{
    const Chart *chart = plot.chart;
    int labels =
        plot_label_width(chart->series.items, chart->series.count, plot.area.width / 3) + 2;
    HistogramPlot histogram = {plot,     labels,    MAX(plot.area.width - labels, 0),
                               INFINITY, -INFINITY, 0};
    for (gsize i = 0; i < chart->marks.count; i++) {
        histogram.low = fmin(histogram.low, chart->marks.items[i].low);
        histogram.high = fmax(histogram.high, chart->marks.items[i].high);
    }
    return histogram;
}

void plot_histogram(Plot plot)
{
    const Chart *chart = plot.chart;
    HistogramPlot histogram = measure(plot);
    const ChartMark *first = plot.cursor ? plot.cursor : chart->marks.items, *end = first;
    while (first > chart->marks.items && first[-1].group == first->group)
        first--;
    while (end < chart->marks.items + chart->marks.count && end->group == first->group)
        end++;
    int count = 0, current = 0;
    for (const ChartMark *mark = first; mark < end; mark++) {
        histogram.tallest = fmax(histogram.tallest, mark->y);
        count += mark == first || mark->series != mark[-1].series;
        current = mark == plot.cursor ? count - 1 : current;
    }

    g_autofree char *tallest = plot_format_y(chart, histogram.tallest);
    Pen title = pen_at(plot.canvas, rect_take_top(&plot.area, 1), 0);
    pen_printf(&title, STYLE_BOLD, "%s  ", chart->groups.items[first->group]);
    pen_printf(&title, STYLE_MUTED, _("%s, from 0 to %s"), chart->y_label, tallest);
    int room = MAX(plot.area.height - 2, 1),
        height = CLAMP(room / MAX(count, 1), 1, TALLEST_SERIES);
    int skipped = (int)keymap_scroll(0, current, count, room / height);
    for (int i = 0; first < end && i < skipped + room / height; i++)
        first = draw_series(&histogram, first, end,
                            rect_take_top(&plot.area, i < skipped ? 0 : height));
    draw_axis(&histogram, plot.area);
}
