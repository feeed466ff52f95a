#include "lang/labeller.h"

#include "base/pack.h"
#include "lang/cues.h"
#include "lang/tagger.h"

static const char model_name[] = "tagger.model";

enum { LONGEST_REPEAT = 3, SHORTEST_SURE_STEM = 5, SHORTEST_COMPOUND = 4 };

struct Grammar {
    WordLists *lists;
    Cues *cues;
    TaggerModel *model;
    char version[9];
};

struct Labeller {
    const Grammar *grammar;
    TaggerPhrase *phrase;
    Tagger *tagger;
};

gboolean grammar_exists(const char *lang)
{
    g_autofree char *path = pack_find_file(lang, model_name);
    return path != NULL;
}

Grammar *grammar_load(const char *lang, GError **error)
{
    g_autofree char *path = pack_find_file(lang, model_name);
    if (path)
        return grammar_load_with(lang, path, error);
    fail(error, _("the language “%s” has no tagger; make one with 'misheard train tagger'"),
         lang ? lang : "");
    return NULL;
}

Grammar *grammar_load_with(const char *lang, const char *model_path, GError **error)
{
    g_autoptr(Grammar) grammar = g_new0(Grammar, 1);
    grammar->lists = word_lists_load(lang, error);
    grammar->cues = grammar->lists ? cues_load(lang, grammar->lists, error) : NULL;
    grammar->model = grammar->cues ? tagger_model_load(model_path, error) : NULL;
    if (!grammar->model)
        return NULL;
    guint64 sum = hash_join(grammar->lists->checksum, model_file_checksum(grammar->model->file));
    g_snprintf(grammar->version, sizeof grammar->version, "%08x", (guint32)sum);
    return g_steal_pointer(&grammar);
}

const char *grammar_version(const Grammar *grammar)
{
    return grammar->version;
}

void grammar_free(Grammar *grammar)
{
    g_clear_pointer(&grammar->lists, word_lists_free);
    g_clear_pointer(&grammar->cues, cues_free);
    g_clear_pointer(&grammar->model, tagger_model_free);
    g_free(grammar);
}

Labeller *labeller_new(const Grammar *grammar, const Vocabulary *vocabulary)
{
    Labeller *labeller = g_new(Labeller, 1);
    labeller->grammar = grammar;
    labeller->phrase = phrase_new(grammar->lists, vocabulary);
    labeller->tagger = tagger_new(grammar->model, labeller->phrase);
    return labeller;
}

void labeller_free(Labeller *labeller)
{
    tagger_free(labeller->tagger);
    phrase_free(labeller->phrase);
    g_free(labeller);
}

/* Numbers are often doubled on purpose, as in twenty twenty, and so are the listed words. */
static gboolean is_repeat(const TaggerPhrase *phrase, const PhraseWord *words, gsize length)
{
    gboolean all_numbers = TRUE;
    for (gsize i = 0; i < length; i++) {
        if (words[i].form != words[length + i].form)
            return FALSE;
        all_numbers &= words[i].pos == POS_NUM || words[length + i].pos == POS_NUM;
    }
    return !all_numbers &&
           (length > 1 || words[1].after_pause || !phrase_word_is_in(phrase, words, LIST_DOUBLED));
}

/* The first copy is the repetition, unless only the second is ours to label: then that one is a
 * system's addition. Another phenomenon says more, and stays. */
static void mark_repeats(TaggerPhrase *phrase)
{
    for (PhraseWord *words = phrase->words; words < phrase->words + phrase->count; words++) {
        for (gsize length = 1; length <= LONGEST_REPEAT; length++) {
            if (G_LIKELY(words->form != words[length].form) || !is_repeat(phrase, words, length))
                continue;
            for (PhraseWord *word = words; word < words + length; word++) {
                PhraseWord *copy = word->given && !word->phenomenon ? word + length : word;
                if (!copy->given && !copy->phenomenon && copy->pos != POS_INTJ)
                    copy->phenomenon = PHENOMENON_REPETITION;
            }
            break;
        }
    }
}

static Category category_of(const Labeller *labeller, const PhraseWord *word)
{
    if (word_is_conversational(word))
        return CATEGORY_CONVERSATIONAL;
    Pos host = tagger_shape(labeller->tagger, word->form)->host;
    if ((word->pos == POS_ADV || host) &&
        phrase_word_is_in(labeller->phrase, word, LIST_FUNCTION_ADVERB))
        return CATEGORY_FUNCTION;
    /* An elided word, as in l'homme, has its first part's tag but the second's content. */
    gboolean elided = host && (pos_is_closed(word->pos) || word->pos == POS_ADV);
    return pos_is_closed(elided ? host : word->pos) ? CATEGORY_FUNCTION : CATEGORY_CONTENT;
}

static void label_tokens(const Labeller *labeller, const PhraseWord *word, Token *tokens)
{
    Category category = category_of(labeller, word);
    Phenomenon phenomenon =
        word->pos == POS_INTJ && !word->phenomenon ? PHENOMENON_INTERJECTION : word->phenomenon;
    for (Token *token = tokens + word->first; token < tokens + word->first + word->length; token++)
        if (token->pos == POS_NONE)
            token_set_labels(token, word->pos, category, phenomenon);
}

/* Whether a word that ends in a hyphen shares its end with the word after `joiner`, as in
 * "in- en uitgang", and so is no fragment. */
static gboolean is_suspended(const Labeller *labeller, const PhraseWord *aside,
                             const PhraseWord *joiner)
{
    const TaggerPhrase *phrase = labeller->phrase;
    const PhraseWord *compound = joiner + 1;
    if (aside->phenomenon != PHENOMENON_FRAGMENT || joiner->first != aside->first + 1 ||
        !phrase_word_is_in(phrase, joiner, LIST_JOINER) || compound->after_pause ||
        vocabulary_length(phrase->texts, compound->form) < SHORTEST_COMPOUND ||
        category_of(labeller, compound) != CATEGORY_CONTENT)
        return FALSE;
    const char *stem = vocabulary_text(phrase->texts, aside->form);
    gsize length = strlen(stem) - 1;
    if (length < 2 || strncmp(stem, vocabulary_text(phrase->texts, compound->form), length) == 0)
        return FALSE;
    LexiconEntry entry =
        lexicon_find(&labeller->grammar->model->lexicon, hash_text(0, stem, length));
    return entry.shares
               ? !pos_is_closed(entry.likeliest) || lexicon_share(entry.shares, lane_of(POS_ADP))
               : length >= SHORTEST_SURE_STEM;
}

void labeller_label(Labeller *labeller, Token *tokens, gsize count)
{
    TaggerPhrase *phrase = labeller->phrase;
    phrase_read(phrase, tokens, count);
    tagger_tag(labeller->tagger);
    cues_apply(labeller->grammar->cues, phrase);
    mark_repeats(phrase);

    for (gsize i = 0; i < phrase->count; i++)
        if (!phrase->words[i].given)
            label_tokens(labeller, &phrase->words[i], tokens);
    const PhraseWord *next = phrase->words;
    for (gsize i = 0; i < phrase->asides.count; i++) {
        PhraseWord *aside = &phrase->asides.items[i];
        while (next->form != BOUNDARY_FORM && next->first < aside->first)
            next++;
        if (is_suspended(labeller, aside, next)) {
            aside->pos = next[1].pos;
            aside->phenomenon = PHENOMENON_NONE;
        }
        label_tokens(labeller, aside, tokens);
    }
}
