#include "lang/train/treebank.h"

#include "base/pack.h"
#include "lang/tags.h"
#include "read/source.h"
#include "text/normalizer.h"

#include <string.h>

enum { FIELD_ID, FIELD_FORM, FIELD_TAG = 3, FIELD_MISC = 9, FIELD_COUNT };

/* A token of the file, as it stands in the sentence's text. */
typedef struct {
    gsize end;
    Pos pos;
} TreebankToken;

typedef struct {
    Treebank *treebank;
    Normalizer *normalizer;
    GStrv clitics;
    GString *text;
    ARRAY_OF(TreebankToken) stretches;
    Wording wording;
    gboolean joins_next;
    gboolean has_split;
    guint64 last_part; /* the id at which the latest multiword token ends */
    gboolean awaits_tag;
} TreebankReader;

gboolean treebank_has_name(const char *path)
{
    return g_str_has_suffix(path, ".conllu") || g_str_has_suffix(path, ".conllu.gz");
}

static gboolean is_elided(const char *form)
{
    return g_str_has_suffix(form, "'") || g_str_has_suffix(form, "’");
}

static void add_stretch(TreebankReader *reader, char *const *fields, Pos pos)
{
    const char *form = fields[FIELD_FORM];
    if (!reader->joins_next && !g_strv_contains((const char *const *)reader->clitics, form))
        g_string_append_c(reader->text, ' ');
    g_string_append(reader->text, pos == POS_PUNCT ? " " : form);
    array_push(&reader->stretches, (TreebankToken){reader->text->len, pos});
    reader->joins_next = strstr(fields[FIELD_MISC], "SpaceAfter=No") != NULL;
    if (reader->treebank->splits_elisions && reader->joins_next && pos != POS_PUNCT &&
        is_elided(form)) {
        reader->joins_next = FALSE;
        reader->has_split = TRUE;
    }
}

static gboolean read_token(TreebankReader *reader, char *line, GError **error)
{
    char *fields[FIELD_COUNT];
    for (guint i = 0; i < FIELD_COUNT; i++)
        if (!(fields[i] = strsep(&line, "\t")))
            return fail(error, _("a CoNLL-U line needs ten fields with tabs between them"));
    char *rest = NULL;
    guint64 id = g_ascii_strtoull(fields[FIELD_ID], &rest, 10);
    if (rest == fields[FIELD_ID])
        return fail(error, _("a CoNLL-U line must start with the word's number"));
    if (*rest == '.')
        return TRUE; /* an empty node, which nobody said */
    if (*rest == '-') {
        add_stretch(reader, fields, POS_NONE);
        reader->last_part = g_ascii_strtoull(rest + 1, NULL, 10);
        reader->awaits_tag = TRUE;
        return TRUE;
    }
    Pos pos = label_from_name(pos_names, fields[FIELD_TAG]);
    if (pos == POS_NONE && strcmp(fields[FIELD_TAG], "_") != 0)
        return fail(error, _("“%s” is not a Universal POS tag; the fourth field needs one"),
                    fields[FIELD_TAG]);
    if (!reader->last_part || id > reader->last_part)
        add_stretch(reader, fields, pos);
    else if (reader->awaits_tag)
        reader->stretches.items[reader->stretches.count - 1].pos = pos;
    reader->awaits_tag = FALSE;
    return TRUE;
}

static gboolean end_sentence(TreebankReader *reader, GError **error)
{
    Wording *wording = &reader->wording;
    wording_reset(wording);
    if (reader->treebank->splits_elisions && !reader->has_split)
        g_string_truncate(reader->text, 0);
    reader->has_split = FALSE;
    if (!normalizer_append(reader->normalizer, reader->text->str, reader->text->len, FALSE, wording,
                           error))
        return FALSE;
    for (gsize i = 0, stretch = 0; i < wording->words.count; i++) {
        while (stretch + 1 < reader->stretches.count &&
               reader->stretches.items[stretch].end <= wording->origins.items[i].offset)
            stretch++;
        array_push(&reader->treebank->tokens, (Token){.word = wording->words.items[i],
                                                      .pos = reader->stretches.items[stretch].pos});
    }
    if (wording->words.count)
        array_push(&reader->treebank->ends, reader->treebank->tokens.count);
    g_string_truncate(reader->text, 0);
    reader->stretches.count = 0;
    reader->last_part = 0;
    reader->awaits_tag = FALSE;
    return TRUE;
}

static gboolean read_lines(TreebankReader *reader, char *text, const char *path, GError **error)
{
    g_autoptr(GError) problem = NULL;
    guint number = 0;
    for (char *line; !problem && (line = strsep(&text, "\n"));) {
        number++;
        if (*g_strchomp(line) == '\0')
            end_sentence(reader, &problem);
        else if (*line != '#')
            read_token(reader, line, &problem);
    }
    return (!problem && end_sentence(reader, &problem)) ||
           fail_at(error, path, number, "%s", problem->message);
}

gboolean treebank_read(Treebank *treebank, const char *path, const char *lang,
                       Vocabulary *vocabulary, GError **error)
{
    gsize length = 0;
    g_autofree char *text = source_load(path, NULL, &length, error);
    if (!text)
        return FALSE;
    g_auto(GStrv) clitics = pack_read_list(lang, "clitics.txt", error);
    g_autoptr(TextRules) rules =
        clitics ? text_rules_load(&(TextOptions){.profile = PROFILE_BASIC, .lang = lang}, error)
                : NULL;
    if (!rules)
        return FALSE;
    g_autoptr(Normalizer) normalizer = normalizer_new(rules, vocabulary);
    g_autoptr(GString) sentence = g_string_new(NULL);
    TreebankReader reader = {
        .treebank = treebank, .normalizer = normalizer, .clitics = clitics, .text = sentence};
    gboolean done = read_lines(&reader, text, path, error);
    array_free(&reader.stretches);
    wording_clear(&reader.wording);
    return done;
}

void treebank_clear(Treebank *treebank)
{
    array_free(&treebank->tokens);
    array_free(&treebank->ends);
}
