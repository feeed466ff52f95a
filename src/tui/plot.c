#include "tui/plot.h"

#include "tui/text.h"

#include <math.h>

enum { MOST_MEASURED_LABELS = 2000, ROOMY_HEIGHT = 40 };

int plot_wanted_height(const Chart *chart)
{
    gsize bars = chart->kind == CHART_STACKED_BARS ? chart->groups.count : chart->marks.count;
    gboolean has_bars = chart->kind == CHART_STACKED_BARS || chart->kind == CHART_GROUPED_BARS;
    return has_bars ? (int)MIN(bars, G_MAXINT16) + 1 : ROOMY_HEIGHT;
}

static const Mark *find_mark(const Chart *chart, guint row)
{
    for (gsize i = 0; i < chart->marks.count; i++)
        if (chart->marks.items[i].row == row)
            return &chart->marks.items[i];
    return NULL;
}

void plot_draw(Canvas *canvas, const Chart *chart, guint row, Rect area)
{
    static void (*const kinds[])(Plot) = {
        [CHART_STACKED_BARS] = plot_stacked_bars,
        [CHART_GROUPED_BARS] = plot_grouped_bars,
        [CHART_HISTOGRAM] = plot_histogram,
        [CHART_SCATTER] = plot_scatter,
    };
    kinds[chart->kind]((Plot){canvas, chart, find_mark(chart, row), area});
}

/* The first mark of the next or the previous series, at the same place if it has one. */
static const Mark *find_in_next_series(const Chart *chart, const Mark *from, int step)
{
    const Mark *marks = chart->marks.items, *found = from;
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

guint plot_move(const Chart *chart, guint row, Action action, Rect area)
{
    const Mark *marks = chart->marks.items, *mark = find_mark(chart, row);
    gboolean is_arrow = action <= ACTION_RIGHT, upright = action <= ACTION_DOWN;
    if (!mark)
        return marks[0].row;
    if (chart->kind == CHART_SCATTER && is_arrow)
        return plot_scatter_neighbour(chart, mark, action, area)->row;
    if (chart->kind == CHART_HISTOGRAM && upright)
        return find_in_next_series(chart, mark, action == ACTION_UP ? -1 : 1)->row;

    action = action == ACTION_LEFT ? ACTION_UP : action == ACTION_RIGHT ? ACTION_DOWN : action;
    int page = area.height * (chart->kind == CHART_STACKED_BARS ? (int)chart->series.count : 1);
    guint index = keymap_move(action, mark - marks, chart->marks.count, page);
    while (action == ACTION_DOWN && marks[index].row == row && index + 1 < chart->marks.count)
        index++;
    return marks[index].row;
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
