/* Stands in for libFuzzer: gives the harness each file that is named. */
#include "fuzz/fuzz.h"

#include <glib.h>

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, >, 1);
    for (int i = 1; i < argc; i++) {
        g_autofree char *bytes = NULL;
        gsize size;
        g_assert_true(g_file_get_contents(argv[i], &bytes, &size, NULL));
        g_autofree uint8_t *exact = g_memdup2(bytes, MAX(size, 1));
        LLVMFuzzerTestOneInput(exact, size);
    }
    return 0;
}
