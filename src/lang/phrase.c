#include "lang/phrase.h"

#include "lang/fold.h"
#include "lang/han_splitter.h"

#include <string.h>

/* ICU needs memory in proportion to a run, and no sentence is this long. */
enum { LONGEST_HAN_RUN = 4096 };

/* The start of a word up to any apostrophe, so that I and I'm are related. */
static guint32 stem_of(const char *text)
{
    guint32 stem = 0;
    for (guint i = 0; i < sizeof stem && text[i] && (i == 0 || text[i] != '\''); i++)
        stem = stem << 8 | (guchar)text[i];
    return stem;
}

static FormKind kind_of(const WordLists *lists, WordId listed, const char *text, gsize length)
{
    if (!length)
        return FORM_PUNCTUATION;
    if (word_lists_hold(lists, listed, LIST_HESITATION))
        return FORM_HESITATION;
    if (text[length - 1] == '-')
        return FORM_FRAGMENT;
    gboolean han = g_utf8_next_char(text) == text + length &&
                   g_unichar_get_script(g_utf8_get_char(text)) == G_UNICODE_SCRIPT_HAN;
    return han ? FORM_HAN : FORM_WORD;
}

static Phenomenon listed_phenomenon(const WordLists *lists, WordId listed)
{
    return word_lists_hold(lists, listed, LIST_BACKCHANNEL)    ? PHENOMENON_BACKCHANNEL
           : word_lists_hold(lists, listed, LIST_INTERJECTION) ? PHENOMENON_INTERJECTION
           : word_lists_hold(lists, listed, LIST_REDUCTION)    ? PHENOMENON_REDUCTION
                                                               : PHENOMENON_NONE;
}

static FoldedForm describe(const WordLists *lists, const char *text, gsize length)
{
    WordId listed = vocabulary_find(lists->words, text, length);
    FormKind kind = kind_of(lists, listed, text, length);
    if (kind == FORM_PUNCTUATION)
        return (FoldedForm){NO_WORD, kind, POS_PUNCT, PHENOMENON_NONE, 0};
    if (kind == FORM_HESITATION)
        return (FoldedForm){listed, kind, POS_INTJ, PHENOMENON_HESITATION, 0};
    if (kind == FORM_FRAGMENT)
        return (FoldedForm){listed, kind, POS_X, PHENOMENON_FRAGMENT, 0};

    FoldedForm form = {listed, kind, POS_NONE, listed_phenomenon(lists, listed), stem_of(text)};
    if (form.phenomenon && form.phenomenon != PHENOMENON_REDUCTION)
        form.pos = POS_INTJ;
    else if (listed != NO_WORD && lists->listings.items[listed].pos)
        form.pos = lists->listings.items[listed].pos;
    else if (!form.phenomenon && word_lists_is_number(lists, text))
        form.pos = POS_NUM;
    return form;
}

/* The form whose text is in `scratch`. */
static WordId intern_form(TaggerPhrase *phrase)
{
    const GString *text = phrase->scratch;
    WordId form = vocabulary_intern(phrase->texts, text->str, text->len);
    if (form == phrase->forms.count)
        array_push(&phrase->forms, describe(phrase->lists, text->str, text->len));
    return form;
}

TaggerPhrase *phrase_new(const WordLists *lists, const Vocabulary *vocabulary)
{
    TaggerPhrase *phrase = g_new0(TaggerPhrase, 1);
    phrase->lists = lists;
    phrase->vocabulary = vocabulary;
    phrase->texts = vocabulary_new();
    phrase->scratch = g_string_new(NULL);
    /* Punctuation is never among the words, so its empty form can serve as BOUNDARY_FORM. */
    intern_form(phrase);
    return phrase;
}

void phrase_free(TaggerPhrase *phrase)
{
    vocabulary_free(phrase->texts);
    g_string_free(phrase->scratch, TRUE);
    g_clear_pointer(&phrase->splitter, han_splitter_free);
    array_free(&phrase->asides);
    array_free(&phrase->forms);
    array_free(&phrase->form_of_word);
    array_free(&phrase->padded);
    g_free(phrase);
}

G_GNUC_NO_INLINE static WordId learn_word(TaggerPhrase *phrase, WordId word)
{
    while (phrase->form_of_word.count <= word)
        array_push(&phrase->form_of_word, NO_WORD);
    word_fold(vocabulary_text(phrase->vocabulary, word), phrase->scratch);
    return phrase->form_of_word.items[word] = intern_form(phrase);
}

static inline WordId form_of(TaggerPhrase *phrase, WordId word)
{
    gboolean known =
        word < phrase->form_of_word.count && phrase->form_of_word.items[word] != NO_WORD;
    return G_LIKELY(known) ? phrase->form_of_word.items[word] : learn_word(phrase, word);
}

/* The slot after the last word carries the pause that comes before the next one. */
static inline void add_word(TaggerPhrase *phrase, WordId form_id, const Token *tokens, gsize first,
                            gsize length)
{
    const FoldedForm *form = &phrase->forms.items[form_id];
    PhraseWord *next = &phrase->words[phrase->count];
    PhraseWord word = {form_id,           first, length,       form->pos, form->phenomenon,
                       next->after_pause, TRUE,  CATEGORY_NONE};
    for (gsize i = first; i < first + length; i++)
        word.given &= tokens[i].pos != POS_NONE;
    if (word.given) {
        word.pos = tokens[first].pos;
        word.phenomenon = token_phenomenon(tokens[first]);
    }
    if (G_LIKELY(form->kind <= FORM_HAN)) {
        next[0] = word;
        next[1] = (PhraseWord){0};
        phrase->count++;
    } else {
        array_push(&phrase->asides, word);
        next->after_pause |= form->kind != FORM_PUNCTUATION;
    }
}

/* Adds a word of ICU's dictionary, which also has some phrases: those lose their first character.
 */
static void add_han_word(TaggerPhrase *phrase, const Token *tokens, gsize start, gsize end)
{
    for (;; start++) {
        g_string_truncate(phrase->scratch, 0);
        for (gsize i = start; i < end; i++)
            g_string_append(phrase->scratch,
                            vocabulary_text(phrase->texts, form_of(phrase, tokens[i].word)));
        WordId form = intern_form(phrase);
        if (start + 1 == end ||
            !word_lists_hold(phrase->lists, phrase->forms.items[form].listed, LIST_SPLIT)) {
            add_word(phrase, form, tokens, start, end - start);
            return;
        }
        add_word(phrase, form_of(phrase, tokens[start].word), tokens, start, 1);
    }
}

/* Adds the words of the run of Han characters that begins at `start`, and gives its end. */
static gsize add_han_words(TaggerPhrase *phrase, const Token *tokens, gsize start, gsize count)
{
    if (!phrase->splitter)
        phrase->splitter = han_splitter_new();
    gsize end = start;
    for (; end < MIN(count, start + LONGEST_HAN_RUN); end++) {
        WordId form = form_of(phrase, tokens[end].word);
        if (phrase->forms.items[form].kind != FORM_HAN)
            break;
        han_splitter_add(phrase->splitter, g_utf8_get_char(vocabulary_text(phrase->texts, form)));
    }
    while (start < end) {
        gsize word_end = start + han_splitter_next(phrase->splitter);
        add_han_word(phrase, tokens, start, word_end);
        start = word_end;
    }
    return end;
}

void phrase_read(TaggerPhrase *phrase, const Token *tokens, gsize count)
{
    array_reserve(&phrase->padded, count + 2 * PHRASE_MARGIN);
    memset(phrase->padded.items, 0, (PHRASE_MARGIN + 1) * sizeof(PhraseWord));
    phrase->words = phrase->padded.items + PHRASE_MARGIN;
    phrase->count = phrase->asides.count = 0;
    for (gsize at = 0; at < count;) {
        WordId form = form_of(phrase, tokens[at].word);
        if (G_UNLIKELY(phrase->forms.items[form].kind == FORM_HAN))
            at = add_han_words(phrase, tokens, at, count);
        else
            add_word(phrase, form, tokens, at++, 1);
    }
    memset(phrase->words + phrase->count + 1, 0, (PHRASE_MARGIN - 1) * sizeof(PhraseWord));
}
