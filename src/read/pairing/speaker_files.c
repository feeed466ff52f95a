#include "read/pairing/speaker_files.h"

#include "base/vocabulary.h"
#include "read/file_names.h"
#include "read/partners.h"

enum { MOST_ENDINGS = 200 };

/* Parts and versions of a recording are not to be laid over each other. */
static gboolean names_a_part(const char *ending)
{
    Span word = {ending, strcspn(ending, "0123456789_-. ")};
    return !word.length || span_among(word, "part pt chunk seg segment utt clip take v version old "
                                            "new final draft copy annotator transcriber");
}

/* What follows the longest of `names` that begins `stem`; or NULL. */
static const char *ending_after(const char *stem, const Vocabulary *names)
{
    for (gsize length = strlen(stem); length-- > 1;) {
        if (!is_name_separator(stem[length]))
            continue;
        g_autofree char *key = name_key(stem, (gssize)length);
        if (vocabulary_find(names, key, strlen(key)) != NO_WORD)
            return stem + length + 1;
    }
    return NULL;
}

static gboolean may_be_speaker(const Transcript *reference, const Recording *recording)
{
    return recording->file &&
           (recording->timed || !reference->segments.items[recording->first].length);
}

char *speaker_files_pattern(const Transcript *reference, const Transcript *hypothesis)
{
    const Recording *recordings = reference->recordings.items;
    if (!reference->is_folder || reference->recording_source != NAMED_BY_FILE ||
        !transcript_is_timed(reference))
        return NULL;
    g_autofree guint32 *partners = partners_find(reference, hypothesis);
    g_autoptr(Vocabulary) names = partners_list_keys(hypothesis);
    g_autoptr(GHashTable) endings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) choices = g_string_new(NULL);
    gsize paired = 0, speakers = 0, gained = 0;

    for (gsize i = 0; i < reference->recordings.count; i++) {
        const char *ending = may_be_speaker(reference, &recordings[i])
                                 ? ending_after(recordings[i].file, names)
                                 : NULL;
        if (!ending || names_a_part(ending)) {
            paired += partners[i] != NO_PARTNER;
            continue;
        }
        speakers++;
        gained += partners[i] == NO_PARTNER;
        if (!g_hash_table_add(endings, (gpointer)ending))
            continue;
        if (g_hash_table_size(endings) > MOST_ENDINGS)
            return NULL;
        g_autofree char *escaped = g_regex_escape_string(ending, -1);
        g_string_append_printf(choices, "%s%s", choices->len ? "|" : "", escaped);
    }
    return gained && speakers > paired ? g_strdup_printf("(.*?)[-_. ](%s)$", choices->str) : NULL;
}
