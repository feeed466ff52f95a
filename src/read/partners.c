#include "read/partners.h"

#include "base/vocabulary.h"
#include "read/file_names.h"

enum { MOST_ENDINGS = 8 };

/* One way to name all recordings of a transcript. */
typedef struct {
    Vocabulary *keys;
    guint32 *recordings; /* by key; NO_PARTNER for a key that two have */
} Naming;

typedef ARRAY_OF(Naming) Namings;

char *name_key(const char *name, gssize length)
{
    if (g_str_is_ascii(name))
        return g_ascii_strdown(name, length);
    g_autofree char *folded = g_utf8_casefold(name, length);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

char *id_key(const char *id)
{
    Span stem = media_stem(id);
    while (stem.length > 1 && stem.text[0] == '0' && span_count_digits(stem) == stem.length)
        stem = span_after(stem, 1);
    return name_key(stem.text, (gssize)stem.length);
}

static void add_naming(Namings *namings, const char *const *names, gsize count, gsize ending,
                       gboolean exact)
{
    Naming naming = {vocabulary_new(), g_new(guint32, count)};
    for (gsize i = 0; i < count; i++) {
        gsize length = strlen(names[i]) - ending;
        g_autofree char *key = exact ? g_strdup(names[i]) : name_key(names[i], (gssize)length);
        guint32 known = vocabulary_count(naming.keys);
        WordId id = vocabulary_intern(naming.keys, key, strlen(key));
        naming.recordings[id] = id == known ? (guint32)i : NO_PARTNER;
    }
    array_push(namings, naming);
}

/* The names as they are, and less each part of the ending that they share. */
static void add_shortened(Namings *namings, const char *const *names, gsize count)
{
    Span ending = shared_ending(names, count);
    add_naming(namings, names, count, 0, FALSE);
    for (gsize length = 1, added = 0; length <= ending.length && added < MOST_ENDINGS; length++) {
        if (is_name_separator(ending.text[ending.length - length])) {
            add_naming(namings, names, count, length, FALSE);
            added++;
        }
    }
}

static Namings list_namings(const Transcript *transcript, gboolean exact)
{
    gsize count = transcript->recordings.count;
    g_autofree const char **names = g_new(const char *, count);
    g_autofree const char **files = g_new(const char *, count);
    gboolean all_in_files = TRUE;
    Namings namings = {0};

    for (gsize i = 0; i < count; i++) {
        const char *name = transcript->recordings.items[i].name, *slash = strrchr(name, '/');
        names[i] = slash && !exact ? slash + 1 : name;
        files[i] = transcript->recordings.items[i].file;
        all_in_files &= files[i] != NULL;
    }
    if (!exact && transcript->recording_source == NAMED_BY_FILE)
        add_shortened(&namings, names, count);
    else
        add_naming(&namings, names, count, 0, exact);
    if (!exact && all_in_files)
        add_shortened(&namings, files, count);
    return namings;
}

static void free_namings(Namings *namings)
{
    for (gsize i = 0; i < namings->count; i++) {
        vocabulary_free(namings->items[i].keys);
        g_free(namings->items[i].recordings);
    }
    array_free(namings);
}

/* Fills `partners`, unless it is NULL, and counts them. */
static gsize match(const Naming *reference, const Naming *hypothesis, guint32 *partners)
{
    gsize count = 0;
    for (WordId key = 0; key < vocabulary_count(reference->keys); key++) {
        WordId same = vocabulary_find(hypothesis->keys, vocabulary_text(reference->keys, key),
                                      vocabulary_length(reference->keys, key));
        if (same == NO_WORD || reference->recordings[key] == NO_PARTNER ||
            hypothesis->recordings[same] == NO_PARTNER)
            continue;
        count++;
        if (partners)
            partners[reference->recordings[key]] = hypothesis->recordings[same];
    }
    return count;
}

/* Replaces the `best` partners so far if some namings give more, and returns the new number. */
static gsize improve(const Transcript *reference, const Transcript *hypothesis, gboolean exact,
                     guint32 *partners, gsize best)
{
    Namings ours = list_namings(reference, exact), theirs = list_namings(hypothesis, exact);
    for (gsize i = 0; i < ours.count; i++) {
        for (gsize k = 0; k < theirs.count; k++) {
            if (match(&ours.items[i], &theirs.items[k], NULL) <= best)
                continue;
            memset(partners, 0xFF, reference->recordings.count * sizeof *partners);
            best = match(&ours.items[i], &theirs.items[k], partners);
        }
    }
    free_namings(&ours);
    free_namings(&theirs);
    return best;
}

guint32 *partners_find(const Transcript *reference, const Transcript *hypothesis)
{
    gsize count = reference->recordings.count;
    guint32 *partners = g_new(guint32, count);
    memset(partners, 0xFF, count * sizeof *partners);
    if (count == 1 && hypothesis->recordings.count == 1 && !reference->is_folder &&
        !hypothesis->is_folder) {
        partners[0] = 0;
        return partners;
    }
    gsize found = improve(reference, hypothesis, TRUE, partners, 0);
    if (found < MIN(count, hypothesis->recordings.count))
        improve(reference, hypothesis, FALSE, partners, found);
    return partners;
}
