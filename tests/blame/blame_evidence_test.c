/* Every count of blame opens exactly as many rows. */
#include "support/dataset.h"
#include "support/support.h"
#include "support/tables.h"

static void append_row(GString *text, GRand *random, int utterance, int system)
{
    static const char *const outputs[] = {"turn it on", "turn on", "burn it on"};
    g_string_append_printf(text, "u%d,%c,%c,turn it on,%s", utterance, "xy"[system],
                           "abc"[utterance % 3], outputs[g_rand_int_range(random, 0, 3)]);
    for (int score = 0; score < 16; score++) {
        if (g_rand_int_range(random, 0, 12) == 0)
            g_string_append(text, ",NA");
        else
            g_string_append_printf(text, ",%d", g_rand_int_range(random, -3, 0));
    }
    g_string_append_c(text, '\n');
}

static const char *write_scores(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(
        "utt,system,speaker,ref,hyp,ref_acoustic,hyp_acoustic,ref_total,hyp_total,ref_cep,hyp_cep,"
        "ref_wav,hyp_wav,ref_fss,hyp_fss,ref_sdc,hyp_sdc,ref_ran,hyp_ran,ref_sec,hyp_sec\n");
    for (int row = 0; row < 200; row++)
        append_row(text, random, row / 2, row % 2);
    return test_file("scores.csv", text->str);
}

static void check_counts(const Dataset *dataset, const char *command, guint rows)
{
    g_autoptr(Table) table = test_table(dataset, command);
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_assert_cmpuint(table_row_count(table), ==, rows);
    for (guint row = 0; row < rows; row++) {
        g_assert_cmpfloat(test_number(table, row, "wrong"), >, 0);
        for (guint column = 0; column < table_column_count(table); column++) {
            Cell cell = table_cell(table, row, column, scratch);
            if (cell.kind != CELL_INTEGER)
                continue;
            g_autoptr(Query) query = table_open_cell(table, row, column);
            g_autoptr(Table) list = catalogue_run(dataset, query, NULL, NULL);
            g_assert_cmpint(table_row_count(list), ==, cell.integer);
        }
    }
}

static void test_counts_open_their_rows(void)
{
    const char *scores = write_scores();
    test_index(scores, "--scores", scores, "--lang", "none", NULL);
    g_autoptr(Dataset) dataset = test_load_dataset();
    check_counts(dataset, "blame", 6);
    check_counts(dataset, "blame --pool --by corpus", 1);
    check_counts(dataset, "blame --op D --speaker a,b", 4);
    check_counts(dataset, "blame --word it --system y --by length", 1);
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/blame/counts-open-their-rows", test_counts_open_their_rows);
    return g_test_run();
}
