#include "corpus/rules_version.h"

#include "base/pack.h"

#include <stdlib.h>

#define FILE_PREFIX "lang/"

/* "none" for a file that is gone, and NULL for one that cannot be read. */
static char *checksum_of(const char *file, GError **error)
{
    g_autofree char *path = pack_find_file(ALL_LANGUAGES, file);
    g_autoptr(GMappedFile) mapped = path ? g_mapped_file_new(path, FALSE, error) : NULL;
    if (!mapped)
        return path ? NULL : g_strdup("none");
    Blob content = {(const guint8 *)g_mapped_file_get_contents(mapped),
                    g_mapped_file_get_length(mapped)};
    return g_strdup_printf("%08x", (guint32)bytes_hash(content, 0));
}

gboolean rules_describe(GHashTable *files, GStrvBuilder *settings, GError **error)
{
    g_autofree char *version = g_strdup_printf("%d", RULES_VERSION);
    g_autoptr(GList) names =
        g_list_sort(files ? g_hash_table_get_keys(files) : NULL, (GCompareFunc)g_strcmp0);

    g_strv_builder_add_many(settings, "rules", version, NULL);
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *key = g_strconcat(FILE_PREFIX, name->data, NULL);
        g_autofree char *checksum = checksum_of(name->data, error);
        if (!checksum)
            return FALSE;
        g_strv_builder_add_many(settings, key, checksum, NULL);
    }
    return TRUE;
}

int corpus_rules_version(const Corpus *corpus)
{
    const char *version = attributes_get(corpus->settings, "rules");
    return version ? (int)strtol(version, NULL, 10) : 1;
}

gboolean corpus_counts_wordless(const Corpus *corpus)
{
    return corpus_rules_version(corpus) == 1;
}

/* `checksums` remembers those of the files that were looked at. */
static gboolean is_outdated(const Corpus *corpus, GHashTable *checksums)
{
    if (corpus_rules_version(corpus) != RULES_VERSION)
        return corpus_rules_version(corpus) < RULES_VERSION;
    for (Attributes setting = corpus->settings; *setting; setting += 2) {
        /* Models are too large to read at every start. Adding a system still compares them. */
        if (!g_str_has_prefix(setting[0], FILE_PREFIX) || g_str_has_suffix(setting[0], ".model"))
            continue;
        if (!g_hash_table_contains(checksums, setting[0]))
            g_hash_table_insert(checksums, (char *)setting[0],
                                checksum_of(setting[0] + strlen(FILE_PREFIX), NULL));
        if (g_strcmp0(g_hash_table_lookup(checksums, setting[0]), setting[1]) != 0)
            return TRUE;
    }
    return FALSE;
}

char *dataset_rules_notice(const Dataset *dataset)
{
    g_autoptr(GHashTable) checksums = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (gsize i = 0; i < dataset->corpora.count; i++)
        if (is_outdated(&dataset->corpora.items[i], checksums))
            return g_strdup_printf(
                _("“%s” was scored by older rules; “misheard rescore” applies today's"),
                dataset->corpora.items[i].name);
    return NULL;
}
