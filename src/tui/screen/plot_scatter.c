/* Points, with as many labels as there is room for. */
#include "tui/screen/plot.h"
#include "tui/screen/text.h"

#include <math.h>

enum { MOST_LABELS_TRIED = 600, CELLS_PER_LABEL = 45, LABEL_WIDTH = 24, CELL_ASPECT = 2 };
typedef enum { CELL_FREE, CELL_POINT, CELL_TAKEN } CellUse;

typedef struct {
    int y;
    int x;
} ScreenPoint;

static const char *const signs[] = {"▲", "●", "■", "◆"};

/* Inside the legend and the axes. */
static Rect field_of(Rect area)
{
    return (Rect){area.y + 1, area.x + 1, MAX(area.height - 2, 0), MAX(area.width - 1, 0)};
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

static void draw_axes(const Plot *plot, Rect area)
{
    Rect field = field_of(area);
    for (int line = 0; line < field.height; line++) {
        Pen pen = pen_at(plot->canvas, area, line + 1);
        pen_repeat(&pen, STYLE_MUTED, "│", 1);
    }
    Pen pen = pen_at(plot->canvas, area, field.height + 1);
    g_autofree char *label = g_strdup_printf(" %s →", plot->chart->x_label);
    pen_repeat(&pen, STYLE_MUTED, "└", 1);
    pen_text_at_end(&pen, STYLE_MUTED, label);
    pen_repeat(&pen, STYLE_MUTED, "─", pen_room(&pen));
}

void plot_scatter(Plot plot)
{
    const Chart *chart = plot.chart;
    Rect area = plot.area;
    g_autofree char *label = g_strdup_printf("↑ %s", chart->y_label);
    draw_axes(&plot, area);
    plot_legend(&plot, label, signs, G_N_ELEMENTS(signs));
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
