/* Stands in for libFuzzer, making each harness a test: NAME_fuzzer replays corpus/NAME, which holds
 * the seeds and the inputs that once found a fault. */
#include "fuzz/fuzz.h"
#include "support/support.h"

#include <string.h>

static void replay(const void *name)
{
    g_autofree char *folder = g_build_filename(test_source_path("tests/fuzz/corpus"), name, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    guint count = 0;

    g_assert_nonnull(listing);
    for (const char *file; (file = g_dir_read_name(listing)); count++) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autofree char *bytes = NULL;
        gsize size;
        g_test_message("%s", path);
        g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        /* Without the NUL that GLib adds, so that reading past the end is caught. */
        g_autofree uint8_t *exact = g_memdup2(bytes, MAX(size, 1));
        LLVMFuzzerTestOneInput(exact, size);
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv)
{
    g_autofree char *name = g_path_get_basename(argv[0]);
    *strstr(name, "_fuzzer") = '\0';
    test_start(&argc, &argv);
    g_test_add_data_func("/fuzz/replay", name, replay);
    return g_test_run();
}
