#include "query/typed_word.h"

#include "text/normalizer.h"

static gboolean tokens_have(const Token *tokens, guint32 count, WordId word)
{
    for (guint32 i = 0; i < count; i++)
        if (tokens[i].word == word)
            return TRUE;
    return FALSE;
}

static gboolean system_has(const System *system, WordId word)
{
    for (gsize i = 0; i < system->results.count; i++) {
        const Result *result = &system->results.items[i];
        if (tokens_have(result->alignment->ref, counts_ref_words(result->counts), word) ||
            tokens_have(result->alignment->hyp, counts_hyp_words(result->counts), word))
            return TRUE;
    }
    return FALSE;
}

static gboolean was_scored(const Dataset *dataset, WordId word)
{
    for (gsize i = 0; i < dataset->corpora.count; i++)
        for (gsize j = 0; j < dataset->corpora.items[i].systems.count; j++)
            if (system_has(&dataset->corpora.items[i].systems.items[j], word))
                return TRUE;
    return FALSE;
}

/* The one word that the corpus's profile makes of `typed`; or NO_WORD. */
static WordId normalize_word(const Dataset *dataset, const Corpus *corpus, const char *typed)
{
    TextOptions options = {.lang = *corpus->lang ? corpus->lang : NULL};
    for (Profile profile = 0; profile_names[profile]; profile++)
        if (g_strcmp0(profile_names[profile], attributes_get(corpus->settings, "normalize")) == 0)
            options.profile = profile;
    g_autoptr(TextRules) rules = text_rules_load(&options, NULL);
    if (!rules)
        return NO_WORD;
    g_autoptr(Vocabulary) own = vocabulary_new();
    g_autoptr(Normalizer) normalizer = normalizer_new(rules, own);
    Wording wording = {0};
    WordId word = NO_WORD;
    if (normalizer_append(normalizer, typed, strlen(typed), 0, &wording, NULL) &&
        wording.words.count == 1)
        word = vocabulary_find(dataset->words, vocabulary_text(own, wording.words.items[0]),
                               vocabulary_length(own, wording.words.items[0]));
    wording_clear(&wording);
    return word;
}

/* A form of a word that is the same however it is capitalised or its apostrophes are typed. */
static char *loose_form(const char *word)
{
    if (g_str_is_ascii(word))
        return g_ascii_strdown(word, -1);
    g_autofree char *folded = g_utf8_casefold(word, -1);
    g_autofree char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    GString *form = g_string_new(normal);
    g_string_replace(form, "’", "'", 0);
    return g_string_free(form, FALSE);
}

GArray *typed_word_find(const Dataset *dataset, const char *typed, gboolean scored)
{
    GArray *meant = g_array_new(FALSE, FALSE, sizeof(WordId));
    WordId word = vocabulary_find(dataset->words, typed, strlen(typed));
    if (word != NO_WORD && (!scored || was_scored(dataset, word)))
        return g_array_append_val(meant, word);

    for (gsize i = 0; scored && i < dataset->corpora.count; i++) {
        word = normalize_word(dataset, &dataset->corpora.items[i], typed);
        if (word != NO_WORD)
            g_array_append_val(meant, word);
    }
    g_autofree char *wanted = loose_form(typed);
    for (word = 0; word < vocabulary_count(dataset->words); word++) {
        g_autofree char *form = loose_form(vocabulary_text(dataset->words, word));
        if (g_str_equal(form, wanted))
            g_array_append_val(meant, word);
    }
    return meant;
}
