#include "tui/views/columns.h"

/* `names` has a question mark after each minor column. Contexts are 30 wide, the others 8. */
static void assert_chosen(const char *names, int room, const char *expected)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    guint count = g_strv_length(list);
    g_autofree Column *columns = g_new0(Column, count);
    g_autofree int *widths = g_new0(int, count);
    g_autofree gboolean *constant = g_new0(gboolean, count);
    for (guint i = 0; i < count; i++) {
        columns[i].secondary = g_str_has_suffix(list[i], "?");
        columns[i].name = g_strdelimit(list[i], "?", '\0');
        widths[i] = columns_is_context(&columns[i]) ? 30 : 8;
    }
    g_autoptr(Table) table = table_new("errors", columns, count);
    g_autoptr(Query) query = query_new("errors");
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(guint));
    columns_choose(shown, &(Exhibit){.table = table, .widths = widths, .constant = constant}, query,
                   room);

    g_autoptr(GString) chosen = g_string_new(NULL);
    for (guint i = 0; i < shown->len; i++)
        g_string_append_printf(chosen, "%s%s", i ? " " : "", list[g_array_index(shown, guint, i)]);
    g_assert_cmpstr(chosen->str, ==, expected);
}

static void test_pairs_come_together(void)
{
    assert_chosen("ngram mean_a? mean_b? p?", 20, "ngram p");
    assert_chosen("ngram mean_a? mean_b? p?", 30, "ngram mean_a mean_b");
    assert_chosen("wer wer_low? wer_high?", 29, "wer");
}

static void test_context_gives_way_to_phenomenon_and_speaker_only(void)
{
    const char *names = "ref hyp left right ref_phenomenon? speaker? time?";
    assert_chosen(names, 50, "left ref hyp right");
    assert_chosen(names, 80, "left ref hyp right ref_phenomenon speaker");
    assert_chosen(names, 120, "left ref hyp right ref_phenomenon speaker time");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/columns/pairs", test_pairs_come_together);
    g_test_add_func("/columns/context", test_context_gives_way_to_phenomenon_and_speaker_only);
    return g_test_run();
}
