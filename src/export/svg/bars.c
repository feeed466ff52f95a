/* Bars run to the right, which leaves room for long names and for any number of them. */
#include "export/display.h"
#include "export/svg/canvas.h"

#include <math.h>

enum { WIDEST_NAME = 270, FIGURE_ROOM = 56, STACK_PITCH = 26, GROUP_GAP = 6 };

/* Hatching tells the parts of a stack apart without colour. */
static void define_patterns(Canvas *canvas)
{
    static const char *const hatches[] = {"M0 0", "M0 6L6 0M-1 1L1-1M5 7L7 5", "M2 3h2", "M3 0v6",
                                          "M0 3h6"};
    g_string_append(canvas->out, "<defs>\n");
    for (guint series = 0; series < canvas->chart->series.count; series++)
        g_string_append_printf(canvas->out,
                               "<pattern id='%s-%u' width='6' height='6' "
                               "patternUnits='userSpaceOnUse'><rect width='6' height='6' "
                               "fill='%s'/><path d='%s' stroke='#fff' stroke-width='1.2'/>"
                               "</pattern>\n",
                               canvas->id, series, series_colour(series),
                               hatches[series % G_N_ELEMENTS(hatches)]);
    g_string_append(canvas->out, "</defs>\n");
}

static void draw_bar(Canvas *canvas, double x, double y, double width, int height, const char *fill)
{
    g_string_append_printf(canvas->out,
                           "<rect x='%.1f' y='%.1f' width='%.1f' height='%d' fill='%s'/>\n", x,
                           y - height / 2., MAX(width, 0), height, fill);
}

static void draw_part(Canvas *canvas, guint series, double x, double y, double width, int height)
{
    g_autofree char *fill = g_strdup_printf("url(#%s-%u)", canvas->id, series);
    draw_bar(canvas, x, y, width, height, fill);
}

static void draw_sample(Canvas *canvas, guint series, double x, double y)
{
    draw_part(canvas, series, x, y, 20, 12);
}

static void draw_figure(Canvas *canvas, double x, double y, const char *anchor, double value)
{
    const Column column = {.type = canvas->chart->y_is_rate ? COLUMN_RATE : COLUMN_REAL};
    Cell cell = value == floor(value) ? cell_integer((gint64)value) : cell_real(value);
    g_autoptr(GString) figure = g_string_new(NULL);

    display_append_cell(figure, &column, cell);
    canvas_text(canvas, x, y, anchor, figure->str);
}

static void draw_name(Canvas *canvas, double right, double y, const char *name)
{
    g_autofree char *shown = text_shorten(name, WIDEST_NAME);
    canvas_text(canvas, right - 8, y, TEXT_RIGHT, shown);
}

/* An axis from 0 to `most`, to the right of the names. */
static Axis place_axis(const Chart *chart, double most, const char *const *names, gsize count)
{
    Axis axis = axis_covering(0, most, chart->y_is_rate);
    double widest = 0;

    for (gsize i = 0; i < count; i++)
        widest = fmax(widest, text_width(names[i]));
    axis.start = MARGIN + MIN(widest, WIDEST_NAME) + 8;
    axis.end = CANVAS_WIDTH - MARGIN - FIGURE_ROOM;
    return axis;
}

/* Draws the grid of a plot `height` high, with its numbers and label. Returns its top. */
static double draw_frame(Canvas *canvas, const Axis *axis, double height)
{
    double top = canvas->bottom;

    canvas_horizontal_axis(canvas, axis, top, top + height);
    canvas->bottom += height + 2 * LINE_HEIGHT + 6;
    canvas_text(canvas, (axis->start + axis->end) / 2, canvas->bottom - LINE_HEIGHT / 2.,
                TEXT_CENTRED, canvas->chart->y_label);
    return top;
}

void draw_stacked_bars(Canvas *canvas)
{
    const Chart *chart = canvas->chart;
    g_autofree double *sums = g_new0(double, chart->groups.count + 1);
    g_autofree double *drawn = g_new0(double, chart->groups.count + 1);
    g_autofree gboolean *defined = g_new0(gboolean, chart->groups.count + 1);
    double most = 0;

    for (gsize i = 0; i < chart->marks.count; i++) {
        const Mark *mark = &chart->marks.items[i];
        defined[mark->group] = TRUE;
        most = fmax(most, sums[mark->group] += mark->y);
    }
    define_patterns(canvas);
    canvas_legend(canvas, draw_sample);
    Axis axis = place_axis(chart, most, chart->groups.items, chart->groups.count);
    double first =
        draw_frame(canvas, &axis, (double)chart->groups.count * STACK_PITCH) + STACK_PITCH / 2.;

    for (gsize i = 0; i < chart->marks.count; i++) {
        const Mark *mark = &chart->marks.items[i];
        double from = axis_position(&axis, drawn[mark->group]);
        double to = axis_position(&axis, drawn[mark->group] += mark->y);
        draw_part(canvas, mark->series, from, first + mark->group * STACK_PITCH, to - from, 18);
    }
    for (guint group = 0; group < chart->groups.count; group++) {
        double y = first + group * STACK_PITCH;
        draw_name(canvas, axis.start, y, chart->groups.items[group]);
        if (defined[group])
            draw_figure(canvas, axis_position(&axis, sums[group]) + 5, y, "", sums[group]);
    }
}

/* Each bar is named, so that its colour is only an aid. Its figure stands before it, where it
 * cannot be taken for the end of the interval. */
static void draw_named_bar(Canvas *canvas, const Axis *axis, const Mark *mark, double y)
{
    draw_name(canvas, axis->start - FIGURE_ROOM, y, canvas->chart->series.items[mark->series]);
    draw_figure(canvas, axis->start - 6, y, TEXT_RIGHT, mark->y);
    draw_bar(canvas, axis->start, y, axis_position(axis, mark->y) - axis->start, LINE_HEIGHT - 4,
             series_colour(mark->series));
    if (!isnan(mark->low) && !isnan(mark->high))
        g_string_append_printf(
            canvas->out, "<path d='M%.1f %.1fv6m0-3H%.1fm0-3v6' stroke='#000' fill='none'/>\n",
            axis_position(axis, mark->low), y - 3, axis_position(axis, mark->high));
}

void draw_grouped_bars(Canvas *canvas)
{
    const Chart *chart = canvas->chart;
    g_autoptr(GArray) sorted = sort_marks(chart);
    const Mark *marks = (const Mark *)sorted->data;
    double most = 0, height = GROUP_GAP;

    for (guint i = 0; i < sorted->len; i++) {
        most = fmax(most, fmax(marks[i].y, marks[i].high));
        height += LINE_HEIGHT;
        if (i == 0 || marks[i].group != marks[i - 1].group)
            height += GROUP_GAP + LINE_HEIGHT;
    }
    Axis axis = place_axis(chart, most, chart->series.items, chart->series.count);
    axis.start += FIGURE_ROOM;
    axis.end += FIGURE_ROOM - MARGIN;
    double y = draw_frame(canvas, &axis, height) - LINE_HEIGHT / 2.;

    for (guint i = 0; i < sorted->len; i++) {
        if (i == 0 || marks[i].group != marks[i - 1].group) {
            g_autofree char *name =
                text_shorten(chart->groups.items[marks[i].group], axis.end - axis.start);
            canvas_text(canvas, axis.start + 4, y += GROUP_GAP + LINE_HEIGHT, TEXT_BOLD, name);
        }
        draw_named_bar(canvas, &axis, &marks[i], y += LINE_HEIGHT);
    }
}
