#include "fuzz/transcripts.h"

/* The bytes are read alone, and then with their second half as the other side. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_formats("typed", data, size);
    g_autofree char *heard = g_strdup(fuzz_file("heard", data + size / 2, size - size / 2));
    const char *paths[] = {fuzz_file("typed", data, size), heard, NULL};
    g_autoptr(Comparison) comparison =
        comparison_load(paths, &(ComparisonOptions){.read.threads = 1}, NULL);
    if (comparison)
        g_free(outline_comparison(comparison));
    return 0;
}
