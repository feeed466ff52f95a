#include "read/default_names.h"

#include "read/file_names.h"
#include "read/source.h"

#define GENERIC_WORDS                                                                              \
    "ref refs reference references gold truth ground groundtruth text texts txt transcript "       \
    "transcripts transcription transcriptions verbatim manifest human manual textgrid textgrids "  \
    "eaf stm trn nlp data"
#define PART_WORDS "test dev train eval valid validation"

/* The folders of an absolute path, and last its name without a file's extension. */
static GStrv path_parts(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *valid = g_utf8_make_valid(absolute, -1);
    GStrv parts = g_strsplit(valid[1] ? valid + 1 : "root", "/", -1);
    char **last = parts + g_strv_length(parts) - 1;
    if (g_str_equal(path, STANDARD_INPUT) || g_str_has_prefix(absolute, "/dev/fd/") ||
        g_str_has_prefix(absolute, "/proc/self/fd/")) {
        g_strfreev(parts);
        return g_strsplit("input", "/", -1);
    }
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_free(*last);
        *last = file_stem(path);
    }
    return parts;
}

static gboolean is_generic(const char *part)
{
    g_autofree char *words = g_strdelimit(g_strdup(part), "_-.", ' ');
    Span rest = span_of(words);
    for (Span word; (word = span_take_word(&rest)).length;)
        if (!span_among(word, GENERIC_WORDS))
            return FALSE;
    return TRUE;
}

/* The last of the first `count` parts that says something; or -1. */
static int last_telling(GStrv parts, int count)
{
    while (count > 0 && is_generic(parts[count - 1]))
        count--;
    return count - 1;
}

char *default_corpus_name(const char *path, gboolean named_after_system)
{
    g_auto(GStrv) parts = path_parts(path);
    int own = last_telling(parts, (int)g_strv_length(parts) - named_after_system);
    if (own < 0)
        return g_strdup("corpus");
    /* A language code or "test" is a part of the corpus that its folder names. */
    gboolean is_part = strlen(parts[own]) <= 2 || span_among(span_of(parts[own]), PART_WORDS);
    int whole = is_part ? last_telling(parts, own) : -1;
    return whole < 0 ? g_strdup(parts[own]) : g_strjoin("-", parts[whole], parts[own], NULL);
}

static const char *part_from_end(GStrv parts, guint back)
{
    guint count = g_strv_length(parts);
    return back < count ? parts[count - 1 - back] : "";
}

static const char *own_name(GStrv parts)
{
    /* Kaldi calls every such file "text". */
    gboolean nameless = g_str_equal(part_from_end(parts, 0), "text") && parts[1];
    return part_from_end(parts, nameless);
}

static gboolean differs_at(GStrv *parts, gsize count, gsize index, guint back)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(own_name(parts[i]), own_name(parts[index])) &&
            !g_str_equal(part_from_end(parts[i], back), part_from_end(parts[index], back)))
            return TRUE;
    return FALSE;
}

static char *distinct_name(const char *const *paths, GStrv *parts, gsize count, gsize index)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint back = g_strv_length(parts[index]); back-- > 0;)
        if (differs_at(parts, count, index, back))
            g_string_append_printf(name, "%s%s", name->len ? "-" : "",
                                   part_from_end(parts[index], back));
    if (name->len)
        return g_strdup(name->str);
    for (gsize i = 0; i < count; i++)
        if (g_strv_equal((const char **)parts[i], (const char **)parts[index]) &&
            !span_equal(file_extension(paths[i]), file_extension(paths[index])))
            return g_filename_display_basename(paths[index]);
    return g_strdup(own_name(parts[index]));
}

GStrv default_system_names(const char *const *paths, gsize count)
{
    GStrv names = g_new0(char *, count + 1);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(parts, path_parts(paths[i]));
    for (gsize i = 0; i < count; i++)
        names[i] = distinct_name(paths, (GStrv *)parts->pdata, count, i);
    return names;
}
