#include "tui/screen/plot.h"

#include "tui/screen/text.h"

#include <math.h>

enum { MOST_MEASURED_LABELS = 2000, ROOMY_HEIGHT = 40 };

int plot_wanted_height(const Chart *chart)
{
    gsize bars = chart->kind == CHART_STACKED_BARS ? chart->groups.count : chart->marks.count;
    gboolean has_bars = chart->kind == CHART_STACKED_BARS || chart->kind == CHART_GROUPED_BARS;
    return has_bars ? (int)MIN(bars, G_MAXINT16) + 1 : ROOMY_HEIGHT;
}

const ChartMark *plot_find_mark(const Chart *chart, guint row, double value)
{
    const ChartMark *found = NULL;
    for (const ChartMark *mark = chart->marks.items; mark < chart->marks.items + chart->marks.count;
         mark++) {
        if (mark->row == row && mark->y == value)
            return mark;
        if (mark->row == row && (!found || mark->y > found->y))
            found = mark;
    }
    return found;
}

void plot_draw(Canvas *canvas, const Chart *chart, const ChartMark *cursor, Rect area)
{
    static void (*const kinds[])(Plot) = {
        [CHART_STACKED_BARS] = plot_stacked_bars,
        [CHART_GROUPED_BARS] = plot_grouped_bars,
        [CHART_HISTOGRAM] = plot_histogram,
        [CHART_SCATTER] = plot_scatter,
    };
    kinds[chart->kind]((Plot){canvas, chart, cursor, area});
}

/* The first mark of the next or the previous series, at the same place if it has one. */
static const ChartMark *find_in_next_series(const Chart *chart, const ChartMark *from, int step)
{
    const ChartMark *marks = chart->marks.items, *found = from;
    for (gint64 i = from - marks; i >= 0 && i < (gint64)chart->marks.count; i += step) {
        gboolean same = marks[i].group == found->group && marks[i].series == found->series;
        if (found != from && !same)
            break;
        if (!same ||
            (found != from && fabs(marks[i].low - from->low) < fabs(found->low - from->low)))
            found = &marks[i];
    }
    return found;
}

const ChartMark *plot_move(const Chart *chart, const ChartMark *from, Action action, Rect area)
{
    const ChartMark *marks = chart->marks.items;
    gboolean is_arrow = action <= ACTION_RIGHT, upright = action <= ACTION_DOWN;
    if (chart->kind == CHART_SCATTER && is_arrow)
        return plot_scatter_neighbour(chart, from, action, area);
    if (chart->kind == CHART_HISTOGRAM && upright)
        return find_in_next_series(chart, from, action == ACTION_UP ? -1 : 1);

    int marks_per_line = chart->kind == CHART_STACKED_BARS ? (int)chart->series.count : 1;
    gboolean backwards = action == ACTION_UP || action == ACTION_LEFT;
    if (is_arrow)
        action = backwards ? ACTION_PAGE_UP : ACTION_PAGE_DOWN;
    int lines = is_arrow ? 1 : area.height - 1;
    return &marks[keymap_move(action, from - marks, chart->marks.count, lines * marks_per_line)];
}

void plot_add_spot(const Plot *plot, const ChartMark *mark, Rect area)
{
    canvas_add_spot(plot->canvas, area, CLICK_VIEW, mark - plot->chart->marks.items, PLOT_SPOT);
}

void plot_legend(Plot *plot, const char *label, const char *const *signs, guint sign_count)
{
    Pen pen = pen_at(plot->canvas, rect_take_top(&plot->area, 1), 0);
    for (guint i = 0; signs && i < plot->chart->series.count; i++) {
        pen_text(&pen, style_of_series(i), signs[i % sign_count]);
        pen_printf(&pen, STYLE_PLAIN, " %s", plot->chart->series.items[i]);
        pen_skip(&pen, 2);
    }
    pen_text(&pen, STYLE_MUTED, label);
}

char *plot_format_y(const Chart *chart, double y)
{
    return chart->y_is_rate ? text_of_rate(y)
                            : g_strdup_printf(fabs(y) < 1000 ? "%.3g" : "%.0f", y);
}

int plot_label_width(const char *const *texts, gsize count, int most)
{
    int widest = 0;
    for (gsize i = 0; i < count; i += count / MOST_MEASURED_LABELS + 1) {
        int width = text_columns(texts[i]);
        widest = MAX(widest, width);
    }
    return MIN(widest, most);
}

const char *plot_rising_block(double share)
{
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    return blocks[share > 0 ? (int)CLAMP(round(share * 8), 1, 8) : 0];
}
