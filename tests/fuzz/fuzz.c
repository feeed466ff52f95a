#include "fuzz/fuzz.h"

#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

static char *folder;
static char *path;

static void remove_file(void)
{
    if (path)
        unlink(path);
    g_clear_pointer(&path, g_free);
}

static void remove_folder(void)
{
    remove_file();
    rmdir(folder);
}

const char *fuzz_file(const char *name, const uint8_t *data, size_t size)
{
    if (!folder) {
        folder = g_dir_make_tmp("misheard-fuzz-XXXXXX", NULL);
        g_assert_nonnull(folder);
        atexit(remove_folder);
    }
    remove_file();
    path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents_full(path, (const char *)data, (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}
