/* Bars run to the right, which leaves room for long names and for any number of them. */
#include "export/display.h"
#include "export/svg/canvas.h"

#include <math.h>

enum { WIDEST_NAME = 270, FIGURE_ROOM = 56, STACK_PITCH = 26, GROUP_GAP = 6 };

/* Hatching tells the parts of a stack apart without colour. */
static void define_patterns(SvgCanvas *canvas)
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

static void draw_bar(SvgCanvas *canvas, double x, double y, double width, int height,
                     const char *fill)
{
    g_string_append_printf(canvas->out,
                           "<rect x='%.1f' y='%.1f' width='%.1f' height='%d' fill='%s'/>\n", x,
                           y - height / 2., MAX(width, 0), height, fill);
}

static void draw_part(SvgCanvas *canvas, guint series, double x, double y, double width, int height)
{
    g_autofree char *fill = g_strdup_printf("url(#%s-%u)", canvas->id, series);
    draw_bar(canvas, x, y, width, height, fill);
}

static void draw_sample(SvgCanvas *canvas, guint series, double x, double y)
{
    draw_part(canvas, series, x, y, 20, 12);
}

static void draw_figure(SvgCanvas *canvas, double x, double y, const char *anchor, double value)
{
    const Column column = {.type = canvas->chart->y_is_rate ? COLUMN_RATE : COLUMN_REAL};
    Cell cell = value == floor(value) ? cell_integer((gint64)value) : cell_real(value);
    g_autoptr(GString) figure = g_string_new(NULL);

    display_append_cell(figure, &column, cell);
    canvas_text(canvas, x, y, anchor, figure->str);
}

static void draw_name(SvgCanvas *canvas, double right, double y, const char *name)
{
    g_autofree char *shown = text_shorten(name, WIDEST_NAME);
    canvas_text(canvas, right - 8, y, TEXT_RIGHT, shown);
}

static double widest_of(const char *const *names, gsize count)
{
    double widest = 0;
    for (gsize i = 0; i < count; i++)
        widest = fmax(widest, text_width(names[i]));
    return widest;
}

/* Where the plot can start, to the right of these names. */
static double right_of_names(const char *const *names, gsize count)
{
    return MARGIN + fmin(widest_of(names, count), WIDEST_NAME) + 8;
}

/* Moves `bottom` past a plot `height` high and the numbers of its axis, and labels that. */
static void finish_plot(SvgCanvas *canvas, double left, double height)
{
    canvas->bottom += height + 2 * LINE_HEIGHT + 6;
    canvas_text(canvas, (left + CANVAS_WIDTH) / 2, canvas->bottom - LINE_HEIGHT / 2., TEXT_CENTRED,
                canvas->chart->y_label);
}

void draw_stacked_bars(SvgCanvas *canvas)
{
    const Chart *chart = canvas->chart;
    g_autofree double *sums = g_new0(double, chart->groups.count + 1);
    g_autofree double *drawn = g_new0(double, chart->groups.count + 1);
    g_autofree gboolean *defined = g_new0(gboolean, chart->groups.count + 1);
    double most = 0;

    for (gsize i = 0; i < chart->marks.count; i++) {
        const ChartMark *mark = &chart->marks.items[i];
        defined[mark->group] = TRUE;
        most = fmax(most, sums[mark->group] += mark->y);
    }
    define_patterns(canvas);
    canvas_legend(canvas, draw_sample);
    Axis axis = axis_covering(0, most, 7, chart->y_is_rate);
    double height = (double)chart->groups.count * STACK_PITCH;
    double first = canvas->bottom + STACK_PITCH / 2.;
    axis.start = right_of_names(chart->groups.items, chart->groups.count);
    axis.end = CANVAS_WIDTH - MARGIN - FIGURE_ROOM;
    canvas_horizontal_axis(canvas, &axis, canvas->bottom, canvas->bottom + height);
    finish_plot(canvas, axis.start, height);

    for (gsize i = 0; i < chart->marks.count; i++) {
        const ChartMark *mark = &chart->marks.items[i];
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

/* A panel for each group, running down and then across. Each row of panels has a line for each
 * series, named on the left, so that a bar's colour is only an aid. */
typedef struct {
    guint across;
    guint down;
    double left;
    double top;
    double width; /* of one panel */
    double height;
    Axis axis;
} Panels;

static Panels lay_out_panels(const SvgCanvas *canvas)
{
    enum { MOST_ACROSS = 3 };
    const Chart *chart = canvas->chart;
    double left = right_of_names(chart->series.items, chart->series.count);
    double room = CANVAS_WIDTH - left, most = 0;
    double needed = fmax(widest_of(chart->groups.items, chart->groups.count), 3 * FIGURE_ROOM);
    gboolean abreast = chart->groups.count >= 2 * MOST_ACROSS && MOST_ACROSS * needed <= room;
    guint across = abreast ? MOST_ACROSS : 1;

    for (gsize i = 0; i < chart->marks.count; i++)
        most = fmax(most, fmax(chart->marks.items[i].y, chart->marks.items[i].high));
    return (Panels){.across = across,
                    .down = MAX(1, (chart->groups.count + across - 1) / across),
                    .left = left,
                    .top = canvas->bottom,
                    .width = room / across,
                    .height = (double)(chart->series.count + 1) * LINE_HEIGHT + GROUP_GAP,
                    .axis = axis_covering(0, most, abreast ? 4 : 7, chart->y_is_rate)};
}

static Axis panel_axis(const Panels *panels, guint group)
{
    guint column = group / panels->down;
    Axis axis = panels->axis;
    axis.start = panels->left + column * panels->width + FIGURE_ROOM - 10;
    axis.end = panels->left + (column + 1) * panels->width - MARGIN - 4;
    return axis;
}

/* The middle of a line of the panel: 0 is its heading, and the series follow. */
static double panel_line(const Panels *panels, guint group, guint line)
{
    return panels->top + group % panels->down * panels->height + (line + 0.5) * LINE_HEIGHT;
}

/* The figure stands before the bar, where it cannot be taken for the end of the interval. */
static void draw_bar_with_interval(SvgCanvas *canvas, const Panels *panels, const ChartMark *mark)
{
    Axis axis = panel_axis(panels, mark->group);
    double y = panel_line(panels, mark->group, mark->series + 1);

    draw_figure(canvas, axis.start - 4, y, TEXT_RIGHT, mark->y);
    draw_bar(canvas, axis.start, y, axis_position(&axis, mark->y) - axis.start, LINE_HEIGHT - 4,
             series_colour(mark->series));
    if (!isnan(mark->low) && !isnan(mark->high))
        g_string_append_printf(
            canvas->out, "<path d='M%.1f %.1fv6m0-3H%.1fm0-3v6' stroke='#000' fill='none'/>\n",
            axis_position(&axis, mark->low), y - 3, axis_position(&axis, mark->high));
}

void draw_grouped_bars(SvgCanvas *canvas)
{
    const Chart *chart = canvas->chart;
    Panels panels = lay_out_panels(canvas);
    double height = panels.down * panels.height;

    for (guint group = 0; group < chart->groups.count; group++) {
        Axis axis = panel_axis(&panels, group);
        double left = axis.start - FIGURE_ROOM + 10, y = panel_line(&panels, group, 0);
        g_autofree char *name = text_shorten(chart->groups.items[group], panels.width);

        if (group % panels.down == 0)
            canvas_horizontal_axis(canvas, &axis, panels.top, panels.top + height);
        draw_bar(canvas, left, y, panels.width, LINE_HEIGHT, "#fff"); /* over the grid */
        canvas_text(canvas, left, y, TEXT_BOLD, name);
        for (guint series = 0; group < panels.down && series < chart->series.count; series++)
            draw_name(canvas, panels.left, panel_line(&panels, group, series + 1),
                      chart->series.items[series]);
    }
    for (gsize i = 0; i < chart->marks.count; i++)
        draw_bar_with_interval(canvas, &panels, &chart->marks.items[i]);
    finish_plot(canvas, panels.left, height);
}
