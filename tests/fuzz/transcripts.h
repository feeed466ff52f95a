/* What the harnesses for the readers share. */
#pragma once

#include "fuzz/fuzz.h"
#include "read/outline.h"

/* Reads the bytes as each of the space-separated formats, "auto" being detection. */
static inline int fuzz_formats(const char *formats, const uint8_t *data, size_t size)
{
    const char *path = fuzz_file("transcript", data, size);
    g_auto(GStrv) names = g_strsplit(formats, " ", -1);
    for (GStrv name = names; *name; name++) {
        ReadOptions options = {.format = {g_str_equal(*name, "auto") ? NULL : *name}};
        g_autoptr(GError) error = NULL;
        g_autoptr(GPtrArray) all = transcript_read_all(path, SIDE_REFERENCE, &options, &error);
        g_assert_true(!all != !error);
        for (guint i = 0; all && i < all->len; i++)
            g_free(outline_transcript(all->pdata[i]));
    }
    return 0;
}
