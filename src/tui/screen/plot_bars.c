/* Bars that lie on their side, one to a line, and scroll with the cursor. */
#include "tui/screen/names.h"
#include "tui/screen/plot.h"
#include "tui/screen/text.h"

#include <math.h>

enum { VALUE_WIDTH = 8, INTERVAL_WIDTH = 16, LEAST_WIDTH_FOR_INTERVALS = 100 };

/* Parts differ in height as well as colour, and leave a gap to the bar above. */
static const char *const fills[] = {"▇", "▅", "▃", "▁"};

static int columns_for(double value, double largest, int room)
{
    return largest > 0 && value > 0 ? (int)lround(MIN(value / largest, 1) * room) : 0;
}

/* Shows whole pages, so that the bars stand still while the cursor moves among them. */
static gsize first_shown(gsize cursor, gsize count, int height)
{
    gsize page = MAX(height, 1);
    return MIN(cursor / page * page, count - MIN(count, page));
}

static void draw_label(Pen *pen, const char *text, NameSet others, int width, gboolean current)
{
    pen_name(pen, current ? STYLE_BOLD : STYLE_PLAIN, text, others, width);
    pen_skip(pen, 1);
}

static void draw_value(Pen *pen, const Chart *chart, double value, gboolean current)
{
    g_autofree char *text = plot_format_y(chart, value);
    pen_field(pen, current ? STYLE_BOLD : STYLE_PLAIN, text, VALUE_WIDTH - 1, FIELD_RIGHT);
    pen_skip(pen, 1);
}

/* Draws the marks from `mark` on that are in its group, and returns the one after them. */
static const ChartMark *draw_parts(Pen *pen, const Chart *chart, const ChartMark *mark,
                                   double largest)
{
    const ChartMark *end = chart->marks.items + chart->marks.count;
    int room = pen_room(pen), start = pen->x;
    double sum = 0;
    for (guint group = mark->group; mark < end && mark->group == group; mark++) {
        sum += mark->y;
        pen_repeat(pen, style_of_series(mark->series), fills[mark->series % G_N_ELEMENTS(fills)],
                   start + columns_for(sum, largest, room) - pen->x);
    }
    return mark;
}

void plot_stacked_bars(Plot plot)
{
    const Chart *chart = plot.chart;
    const ChartMark *mark = chart->marks.items, *end = mark + chart->marks.count;
    g_autofree double *sums = g_new0(double, chart->groups.count);
    double largest = 0;
    for (const ChartMark *part = mark; part < end; part++) {
        sums[part->group] += part->y;
        largest = MAX(largest, sums[part->group]);
    }
    plot_legend(&plot, chart->y_label, fills, G_N_ELEMENTS(fills));
    int label_width =
        plot_label_width(chart->groups.items, chart->groups.count, plot.area.width * 2 / 5);
    gsize first =
        first_shown(plot.cursor ? plot.cursor->group : 0, chart->groups.count, plot.area.height);
    while (mark < end && mark->group < first)
        mark++;
    for (int line = 0; line < plot.area.height && mark < end; line++) {
        Pen pen = pen_at(plot.canvas, plot.area, line);
        gboolean current = plot.cursor && plot.cursor->group == mark->group;
        plot_add_spot(&plot, mark, (Rect){pen.y, pen.x, 1, pen_room(&pen)});
        pen_text(&pen, STYLE_BOLD, current ? "▶" : " ");
        draw_label(&pen, chart->groups.items[mark->group],
                   (NameSet){chart->groups.items, chart->groups.count}, label_width, current);
        draw_value(&pen, chart, sums[mark->group], current);
        mark = draw_parts(&pen, chart, mark, largest);
    }
}

/* Solid as far as the interval's lower end, shaded up to the value, then a whisker. */
static void draw_bar(Pen *pen, const ChartMark *mark, double largest)
{
    Style style = style_of_series(mark->series);
    int room = pen_room(pen), length = columns_for(mark->y, largest, room);
    int solid = isnan(mark->low) ? length : MIN(columns_for(mark->low, largest, room), length);
    int whisker = isnan(mark->high) ? 0 : columns_for(mark->high, largest, room) - length;
    pen_repeat(pen, style, "▇", solid);
    pen_repeat(pen, style, "▒", length - solid);
    pen_repeat(pen, style, "▏", !length && !whisker && mark->y > 0);
    pen_repeat(pen, style, "─", whisker - 1);
    pen_repeat(pen, style, "┤", whisker > 0);
}

static void draw_interval(Pen *pen, const Chart *chart, const ChartMark *mark)
{
    g_autofree char *low = plot_format_y(chart, mark->low);
    g_autofree char *high = plot_format_y(chart, mark->high);
    g_autofree char *text = isnan(mark->low) ? g_strdup("") : g_strdup_printf("%s–%s", low, high);
    pen_field(pen, STYLE_MUTED, text, INTERVAL_WIDTH, FIELD_LEFT);
}

/* Where a page cannot hold all bars, it begins with the cursor's group if it can. */
static gsize first_bar_shown(const Plot *plot)
{
    const ChartMark *marks = plot->chart->marks.items;
    gsize cursor = plot->cursor ? plot->cursor - marks : 0, group = cursor;
    gsize first = first_shown(cursor, plot->chart->marks.count, plot->area.height);
    while (group > 0 && marks[group - 1].group == marks[cursor].group)
        group--;
    if (plot->area.height >= 2 * (int)plot->chart->series.count)
        return first;
    return group + first_shown(cursor - group, plot->chart->marks.count - group, plot->area.height);
}

void plot_grouped_bars(Plot plot)
{
    const Chart *chart = plot.chart;
    const ChartMark *marks = chart->marks.items;
    double largest = 0;
    gboolean has_intervals = FALSE;
    for (gsize i = 0; i < chart->marks.count; i++) {
        largest = fmax(largest, fmax(marks[i].y, marks[i].high));
        has_intervals |= !isnan(marks[i].low);
    }
    g_autofree char *label =
        g_strconcat(chart->y_label, has_intervals ? "  ▒─┤ " : NULL, _("interval"), NULL);
    plot_legend(&plot, label, NULL, 0);
    int group_width =
        plot_label_width(chart->groups.items, chart->groups.count, plot.area.width / 3);
    int series_width =
        plot_label_width(chart->series.items, chart->series.count, plot.area.width * 3 / 10);
    gsize first = first_bar_shown(&plot);
    for (int line = 0; line < plot.area.height && first + line < chart->marks.count; line++) {
        const ChartMark *mark = &marks[first + line];
        gboolean current = mark == plot.cursor;
        gboolean opens_group = line == 0 || mark[-1].group != mark->group;
        Pen pen = pen_at(plot.canvas, plot.area, line);
        plot_add_spot(&plot, mark, (Rect){pen.y, pen.x, 1, pen_room(&pen)});
        pen_text(&pen, STYLE_BOLD, current ? "▶" : " ");
        draw_label(&pen, opens_group ? chart->groups.items[mark->group] : "",
                   (NameSet){chart->groups.items, chart->groups.count}, group_width, FALSE);
        draw_label(&pen, chart->series.items[mark->series],
                   (NameSet){chart->series.items, chart->series.count}, series_width, current);
        draw_value(&pen, chart, mark->y, current);
        if (has_intervals && plot.area.width >= LEAST_WIDTH_FOR_INTERVALS)
            draw_interval(&pen, chart, mark);
        draw_bar(&pen, mark, largest);
    }
}
