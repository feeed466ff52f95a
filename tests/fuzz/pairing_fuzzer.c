/* The input is a reference, a hypothesis and a table of attributes, with form feeds between. */
#include "fuzz/fuzz.h"
#include "read/outline.h"
#include "read/span.h"

#include <glib/gstdio.h>

/* A copy, since each scratch file replaces the one before. */
static char *write_part(Span *rest, const char *folder, const char *name)
{
    Span part = span_take_until(rest, '\f');
    char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents_full(path, part.text, (gssize)part.length,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    Span rest = {(const char *)data + 1, size - 1};
    g_autofree char *folder = g_path_get_dirname(fuzz_file("input", data, size));
    g_autofree char *reference = write_part(&rest, folder, "ref");
    g_autofree char *hypothesis = write_part(&rest, folder, "hyp");
    g_autofree char *meta = write_part(&rest, folder, "meta");
    ComparisonOptions options = {.read = {.threads = 1},
                                 .pair = data[0] % 5,
                                 .missing = data[0] / 5 % 2,
                                 .join_overlaps = data[0] / 10 % 2};
    g_autoptr(Comparison) comparison =
        comparison_load((const char *[]){reference, hypothesis, NULL}, &options, NULL);
    if (comparison) {
        comparison_add_attributes(comparison, meta, &options.read, NULL);
        g_free(outline_comparison(comparison));
    }
    g_remove(reference);
    g_remove(hypothesis);
    g_remove(meta);
    return 0;
}
