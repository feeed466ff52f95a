#include "export/svg/canvas.h"

#include "base/printable.h"
#include "export/display.h"
#include "export/markup.h"

#include <math.h>

#define LETTER_WIDTH 7.2

void canvas_text(SvgCanvas *canvas, double x, double y, const char *attributes, const char *text)
{
    g_autofree char *tag = g_strdup_printf("text x='%.1f' y='%.1f'%s", x, y + 4, attributes);
    markup_append_element(canvas->out, tag, text ? text : "");
}

void canvas_upright_text(SvgCanvas *canvas, double x, double y, const char *text)
{
    g_autofree char *turn =
        g_strdup_printf(TEXT_CENTRED " transform='rotate(-90 %.1f %.1f)'", x, y);
    canvas_text(canvas, x, y, turn, text);
}

double text_width(const char *text)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    printable_append(shown, text);
    return LETTER_WIDTH * display_width(shown->str);
}

/* Names of systems and recordings often differ only at their ends. */
char *text_shorten(const char *text, double room)
{
    GString *shown = g_string_new(NULL);
    printable_append(shown, text ? text : "");
    guint width = display_width(shown->str), most = (guint)(room / LETTER_WIDTH + 0.01);

    if (width > most) {
        gssize head = (gssize)display_fit(shown->str, most / 2);
        gssize tail = (gssize)display_fit(shown->str, width - (most - 1) / 2);
        g_string_insert(g_string_erase(shown, head, tail - head), head, "…");
    }
    return g_string_free(shown, FALSE);
}

const char *series_colour(guint series)
{
    static const char *const colours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                          "#56b4e9", "#d55e00", "#555555"};
    return colours[series % G_N_ELEMENTS(colours)];
}

void canvas_legend(SvgCanvas *canvas, SampleDrawer *draw_sample)
{
    enum { SAMPLE = 26, SPACE = 14 };
    double x = MARGIN;

    for (guint series = 0; series < canvas->chart->series.count; series++) {
        g_autofree char *name =
            text_shorten(canvas->chart->series.items[series], CANVAS_WIDTH / 2.);
        double width = SAMPLE + text_width(name);
        if (x + width > CANVAS_WIDTH - MARGIN) {
            x = MARGIN;
            canvas->bottom += LINE_HEIGHT + 2;
        }
        draw_sample(canvas, series, x, canvas->bottom + LINE_HEIGHT / 2.);
        canvas_text(canvas, x + SAMPLE, canvas->bottom + LINE_HEIGHT / 2., "", name);
        x += width + SPACE;
    }
    canvas->bottom += LINE_HEIGHT + 10;
}

Axis axis_covering(double least, double most, guint most_steps, gboolean per_cent)
{
    if (!(most > least))
        most = least + (per_cent ? 0.01 : 1);

    double rough = (most - least) / most_steps;
    double power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    return (Axis){.least = floor(least / step + 1e-9) * step,
                  .most = ceil(most / step - 1e-9) * step,
                  .step = step,
                  .per_cent = per_cent};
}

double axis_position(const Axis *axis, double value)
{
    return axis->start +
           (value - axis->least) / (axis->most - axis->least) * (axis->end - axis->start);
}

static char *tick_label(const Axis *axis, double value)
{
    return axis->per_cent ? g_strdup_printf("%.10g%%", 100 * value)
                          : g_strdup_printf("%.10g", value);
}

void canvas_tick(SvgCanvas *canvas, const Axis *axis, gboolean vertical, double from, double to,
                 double value, const char *label)
{
    double at = axis_position(axis, value);
    g_string_append_printf(canvas->out, "<path d='M%.1f %.1f%c%.1f' stroke='%s'/>\n",
                           vertical ? from : at, vertical ? at : from, vertical ? 'H' : 'V', to,
                           value ? "#e2e2e2" : "#888");
    if (vertical)
        canvas_text(canvas, from - 6, at, TEXT_RIGHT " fill='#555'", label);
    else
        canvas_text(canvas, at, to + 11, TEXT_CENTRED " fill='#555'", label);
}

static void draw_axis(SvgCanvas *canvas, const Axis *axis, gboolean vertical, double from,
                      double to)
{
    long last = lround(axis->most / axis->step);

    for (long tick = lround(axis->least / axis->step); tick <= last; tick++) {
        double value = (double)tick * axis->step;
        g_autofree char *number = tick_label(axis, value);
        canvas_tick(canvas, axis, vertical, from, to, value, number);
    }
}

void canvas_horizontal_axis(SvgCanvas *canvas, const Axis *axis, double from, double to)
{
    draw_axis(canvas, axis, FALSE, from, to);
}

void canvas_vertical_axis(SvgCanvas *canvas, const Axis *axis, double from, double to)
{
    draw_axis(canvas, axis, TRUE, from, to);
}
