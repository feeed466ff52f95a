/* Reads the bytes as a table of a decoder's scores. */
#include "blame/scores.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = fuzz_file("table.csv", data, size);
    ComparisonOptions options = {.read.threads = 1};
    g_autoptr(Comparison) comparison =
        comparison_load((const char *const[]){path, NULL}, &options, NULL);
    if (comparison)
        comparison_add_scores(comparison, path, &options.read, NULL);
    return 0;
}
