#include "read/pairing/speaker_files.h"

#include "base/vocabulary.h"
#include "read/file_names.h"
#include "read/partners.h"

enum { MOST_ENDINGS = 200 };

static gboolean any_name_pairs(const Transcript *reference, const Transcript *hypothesis)
{
    g_autofree guint32 *partners = partners_find(reference, hypothesis);
    for (gsize i = 0; i < reference->recordings.count; i++)
        if (partners[i] != NO_PARTNER)
            return TRUE;
    return FALSE;
}

static gboolean is_folder_of_timed_files(const Transcript *reference)
{
    gboolean timed = reference->is_folder && reference->recording_source == NAMED_BY_FILE;
    for (gsize i = 0; timed && i < reference->recordings.count; i++) {
        const Recording *recording = &reference->recordings.items[i];
        timed = recording->timed || !reference->segments.items[recording->first].length;
    }
    return timed;
}

/* Parts and versions of a recording are not to be laid over each other. */
static gboolean names_a_part(const char *ending)
{
    Span word = {ending, strcspn(ending, "0123456789_-. ")};
    return !word.length || span_among(word, "part pt chunk seg segment utt clip take v version old "
                                            "new final draft copy annotator transcriber");
}

/* What follows the longest of `names` that begins `stem`; or NULL. Adds that name to `found`. */
static const char *ending_after(const char *stem, const Vocabulary *names, Vocabulary *found)
{
    for (gsize length = strlen(stem); length-- > 1;) {
        if (!is_name_separator(stem[length]))
            continue;
        g_autofree char *key = name_key(stem, (gssize)length);
        if (vocabulary_find(names, key, strlen(key)) != NO_WORD) {
            vocabulary_intern(found, key, strlen(key));
            return stem + length + 1;
        }
    }
    return NULL;
}

char *speaker_files_pattern(const Transcript *reference, const Transcript *hypothesis)
{
    if (!is_folder_of_timed_files(reference) || any_name_pairs(reference, hypothesis))
        return NULL;
    g_autoptr(Vocabulary) names = vocabulary_new();
    g_autoptr(Vocabulary) found = vocabulary_new();
    g_autoptr(GHashTable) endings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) choices = g_string_new(NULL);

    for (gsize i = 0; i < hypothesis->recordings.count; i++) {
        g_autofree char *key = name_key(hypothesis->recordings.items[i].name, -1);
        vocabulary_intern(names, key, strlen(key));
    }
    for (gsize i = 0; i < reference->files.count; i++) {
        const char *ending = ending_after(reference->files.items[i].stem, names, found);
        if (!ending || !g_hash_table_add(endings, (gpointer)ending))
            continue;
        if (names_a_part(ending) || g_hash_table_size(endings) > MOST_ENDINGS)
            return NULL;
        g_autofree char *escaped = g_regex_escape_string(ending, -1);
        g_string_append_printf(choices, "%s%s", choices->len ? "|" : "", escaped);
    }
    return vocabulary_count(found) * 2 > vocabulary_count(names)
               ? g_strdup_printf("(.*?)[-_. ](%s)$", choices->str)
               : NULL;
}
