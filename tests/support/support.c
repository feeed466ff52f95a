#include "support/support.h"

#include <glib/gstdio.h>
#include <locale.h>

static const char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

static const char *source_folder(void)
{
    const char *folder = g_getenv("MISHEARD_SOURCE");
    if (!folder)
        g_error("set MISHEARD_SOURCE to the top of the source tree");
    return folder;
}

void test_start(int *argc, char ***argv)
{
    g_autofree char *data = g_build_filename(source_folder(), "data", NULL);
    g_setenv("MISHEARD_DATA", data, TRUE);
    setlocale(LC_CTYPE, "C.UTF-8");
    g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

const char *test_path(const char *name)
{
    const char *path = keep(g_build_filename(g_get_user_cache_dir(), name, NULL));
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return path;
}

const char *test_file(const char *name, const char *text)
{
    const char *path = test_path(name);
    g_remove(path); /* GLib 2.74 does not truncate */
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

const char *test_source_path(const char *name)
{
    return keep(g_build_filename(source_folder(), name, NULL));
}
