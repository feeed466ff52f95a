/* Tables of small files, each with the outline of what must be read from it. */
#pragma once

#include "read/outline.h"
#include "support/support.h"

typedef struct {
    const char *name;
    const char *text; /* in JSON, single quotes stand for double ones */
    const char *expected;
} Case;

static inline void check(const char *path, const ReadOptions *options, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Transcript) transcript = transcript_read(path, SIDE_REFERENCE, options, &error);
    g_autofree char *outline = transcript ? outline_transcript(transcript) : NULL;
    assert_outcome(outline, error, expected);
}

static inline const char *case_file(const Case *item)
{
    g_autofree char *text = g_strdup(item->text);
    if (g_str_has_prefix(text, "{'") || g_str_has_prefix(text, "[{'"))
        g_strdelimit(text, "'", '"');
    return test_file(item->name, text);
}

static inline void test_case(gconstpointer data)
{
    const Case *item = data;
    check(case_file(item), &(ReadOptions){0}, item->expected);
}

static inline void add_cases(const char *group, const Case *cases, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("/read/%s/%zu", group, i);
        g_test_add_data_func(name, &cases[i], test_case);
    }
}
