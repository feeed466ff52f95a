#include "support/support.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <stdlib.h>

/* GLib's own G_TEST_OPTION_ISOLATE_DIRS leaks, which LeakSanitizer would report. */
static char *scratch;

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

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return g_remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void end_test(void *unused G_GNUC_UNUSED)
{
    remove_scratch();
}

void test_start(int *argc, char ***argv)
{
    scratch = g_dir_make_tmp("misheard-test-XXXXXX", NULL);
    g_assert_nonnull(scratch);
    atexit(remove_scratch);

    g_autofree char *data = g_build_filename(source_folder(), "data", NULL);
    g_autofree char *user_data = g_build_filename(scratch, "user-data", NULL);
    g_setenv("MISHEARD_DATA", data, TRUE);
    g_setenv("XDG_DATA_HOME", user_data, TRUE);
    setlocale(LC_CTYPE, "C.UTF-8");
    g_test_init(argc, argv, NULL);
}

const char *test_path(const char *name)
{
    const char *path = keep(g_build_filename(scratch, name, NULL));
    g_autofree char *folder = g_path_get_dirname(path);
    g_test_queue_destroy(end_test, NULL);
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

const char *test_pack_file(const char *lang, const char *name, const char *text)
{
    return test_file(keep(g_build_filename("user-data", PACKAGE, "lang", lang, name, NULL)), text);
}

const char *test_source_path(const char *name)
{
    return keep(g_build_filename(source_folder(), name, NULL));
}
