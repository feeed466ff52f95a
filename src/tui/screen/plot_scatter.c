/* Points, with as many labels as there is room for. */
#include "tui/screen/names.h"
#include "tui/screen/plot.h"
#include "tui/screen/text.h"

#include <math.h>

enum { MOST_LABELS_TRIED = 600, CELLS_PER_LABEL = 45, LABEL_WIDTH = 24, CELL_ASPECT = 2 };
enum { TICK_WIDTH = 4, LIST_WIDTH = 15, LEAST_WIDTH_FOR_LISTS = 70 };
typedef enum { CELL_FREE, CELL_POINT, CELL_TAKEN } CellUse;

typedef struct {
    int y;
    int x;
} ScreenPoint;

static const char *const signs[] = {"▲", "●", "■", "◆"};

/* The room on the right for the lists of each side's most typical items. */
static int lists_width(Rect area)
{
    return area.width < LEAST_WIDTH_FOR_LISTS ? 0 : 2 * MAX(LIST_WIDTH, area.width / 8);
}

/* Inside the legend, the axes and the lists. */
static Rect field_of(Rect area)
{
    return (Rect){area.y + 1, area.x + TICK_WIDTH + 1, MAX(area.height - 3, 0),
                  MAX(area.width - TICK_WIDTH - 1 - lists_width(area), 0)};
}

static ScreenPoint position_of(const ChartMark *mark, Rect field)
{
    return (ScreenPoint){(int)((1 - CLAMP(mark->y, 0, 1)) * (field.height - 1) + 0.5),
                         (int)(CLAMP(mark->x, 0, 1) * (field.width - 1) + 0.5)};
}

const ChartMark *plot_scatter_neighbour(const Chart *chart, const ChartMark *from, Action action,
                                        Rect area)
{
    Rect field = field_of(area);
    ScreenPoint origin = position_of(from, field);
    gboolean upright = action == ACTION_UP || action == ACTION_DOWN;
    int sign = action == ACTION_UP || action == ACTION_LEFT ? -1 : 1, least = G_MAXINT;
    const ChartMark *nearest = from;
    for (gsize i = 0; i < chart->marks.count; i++) {
        ScreenPoint other = position_of(&chart->marks.items[i], field);
        int down = (other.y - origin.y) * CELL_ASPECT, right = other.x - origin.x;
        int ahead = sign * (upright ? down : right), aside = ABS(upright ? right : down);
        if (ahead > 0 && ahead + 2 * aside < least) {
            least = ahead + 2 * aside;
            nearest = &chart->marks.items[i];
        }
    }
    return nearest;
}

static Pen pen_on(const Plot *plot, ScreenPoint position)
{
    Pen pen = pen_at(plot->canvas, plot->area, position.y);
    pen_skip(&pen, position.x);
    return pen;
}

static void draw_point(const Plot *plot, const ChartMark *mark, ScreenPoint position, Style style,
                       const char *sign)
{
    Pen pen = pen_on(plot, position);
    pen_repeat(&pen, style, sign, 1);
    plot_add_spot(plot, mark, (Rect){pen.y, pen.x - 1, 1, 1});
}

static gboolean is_clear(const guint8 *line, int first, int end, int width, CellUse most)
{
    for (int x = MAX(first - 1, 0); x <= end && x < width; x++)
        if (line[x] > most)
            return FALSE;
    return first >= 0 && end <= width;
}

/* Puts the label to the right of the sign, or else to its left. */
static gboolean draw_labelled(const Plot *plot, const ChartMark *mark, guint8 *cells,
                              gboolean current)
{
    ScreenPoint point = position_of(mark, plot->area);
    guint8 *line = cells + (gsize)point.y * plot->area.width;
    int width = mark->label ? text_columns(mark->label) : 0;
    width = MIN(width, LABEL_WIDTH);
    for (int on_left = 0; on_left < 2; on_left++) {
        int first = on_left ? point.x - width : point.x;
        if (!is_clear(line, first, first + width + 1, plot->area.width, CELL_POINT))
            continue;
        memset(line + first, CELL_TAKEN, width + 1);
        Pen pen = pen_on(plot, (ScreenPoint){point.y, first + !on_left});
        pen_field(&pen, current ? STYLE_CURSOR : STYLE_PLAIN, width ? mark->label : "", width,
                  FIELD_LEFT);
        plot_add_spot(plot, mark, (Rect){pen.y, pen.x - width, 1, width});
        draw_point(plot, mark, point, current ? STYLE_CURSOR : style_of_series(mark->series),
                   current ? "◉" : signs[mark->series % G_N_ELEMENTS(signs)]);
        return TRUE;
    }
    return FALSE;
}

static ScreenPoint tick_position(ChartTick tick, Rect field)
{
    return position_of(&(ChartMark){.x = tick.position, .y = tick.position}, field);
}

static void draw_upright_axis(const Plot *plot, Rect field)
{
    Rect axis = {field.y, field.x - TICK_WIDTH - 1, field.height, TICK_WIDTH + 1};
    for (int line = 0; line < field.height; line++) {
        const char *label = "";
        for (guint i = plot->chart->tick_count; i-- > 0;)
            if (tick_position(plot->chart->ticks[i], field).y == line)
                label = plot->chart->ticks[i].label;
        Pen pen = pen_at(plot->canvas, axis, line);
        pen_field(&pen, STYLE_MUTED, label, TICK_WIDTH, FIELD_RIGHT);
        pen_repeat(&pen, STYLE_MUTED, *label ? "┤" : "│", 1);
    }
}

/* Each number follows its tick, in the axis itself. The line below names the axis. */
static void draw_level_axis(const Plot *plot, Rect field)
{
    Rect axis = {field.y + field.height, field.x - 1, 2, field.width + 1};
    Pen pen = pen_at(plot->canvas, axis, 0);
    pen_repeat(&pen, STYLE_MUTED, "└", 1);
    for (guint i = 0; i < plot->chart->tick_count; i++) {
        ChartTick tick = plot->chart->ticks[i];
        int gap = field.x + tick_position(tick, field).x - pen.x;
        if (gap < (i > 0) || gap + 1 + text_columns(tick.label) > pen_room(&pen))
            continue;
        pen_repeat(&pen, STYLE_MUTED, "─", gap);
        pen_repeat(&pen, STYLE_MUTED, "┬", 1);
        pen_text(&pen, STYLE_MUTED, tick.label);
    }
    pen_repeat(&pen, STYLE_MUTED, "─", pen_room(&pen));
    pen = pen_at(plot->canvas, axis, 1);
    g_autofree char *label = g_strdup_printf("%s →", plot->chart->x_label);
    pen_text_at_end(&pen, STYLE_MUTED, label);
}

static void draw_top_list(const Plot *plot, guint series, Rect area)
{
    const Chart *chart = plot->chart;
    Pen pen = pen_at(plot->canvas, rect_take_top(&area, 1), 0);
    pen_text(&pen, style_of_series(series), signs[series]);
    pen_skip(&pen, 1);
    pen_name(&pen, STYLE_BOLD, chart->series.items[series],
             (NameSet){chart->series.items, chart->series.count}, pen_room(&pen));
    const ChartMark *mark = NULL;
    for (int line = 0; line < MIN(area.height, CHART_TOP_LIST_LENGTH) &&
                       (mark = chart_next_in_series(chart, series, mark));
         line++) {
        pen = pen_at(plot->canvas, area, line);
        plot_add_spot(plot, mark, (Rect){pen.y, pen.x, 1, pen_room(&pen)});
        pen_printf(&pen, STYLE_MUTED, "%2d ", line + 1);
        pen_text(&pen, mark == plot->cursor ? STYLE_CURSOR : STYLE_PLAIN, mark->label);
    }
}

void plot_scatter(Plot plot)
{
    const Chart *chart = plot.chart;
    Rect area = plot.area;
    g_autofree char *label = g_strdup_printf("↑ %s", chart->y_label);
    int list_width = lists_width(area) / 2;
    draw_upright_axis(&plot, field_of(area));
    draw_level_axis(&plot, field_of(area));
    for (guint series = 0; list_width && series < MIN(chart->series.count, 2); series++)
        draw_top_list(&plot, series,
                      (Rect){area.y, area.x + area.width - (2 - (int)series) * list_width + 1,
                             area.height, list_width - 1});
    plot.area.width -= 2 * list_width;
    plot_legend(&plot, label, list_width ? NULL : signs, G_N_ELEMENTS(signs));
    plot.area = field_of(area);
    gsize cell_count = (gsize)plot.area.height * plot.area.width;
    if (!cell_count)
        return;

    g_autofree guint8 *cells = g_new0(guint8, cell_count);
    for (gsize i = 0; i < chart->marks.count; i++) {
        const ChartMark *mark = &chart->marks.items[i];
        ScreenPoint point = position_of(mark, plot.area);
        guint8 *cell = &cells[(gsize)point.y * plot.area.width + point.x];
        if (*cell == CELL_FREE)
            draw_point(&plot, mark, point, style_of_series(mark->series), "·");
        *cell = CELL_POINT;
    }
    if (plot.cursor)
        draw_labelled(&plot, plot.cursor, cells, TRUE);
    gsize wanted = cell_count / CELLS_PER_LABEL;
    for (gsize i = 0; i < MIN(chart->marks.count, MOST_LABELS_TRIED) && wanted; i++)
        wanted -= draw_labelled(&plot, &chart->marks.items[i], cells, FALSE);
}
