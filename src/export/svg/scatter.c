/* Points in the unit square, with as many labels as can be read. */
#include "export/markup.h"
#include "export/svg/canvas.h"

enum {
    LEFT = MARGIN + 52,
    HEIGHT = 520,
    LIST_WIDTH = 140,
    RIGHT = CANVAS_WIDTH - LIST_WIDTH - 2 * MARGIN,
    RADIUS = 4,
    LABEL_HEIGHT = 13,
    WIDEST_LABEL = 180,
    MOST_LABELS = 70,
    CANDIDATES = 400,
};

typedef struct {
    double left;
    double top;
    double width;
    double height;
} Box;

typedef struct {
    Box frame;
    ARRAY_OF(Box) taken; /* by labels and the leading points */
} Labels;

/* Shapes tell the series apart without colour. */
static void draw_point(SvgCanvas *canvas, guint series, double x, double y, const char *tip)
{
    static const char *const shapes[] = {"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m0-4l4 7h-8z",
                                         "m-2-2h4v4h-4z", "m0-4l4 4-4 4-4-4z"};
    g_string_append_printf(canvas->out, "<path fill='%s' fill-opacity='.75' d='M%.1f %.1f%s'>",
                           series_colour(series), x, y, shapes[series % G_N_ELEMENTS(shapes)]);
    if (tip)
        markup_append_element(canvas->out, "title", tip);
    g_string_append(canvas->out, "</path>");
}

static void draw_sample(SvgCanvas *canvas, guint series, double x, double y)
{
    draw_point(canvas, series, x + 14, y, NULL);
}

static gboolean is_free(const Labels *labels, Box box)
{
    const Box *frame = &labels->frame;
    if (box.left < frame->left || box.left + box.width > frame->left + frame->width ||
        box.top < frame->top || box.top + box.height > frame->top + frame->height)
        return FALSE;
    for (gsize i = 0; i < labels->taken.count; i++) {
        const Box *other = &labels->taken.items[i];
        if (box.left < other->left + other->width && other->left < box.left + box.width &&
            box.top < other->top + other->height && other->top < box.top + box.height)
            return FALSE;
    }
    return TRUE;
}

/* Writes the label at the first free side of its point, if there is one. */
static gboolean draw_label(SvgCanvas *canvas, Labels *labels, double x, double y, const char *label)
{
    g_autofree char *text = text_shorten(label, WIDEST_LABEL);
    double width = 0.9 * text_width(text);
    const double heights[] = {y - LABEL_HEIGHT / 2., y - LABEL_HEIGHT - 1, y + 1};

    const Box *frame = &labels->frame; /* the crowd is along the diagonal: turn away from it */
    gboolean above = (x - frame->left) / frame->width + (y - frame->top) / frame->height < 1;

    for (gsize side = 0; side < 2 * G_N_ELEMENTS(heights); side++) {
        gboolean before = side % 2 != (gsize)above;
        double anchor = before ? x - RADIUS - 2 : x + RADIUS + 2;
        Box box = {before ? anchor - width : anchor, heights[side / 2], width, LABEL_HEIGHT};
        if (!is_free(labels, box))
            continue;
        canvas_text(canvas, anchor, box.top + LABEL_HEIGHT / 2., before ? TEXT_RIGHT : "", text);
        array_push(&labels->taken, box);
        return TRUE;
    }
    return FALSE;
}

static void draw_labels(SvgCanvas *canvas, const Axis *x, const Axis *y)
{
    const Chart *chart = canvas->chart;
    Labels labels = {.frame = {LEFT, y->end - 8, RIGHT + MARGIN - LEFT, HEIGHT + 12}};
    guint drawn = 0;

    for (gsize i = 0; i < MIN(chart->marks.count, CANDIDATES); i++) {
        const ChartMark *mark = &chart->marks.items[i];
        array_push(&labels.taken,
                   (Box){axis_position(x, mark->x) - RADIUS, axis_position(y, mark->y) - RADIUS,
                         2 * RADIUS, 2 * RADIUS});
    }
    g_string_append(canvas->out, "\n<g font-size='11'>\n");
    for (gsize i = 0; i < MIN(chart->marks.count, CANDIDATES) && drawn < MOST_LABELS; i++) {
        const ChartMark *mark = &chart->marks.items[i];
        if (mark->label)
            drawn += draw_label(canvas, &labels, axis_position(x, mark->x),
                                axis_position(y, mark->y), mark->label);
    }
    g_string_append(canvas->out, "</g>\n");
    array_free(&labels.taken);
}

/* Many n-grams have the same counts. One point of a series stands for all on its pixel. */
static void draw_points(SvgCanvas *canvas, const Axis *x, const Axis *y)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);

    for (gsize i = 0; i < canvas->chart->marks.count; i++) {
        const ChartMark *mark = &canvas->chart->marks.items[i];
        double across = axis_position(x, mark->x), down = axis_position(y, mark->y);
        gint64 key = ((gint64)down * CANVAS_WIDTH + (gint64)across) * 256 + mark->series;
        if (g_hash_table_add(seen, g_memdup2(&key, sizeof key)))
            draw_point(canvas, mark->series, across, down, mark->label);
    }
}

/* Each side's most typical items, one list above the other. */
static void draw_top_lists(SvgCanvas *canvas, double top)
{
    const Chart *chart = canvas->chart;
    for (guint series = 0; series < MIN(chart->series.count, 2); series++) {
        double y = top + series * HEIGHT / 2. + LINE_HEIGHT / 2.;
        g_autofree char *name = text_shorten(chart->series.items[series], LIST_WIDTH - MARGIN);
        draw_point(canvas, series, RIGHT + 1.5 * MARGIN + RADIUS, y, NULL);
        canvas_text(canvas, RIGHT + 2.5 * MARGIN, y, TEXT_BOLD, name);
        const ChartMark *mark = NULL;
        for (int rank = 1;
             rank <= CHART_TOP_LIST_LENGTH && (mark = chart_next_in_series(chart, series, mark));
             rank++) {
            g_autofree char *entry = g_strdup_printf("%d. %s", rank, mark->label);
            g_autofree char *text = text_shorten(entry, LIST_WIDTH);
            canvas_text(canvas, RIGHT + 1.5 * MARGIN, y + rank * (LINE_HEIGHT + 2), "", text);
        }
    }
}

void draw_scatter(SvgCanvas *canvas)
{
    canvas_legend(canvas, draw_sample);
    double top = canvas->bottom + 4;
    Axis x = {.most = 1, .start = LEFT, .end = RIGHT};
    Axis y = {.most = 1, .start = top + HEIGHT, .end = top};

    for (guint i = 0; i < canvas->chart->tick_count; i++) {
        ChartTick tick = canvas->chart->ticks[i];
        canvas_tick(canvas, &x, FALSE, y.end, y.start, tick.position, tick.label);
        canvas_tick(canvas, &y, TRUE, x.start, x.end, tick.position, tick.label);
    }
    g_string_append_printf(
        canvas->out, "<path d='M%.1f %.1fL%.1f %.1f' stroke='#bbb' stroke-dasharray='4 4'/>\n",
        x.start, y.start, x.end, y.end);
    draw_points(canvas, &x, &y);
    draw_labels(canvas, &x, &y);
    draw_top_lists(canvas, top);
    canvas_upright_text(canvas, MARGIN + 4, top + HEIGHT / 2., canvas->chart->y_label);
    canvas->bottom = y.start + 2 * LINE_HEIGHT + 6;
    canvas_text(canvas, (x.start + x.end) / 2, canvas->bottom - LINE_HEIGHT / 2., TEXT_CENTRED,
                canvas->chart->x_label);
}
