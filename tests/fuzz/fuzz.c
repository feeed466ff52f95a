#include "fuzz/fuzz.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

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

const char *fuzz_model_file(const char *name, const uint8_t *data, size_t size)
{
    enum { CHECKSUM_AT = 8, CHECKED_FROM = 12 };
    if (size < CHECKED_FROM || memcmp(data, "MISHEARD", CHECKSUM_AT) != 0)
        return fuzz_file(name, data, size);
    g_autofree uint8_t *copy = g_memdup2(data, size);
    guint32 checksum = (guint32)crc32_z(0, data + CHECKED_FROM, size - CHECKED_FROM);
    memcpy(copy + CHECKSUM_AT, &checksum, sizeof checksum);
    return fuzz_file(name, copy, size);
}
