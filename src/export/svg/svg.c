#include "export/svg/svg.h"

#include "export/markup.h"
#include "export/svg/canvas.h"
#include "export/writer.h"

void svg_append_chart(GString *out, const Chart *chart, const char *id)
{
    static void (*const drawers[])(SvgCanvas *) = {
        [CHART_STACKED_BARS] = draw_stacked_bars,
        [CHART_GROUPED_BARS] = draw_grouped_bars,
        [CHART_HISTOGRAM] = draw_histogram,
        [CHART_SCATTER] = draw_scatter,
    };
    g_autoptr(GString) body = g_string_new(NULL);
    g_autofree char *title = text_shorten(chart->title, 0.8 * CANVAS_WIDTH);
    SvgCanvas canvas = {body, chart, id, MARGIN + LINE_HEIGHT + 10};

    canvas_text(&canvas, MARGIN, MARGIN + LINE_HEIGHT / 2., TEXT_BOLD " font-size='15'", title);
    drawers[chart->kind](&canvas);

    int height = (int)canvas.bottom + MARGIN;
    g_string_append_printf(out,
                           "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                           "viewBox='0 0 %d %d' role='img' fill='#1a1a1a' font-size='12' "
                           "font-family='Helvetica, Arial, sans-serif'>\n",
                           CANVAS_WIDTH, height, CANVAS_WIDTH, height);
    markup_append_element(out, "title", title);
    g_string_append_printf(out, "<rect width='%d' height='%d' fill='#fff'/>\n%s</svg>\n",
                           CANVAS_WIDTH, height, body->str);
}

gboolean write_svg(const Sink *sink, const Table *table, GError **error)
{
    g_autoptr(Chart) chart = table_chart(table);
    if (!chart)
        return fail(error, _("this “%s” table has no plot to write as svg; choose another format"),
                    table_name(table));

    g_autoptr(GString) out = g_string_new("<?xml version='1.0' encoding='UTF-8'?>\n");
    svg_append_chart(out, chart, "plot");
    return sink_write(sink, out->str, error);
}
