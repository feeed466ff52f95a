#include "tui/screen/message.h"
#include "tui/screen/names.h"
#include "tui/screen/text.h"

#include <locale.h>

static void assert_shortened(const char *const *names, int columns, const char *expected)
{
    g_autoptr(GString) all = g_string_new(NULL);
    NameSet set = {names, g_strv_length((GStrv)names)};
    for (const char *const *name = names; *name; name++) {
        g_autofree char *text = name_shorten(*name, set, columns);
        g_assert_cmpint(text_columns(text), <=, columns);
        g_string_append_printf(all, "%s%s", all->len ? " " : "", text);
    }
    g_assert_cmpstr(all->str, ==, expected);
}

static void test_names(void)
{
    assert_shortened(
        (const char *[]){"acme-listener-2.5-flash", "acme-listener-2.5-pro", "short", NULL}, 14,
        "…2.5-flash …2.5-pro short");
    assert_shortened(
        (const char *[]){"ATL_se0_ag1_f_01_1", "ATL_se0_ag2_f_01_1", "ATL_se0_ag1_m_01_1", NULL},
        10, "…1_f_01_1 …2_f_01_1 …1_m_01_1");
    assert_shortened(
        (const char *[]){"lab-owl-speech-large-2025", "lab-bat-4o-speech-large-2025", NULL}, 9,
        "…owl…2025 …bat-4o…");
    assert_shortened((const char *[]){"lab-heron-2025", "lab-stork-2025", NULL}, 6, "heron stork");
    assert_shortened((const char *[]){"a-name-with-nothing-to-compare-v2", NULL}, 11,
                     "a-na…are-v2");
    assert_shortened((const char *[]){"识别系统甲乙丙丁", NULL}, 9, "识…丙丁");
}

static void assert_worded(const char *message, const char *expected)
{
    g_autofree char *worded = message_for_browser(message);
    g_assert_cmpstr(worded, ==, expected);
}

static void test_messages(void)
{
    assert_worded("Lower --min-count.", "Lower the option “min-count”. (o sets options)");
    assert_worded("Name one with --corpus.", "Name one with the filter “corpus”. (f sets filters)");
    assert_worded("Choose one with --by.", "Choose one with the key b.");
    assert_worded("Run index --corpus again.", "Run index --corpus again.");
    assert_worded("no word “a--b” or --", "no word “a--b” or --");
}

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "C.UTF-8");
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/names/shorten", test_names);
    g_test_add_func("/names/messages", test_messages);
    return g_test_run();
}
