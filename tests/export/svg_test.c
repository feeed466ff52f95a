#include "samples.h"

#include "export/svg/canvas.h"
#include "export/svg/svg.h"

#include <math.h>

/* Draws the marks in two groups and two series, whose names need escaping. */
static char *draw(ChartKind kind, ChartMark *marks, gsize count)
{
    const char *groups[] = {"<script>alert(1)</script>", "50% & \x1b[2J"};
    const char *series[] = {"\"sub\"", "del"};
    Chart chart = {kind,
                   "A & B",
                   "across",
                   "up",
                   TRUE,
                   {groups, 2, 2},
                   {series, 2, 2},
                   {marks, count, count},
                   .ticks = {{0, "0"}, {0.5, "10"}},
                   .tick_count = 2};
    GString *out = g_string_new(NULL);

    svg_append_chart(out, &chart, "plot");
    assert_well_formed(out->str);
    g_assert_false(g_regex_match_simple("<script|\\x1b|nan|inf", out->str, 0, 0));
    return g_string_free(out, FALSE);
}

/* The number that the pattern's first group matches. */
static double number_at(const char *svg, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_assert_true(g_regex_match(regex, svg, 0, &match));
    g_autofree char *number = g_match_info_fetch(match, 1);
    return g_ascii_strtod(number, NULL);
}

static void test_stacked_bars(void)
{
    ChartMark marks[] = {{.y = 0.1}, {.series = 1, .y = 0.2}};
    g_autofree char *svg = draw(CHART_STACKED_BARS, marks, G_N_ELEMENTS(marks));
    double first = number_at(svg, "width='([0-9.]+)' height='18' fill='url\\(#plot-0");
    double second = number_at(svg, "width='([0-9.]+)' height='18' fill='url\\(#plot-1");

    g_assert_cmpfloat_with_epsilon(second, 2 * first, 0.2);
    g_assert_cmpfloat_with_epsilon(number_at(svg, "x='([0-9.]+)'[^>]*>30%<") -
                                       number_at(svg, "x='([0-9.]+)'[^>]*>0%<"),
                                   first + second, 0.2);
    assert_holds(svg, ">30.0%<");
    g_assert_null(strstr(svg, ">0.0%<")); /* the second group has no value */
    assert_holds(svg, "&lt;script&gt;");
}

static void test_grouped_bars(void)
{
    ChartMark marks[] = {{.group = 1, .y = 0.4, .low = 0.3, .high = 0.6},
                         {.series = 1, .y = 0.2, .low = NAN, .high = NAN}};
    g_autofree char *svg = draw(CHART_GROUPED_BARS, marks, G_N_ELEMENTS(marks));

    g_assert_cmpfloat(number_at(svg, "v6m0-3H([0-9.]+)m"), ==,
                      number_at(svg, "x='([0-9.]+)'[^>]*>60%<"));
    g_assert_cmpfloat(number_at(svg, "y='([0-9.]+)'[^>]*>20.0%<"), ==,
                      number_at(svg, "y='([0-9.]+)'[^>]*>del<"));
}

static void test_histogram(void)
{
    ChartMark marks[] = {{.y = 0.5, .low = 2, .high = 4},
                         {.y = 0.25, .low = -2, .high = 0},
                         {.group = 1, .series = 1, .y = 1, .low = 0, .high = 2}};
    g_autofree char *svg = draw(CHART_HISTOGRAM, marks, G_N_ELEMENTS(marks));

    /* Two bins with an empty one between, from the axis's first number to its last. */
    g_assert_cmpfloat(number_at(svg, "d='M([0-9.]+) [0-9.]+(V[0-9.]+H[0-9.]+){3}V"), ==,
                      number_at(svg, "x='([0-9.]+)'[^>]*>-2<"));
    assert_holds(svg, "stroke-dasharray='6 2'");
}

static void test_scatter(void)
{
    ChartMark marks[40] = {{.x = 1, .y = 1, .label = "<um> so"}};
    for (gsize i = 1; i < G_N_ELEMENTS(marks); i++)
        marks[i] = (ChartMark){.series = 1, .x = 0.5, .y = 0.25, .label = "crowd"};
    g_autofree char *svg = draw(CHART_SCATTER, marks, G_N_ELEMENTS(marks));
    g_auto(GStrv) labels = g_strsplit(svg, ">crowd</text>", -1);
    g_auto(GStrv) points = g_strsplit(svg, ">crowd</title>", -1);

    assert_holds(svg, "text-anchor='end'>&lt;um&gt; so</text>"); /* turned away from the edge */
    assert_holds(svg, ">10</text>");
    assert_holds(svg, ">1. &lt;um&gt; so</text>");
    assert_holds(svg, ">10. crowd</text>");
    g_assert_null(strstr(svg, ">11. crowd</text>"));
    g_assert_cmpuint(g_strv_length(labels) - 1, ==, 2);
    g_assert_cmpuint(g_strv_length(points) - 1, ==, 1);
}

static void test_all_zero(void)
{
    for (ChartKind kind = CHART_STACKED_BARS; kind <= CHART_SCATTER; kind++)
        g_free(draw(kind, &(ChartMark){0}, 1));
}

static void test_long_names(void)
{
    g_autofree char *name = text_shorten("recogniser-with-a-long-name-v2", text_width("123456789"));
    g_assert_cmpstr(name, ==, "reco…e-v2");
}

static void test_table_without_plot(void)
{
    g_autoptr(Table) table = TEXTS("a");
    g_autoptr(GError) error = NULL;
    g_assert_null(export_tables("svg", &(const Table *){table}, 1, &error));
    assert_holds(error->message, "no plot");
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/svg/stacked-bars", test_stacked_bars);
    g_test_add_func("/svg/grouped-bars", test_grouped_bars);
    g_test_add_func("/svg/histogram", test_histogram);
    g_test_add_func("/svg/scatter", test_scatter);
    g_test_add_func("/svg/all-zero", test_all_zero);
    g_test_add_func("/svg/long-names", test_long_names);
    g_test_add_func("/svg/table-without-plot", test_table_without_plot);
    return g_test_run();
}
