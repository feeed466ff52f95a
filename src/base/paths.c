#include "base/paths.h"

#include <stdlib.h>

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

/* Without symbolic links where it exists, so that ".." leads where it seems to. */
static char *resolve(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_canonicalize_filename(path, NULL);
}

char *path_relative_to(const char *file, const char *path)
{
    g_autofree char *from = resolve(file);
    g_autofree char *real = resolve(path);
    g_autofree char *to = g_strconcat(real, "/", NULL);
    GString *way = g_string_new(NULL);
    gsize shared = 0;

    for (gsize i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    for (const char *at = from + shared; *at; at++)
        g_string_append(way, *at == '/' ? "../" : "");
    g_string_append(way, to + shared);
    return g_string_free(
        way->len ? g_string_truncate(way, way->len - 1) : g_string_assign(way, "."), FALSE);
}

char *path_seen_from(const char *file, const char *relative)
{
    g_autofree char *from = resolve(file);
    g_autofree char *folder = g_path_get_dirname(from);
    return g_canonicalize_filename(relative, folder);
}
