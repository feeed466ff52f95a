/* Queries as options, and the sorting and trimming that they ask for. */
#include "support/support.h"
#include "support/tables.h"
#include "table/table_private.h"

static void assert_arguments(const Query *query, const char *expected)
{
    g_auto(GStrv) arguments = query_to_arguments(query);
    g_autofree char *line = g_strjoinv(" ", arguments);
    g_assert_cmpstr(line, ==, expected);
}

static void test_options_round_trip(void)
{
    g_autoptr(Query) query = test_query(
        "ngrams --limit 9 --system a --where system=b,a --where mic=x --all --sort=-score "
        "--rows 7,1-3,2 --by lang,mic --columns n --versus ref,a");
    g_autoptr(Query) copy = query_copy(query);
    assert_arguments(copy, "ngrams --system a,b --where mic=x --versus ref,a --all --by lang,mic "
                           "--sort=-score --columns n --rows 1-3,7 --limit 9");

    ((Term *)query->terms->pdata[0])->off = TRUE;
    g_autoptr(Query) filter = query_with_filter("errors", query);
    assert_arguments(filter, "errors --where mic=x");
}

static void test_awkward_values_round_trip(void)
{
    static const char *const keys[] = {"word", "a=b", "-x", "where", "by", "back\\"};
    static const char *const values[] = {"-d", "a,b", "k=v", "", "c:\\", "\\,", NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(Query) query = query_new("errors");
        query_set_term(query, keys[i], values);
        g_auto(GStrv) arguments = query_to_arguments(query);
        g_autoptr(Query) again = test_query_of_arguments(arguments);
        g_assert_cmpstrv(query_find_term(again, keys[i])->values, values);
    }
}

static void test_malformed_values(void)
{
    static const char *const cases[][2] = {
        {"where", "mic"}, {"where", "=x"}, {"limit", "-1"},          {"limit", "ten"},
        {"rows", "0"},    {"rows", "3-2"}, {"rows", "1-4000000000"}, {"rows", "1,"},
        {"by", ""},       {"word", NULL},  {"word", "\xff"},         {"colour", "red"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Query) query = query_new("errors");
        g_autoptr(GError) error = NULL;
        g_assert_false(query_set(query, cases[i][0], cases[i][1], &error));
        g_assert_error(error, MISHEARD_ERROR, ERROR_USAGE);
    }
}

static void assert_shaped(const char *command, const char *expected)
{
    static const Column columns[] = {{"name", COLUMN_TEXT, NULL, FALSE},
                                     {"size", COLUMN_REAL, NULL, FALSE}};
    static const char *const names[] = {"b10", "B2", "a", "b9", "b09", "c"};
    static const double sizes[] = {0.5, NAN, -3, 1e9, 0.5, -0.25};
    g_autoptr(Table) table = table_new("things", columns, 2);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        table_add_row(table, (Cell[]){cell_text(names[i]), cell_real(sizes[i])});
    g_autoptr(Query) query = test_query(command);
    g_assert_true(table_shape(table, query, NULL, NULL));

    g_autoptr(GString) shown = g_string_new(NULL);
    for (guint row = 0; row < table_row_count(table); row++)
        g_string_append_printf(shown, "%s ",
                               table_cell(table, row, table_find_column(table, "name"), NULL).text);
    g_assert_cmpstr(shown->str, ==, expected);
}

static void test_shapes(void)
{
    assert_shaped("things --sort name", "a B2 b09 b9 b10 c ");
    assert_shaped("things --sort size", "a c b10 b09 b9 B2 ");
    assert_shaped("things --sort=-size --columns name", "b9 b10 b09 c a B2 ");
    assert_shaped("things --sort name --rows 2,4-9 --limit 2 --columns size,name", "B2 b9 ");
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/query/options-round-trip", test_options_round_trip);
    g_test_add_func("/query/awkward-values-round-trip", test_awkward_values_round_trip);
    g_test_add_func("/query/malformed-values", test_malformed_values);
    g_test_add_func("/query/shapes", test_shapes);
    return g_test_run();
}
