#include "support/support.h"
#include "tui/screen/text.h"

#include <math.h>

static void assert_text(char *actual, const char *expected)
{
    g_assert_cmpstr(actual, ==, expected);
    g_free(actual);
}

static void assert_wrap(const char *text, int columns, int most, const char *expected)
{
    g_auto(GStrv) lines = text_wrap(text, columns, most);
    assert_text(g_strjoinv("|", lines), expected);
}

static void test_widths(void)
{
    g_assert_cmpint(text_columns("uh-huh"), ==, 6);
    g_assert_cmpint(text_columns("你好"), ==, 4);
    g_assert_cmpint(text_columns("cafe\u0301"), ==, 4);
    g_assert_cmpint(text_columns("\033[2J"), ==, 4);
    g_autofree char *huge = g_strnfill(100000, 'x');
    g_assert_cmpint(text_columns(huge), ==, TEXT_WIDEST);
}

static void test_cleaning(void)
{
    assert_text(text_clean("a\033b\tc\xff", 20), "a␛b c\uFFFD");
    assert_text(text_clean("a\u200Db", 20), "ab");
    g_autoptr(GString) wide = g_string_new(NULL);
    for (int i = 0; i < 500; i++)
        g_string_append(wide, "好");
    g_autofree char *start = text_clean(wide->str, 5);
    g_autofree char *end = text_clean_tail(wide->str, 5);
    g_assert_true(g_str_has_prefix(wide->str, start) && g_str_has_suffix(wide->str, end));
    g_assert_cmpint(text_columns(start), >, 5);
    g_assert_cmpint(text_columns(end), >, 5);
}

static void test_cuts_between_graphemes(void)
{
    g_assert_cmpuint(text_fit("你好", 3), ==, strlen("你"));
    g_assert_cmpuint(text_fit("e\u0301x", 1), ==, strlen("e\u0301"));
    /* A vowel sign takes a column, yet belongs to its consonant. */
    g_assert_cmpuint(text_fit("किताब", 3), ==, strlen("कि"));
    g_assert_cmpstr(text_fit_tail("你好吗", 5), ==, "好吗");
    g_assert_cmpstr(text_fit_tail("किताब", 4), ==, "ताब");
}

static void test_wrapping(void)
{
    assert_wrap("so um what now", 6, 5, "so um|what|now");
    assert_wrap("so um what now", 6, 2, "so um|what…");
    assert_wrap("abcdefgh", 3, 5, "abc|def|gh");
    assert_wrap("你好", 1, 5, "你|好");
    assert_wrap("", 5, 5, "");
}

static void test_direction(void)
{
    g_assert_true(text_has_right_to_left("a שלום"));
    g_assert_true(text_has_right_to_left("مرحبا"));
    g_assert_false(text_has_right_to_left("你好 é"));
    assert_text(text_in_visual_order("אב 12"), "12 בא");
}

static void test_times(void)
{
    assert_text(text_of_time(65.9), "1:05");
    assert_text(text_of_time(3723), "1:02:03");
    assert_text(text_of_time(NAN), "");
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/text/widths", test_widths);
    g_test_add_func("/text/cleaning", test_cleaning);
    g_test_add_func("/text/graphemes", test_cuts_between_graphemes);
    g_test_add_func("/text/wrapping", test_wrapping);
    g_test_add_func("/text/direction", test_direction);
    g_test_add_func("/text/times", test_times);
    return g_test_run();
}
