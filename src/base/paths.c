#include "base/paths.h"

#include <pthread.h>

static char *data_folder;
static char *locale_folder;
static pthread_once_t found = PTHREAD_ONCE_INIT;

static void find_folders(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *beside = g_build_filename(program ? program : "/", "../../share", NULL);
    g_autofree char *share = g_canonicalize_filename(beside, NULL);
    g_autofree char *data = g_build_filename(share, PACKAGE, NULL);
    const char *chosen = g_getenv("MISHEARD_DATA");
    gboolean is_beside = !g_str_equal(data, PKGDATADIR) && g_file_test(data, G_FILE_TEST_IS_DIR);

    data_folder = g_strdup(chosen ? chosen : is_beside ? data : PKGDATADIR);
    locale_folder = is_beside ? g_build_filename(share, "locale", NULL) : g_strdup(LOCALEDIR);
}

const char *paths_data_folder(void)
{
    pthread_once(&found, find_folders);
    return data_folder;
}

const char *paths_locale_folder(void)
{
    pthread_once(&found, find_folders);
    return locale_folder;
}
