#include "support/tables.h"

#include "support/dataset.h"
#include "support/support.h"

Query *test_query_of_arguments(GStrv arguments)
{
    g_autoptr(GError) error = NULL;
    Query *query = query_from_arguments((const char *const *)arguments, &error);
    g_assert_no_error(error);
    return query;
}

Query *test_query(const char *command)
{
    g_auto(GStrv) arguments = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &arguments, NULL));
    return test_query_of_arguments(arguments);
}

Table *test_table(const Dataset *dataset, const char *command)
{
    g_autoptr(Query) query = test_query(command);
    g_autoptr(GError) error = NULL;
    Table *table = catalogue_run(dataset, query, NULL, &error);
    g_assert_no_error(error);
    return table;
}

double test_number(const Table *table, guint row, const char *column)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_assert_cmpint(table_find_column(table, column), >=, 0);
    g_assert_cmpuint(row, <, table_row_count(table));
    return cell_number(table_cell(table, row, table_find_column(table, column), scratch));
}

static const char *demo_file(const char *language, const char *name)
{
    g_autofree char *path = g_build_filename("data", "demo", language, name, NULL);
    return test_source_path(path);
}

Dataset *test_demo_dataset(const char *const *languages)
{
    for (; *languages; languages++)
        test_index(demo_file(*languages, "reference.stm"), demo_file(*languages, "typist.stm"),
                   demo_file(*languages, "asr-tidy.stm"), demo_file(*languages, "asr-rough.ctm"),
                   "--corpus", *languages, "--lang", *languages, "--human", "typist", NULL);
    return test_load_dataset();
}
