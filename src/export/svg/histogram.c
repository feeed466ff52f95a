/* A panel per group, all on the same axes, so that they can be compared. */
#include "export/svg/canvas.h"

#include <math.h>

enum { PANELS_ACROSS = 2, PANEL_HEIGHT = 200, NUMBER_ROOM = 52 };

/* Starts an outline, whose path data the caller writes. Dashes tell series apart without colour. */
static void open_outline(SvgCanvas *canvas, guint series)
{
    static const char *const dashes[] = {"none", "6 2", "2 2", "8 2 2 2", "4 4"};
    g_string_append_printf(canvas->out,
                           "<path fill='none' stroke='%s' stroke-width='1.8' "
                           "stroke-dasharray='%s' d='",
                           series_colour(series), dashes[series % G_N_ELEMENTS(dashes)]);
}

static void draw_sample(SvgCanvas *canvas, guint series, double x, double y)
{
    open_outline(canvas, series);
    g_string_append_printf(canvas->out, "M%.1f %.1fh20'/>\n", x, y);
}

/* Draws the series that starts at `marks`, and returns how many of the `count` marks it has. */
static guint draw_outline(SvgCanvas *canvas, const Axis *x, const Axis *y, const ChartMark *marks,
                          guint count)
{
    guint i = 0;

    open_outline(canvas, marks->series);
    g_string_append_printf(canvas->out, "M%.1f %.1f", axis_position(x, marks->low), y->start);
    for (; i < count && marks[i].group == marks->group && marks[i].series == marks->series; i++) {
        if (i && marks[i].low > marks[i - 1].high) /* empty bins */
            g_string_append_printf(canvas->out, "V%.1fH%.1f", y->start,
                                   axis_position(x, marks[i].low));
        g_string_append_printf(canvas->out, "V%.1fH%.1f", axis_position(y, marks[i].y),
                               axis_position(x, marks[i].high));
    }
    g_string_append_printf(canvas->out, "V%.1f'/>\n", y->start);
    return i;
}

/* Puts the axes at the group's place below `bottom`, and draws them. */
static void draw_panel(SvgCanvas *canvas, Axis *x, Axis *y, guint group, guint across)
{
    guint line = group / across;
    double width = (double)(CANVAS_WIDTH - 2 * MARGIN - LINE_HEIGHT) / across;
    double left = MARGIN + LINE_HEIGHT + group % across * width;
    double top = canvas->bottom + line * PANEL_HEIGHT;
    g_autofree char *name = text_shorten(canvas->chart->groups.items[group], width - NUMBER_ROOM);

    x->start = left + NUMBER_ROOM;
    x->end = left + width - 8;
    y->start = top + PANEL_HEIGHT - 2 * LINE_HEIGHT;
    y->end = top + LINE_HEIGHT + 6;
    canvas_text(canvas, x->start, top + LINE_HEIGHT / 2., TEXT_BOLD, name);
    canvas_horizontal_axis(canvas, x, y->end, y->start);
    canvas_vertical_axis(canvas, y, x->start, x->end);
}

static gint compare_marks(gconstpointer a, gconstpointer b)
{
    const ChartMark *first = a, *second = b;
    if (first->group != second->group)
        return first->group < second->group ? -1 : 1;
    if (first->series != second->series)
        return first->series < second->series ? -1 : 1;
    return (first->low > second->low) - (first->low < second->low);
}

void draw_histogram(SvgCanvas *canvas)
{
    const Chart *chart = canvas->chart;
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(ChartMark));
    g_array_sort(g_array_append_vals(sorted, chart->marks.items, chart->marks.count),
                 compare_marks);
    const ChartMark *marks = (const ChartMark *)sorted->data;
    double least = sorted->len ? marks->low : 0, most = least, highest = 0;
    guint across = CLAMP(chart->groups.count, 1, PANELS_ACROSS);

    for (guint i = 0; i < sorted->len; i++) {
        least = fmin(least, marks[i].low);
        most = fmax(most, marks[i].high);
        highest = fmax(highest, marks[i].y);
    }
    Axis x = axis_covering(least, most, 7, FALSE),
         y = axis_covering(0, highest, 5, chart->y_is_rate);

    canvas_legend(canvas, draw_sample);
    for (guint group = 0, next = 0; group < chart->groups.count; group++) {
        draw_panel(canvas, &x, &y, group, across);
        while (next < sorted->len && marks[next].group == group)
            next += draw_outline(canvas, &x, &y, marks + next, sorted->len - next);
    }
    double height = ceil((double)chart->groups.count / across) * PANEL_HEIGHT;
    canvas_upright_text(canvas, MARGIN + 4, canvas->bottom + height / 2, chart->y_label);
    canvas->bottom += height + 8;
    canvas_text(canvas, (CANVAS_WIDTH + NUMBER_ROOM) / 2., canvas->bottom - 8, TEXT_CENTRED,
                chart->x_label);
}
