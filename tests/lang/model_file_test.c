#include "lang/tagger_model.h"
#include "support/support.h"

static const ModelFormat format = {"sample", 2, 3};
static const ModelSection sections[] = {{"abc", 3}, {NULL, 0}, {"defgh", 5}};

static const char *write_sample(const ModelFormat *as)
{
    const char *path = test_path("sample.model");
    g_assert_true(model_file_write(path, as, sections, NULL));
    return path;
}

static void expect_refusal(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(model_file_open(path, &format, &error));
    g_assert_true(g_str_has_prefix(error->message, path));
    g_assert_nonnull(strstr(error->message, message));
}

static void test_round_trip(void)
{
    const char *path = write_sample(&format);
    g_autoptr(ModelFile) file = model_file_open(path, &format, NULL);
    for (guint i = 0; i < format.section_count; i++) {
        ModelSection section = model_file_section(file, i);
        g_assert_cmpmem(section.bytes, section.size, sections[i].bytes, sections[i].size);
        g_assert_cmpuint((guintptr)section.bytes % 64, ==, 0);
    }
    g_assert_true(model_file_has_kind(path, "sample"));
    g_assert_false(model_file_has_kind(path, "tagger"));
    g_assert_false(model_file_has_kind(test_path("absent"), "sample"));
    g_autofree char *below = g_build_filename(path, "below", NULL);
    g_assert_false(model_file_write(below, &format, sections, NULL));
}

static void test_foreign(void)
{
    expect_refusal(write_sample(&(ModelFormat){"sample", 3, 3}), "newer");
    expect_refusal(write_sample(&(ModelFormat){"sample", 1, 3}), "older");
    expect_refusal(write_sample(&(ModelFormat){"other", 2, 3}), "another kind");
    expect_refusal(write_sample(&(ModelFormat){"sample", 2, 2}), "altered");
    expect_refusal(test_file("swapped", "MISHEARDsum.\1\2\3\4sample..................."),
                   G_BYTE_ORDER == G_LITTLE_ENDIAN ? "byte order" : "altered");
    expect_refusal(test_file("text", "some words of a transcript"), "not a model");
    expect_refusal(test_path("absent"), "cannot open");
    expect_refusal(test_source_path("data"), "ordinary file");
}

static void test_every_damage(void)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    const char *path = write_sample(&format);
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    for (gsize at = 0; at < size; at++) {
        const char *message = at < 8 ? "not a model" : "truncated or altered";
        g_assert_true(
            g_file_set_contents_full(path, bytes, at, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
        expect_refusal(path, message);
        bytes[at] ^= 0x10;
        g_assert_true(g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT,
                                               0600, NULL));
        expect_refusal(path, message);
        bytes[at] ^= 0x10;
    }
}

static void test_tagger_of_wrong_sizes(void)
{
    static const char zeros[256];
    const char *path = test_path("tagger.model");
    for (guint wrong = 0; wrong <= SECTION_COUNT; wrong++) {
        ModelSection parts[] = {{zeros, 8}, {zeros, 8}, {zeros, 64}, {zeros, 256}};
        if (wrong < SECTION_COUNT)
            parts[wrong].size -= 8;
        g_assert_true(model_file_write(path, &tagger_format, parts, NULL));
        TaggerModel *model = tagger_model_load(path, NULL);
        g_assert_cmpint(model != NULL, ==, wrong == SECTION_COUNT);
        g_clear_pointer(&model, tagger_model_free);
    }
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/model-file/round-trip", test_round_trip);
    g_test_add_func("/model-file/foreign", test_foreign);
    g_test_add_func("/model-file/every-damage", test_every_damage);
    g_test_add_func("/model-file/tagger-of-wrong-sizes", test_tagger_of_wrong_sizes);
    return g_test_run();
}
