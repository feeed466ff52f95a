#include "lang/train/common_words.h"

#include "base/files/staged_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COMMON_WORDS = 600 };

typedef struct {
    double score;
    WordId word;
} Ranked;

static int compare_ranked(const void *a, const void *b)
{
    const Ranked *first = a;
    const Ranked *second = b;
    if (first->score != second->score)
        return first->score < second->score ? 1 : -1;
    return first->word < second->word ? -1 : 1;
}

/* Roots of frequencies favour words that all files have over one file's subject. */
static Ranked *rank(const Treebank *treebank, const GArray *file_ends, guint32 word_count)
{
    Ranked *ranking = g_new0(Ranked, word_count);
    gsize start = 0;
    for (guint file = 0; file < file_ends->len; file++) {
        gsize end = g_array_index(file_ends, gsize, file);
        g_autofree gsize *counts = g_new0(gsize, word_count);
        for (gsize i = start; i < end; i++) {
            Token token = treebank->tokens.items[i];
            counts[token.word] += token.pos != POS_PROPN && token.pos != POS_X;
        }
        for (WordId word = 0; word < word_count; word++)
            ranking[word] = (Ranked){
                ranking[word].score + sqrt((double)counts[word] / (double)(end - start)), word};
        start = end;
    }
    qsort(ranking, word_count, sizeof *ranking, compare_ranked);
    return ranking;
}

gboolean common_words_write(const Treebank *treebank, const GArray *file_ends,
                            const Vocabulary *vocabulary, const WordLists *lists, const char *path,
                            GError **error)
{
    g_autoptr(StagedFile) file = staged_file_open(path, error);
    if (!file)
        return FALSE;
    g_autoptr(Vocabulary) chosen = vocabulary_new();
    g_autofree Ranked *ranking = rank(treebank, file_ends, vocabulary_count(vocabulary));
    for (guint i = 0; i < vocabulary_count(vocabulary) && ranking[i].score > 0 &&
                      vocabulary_count(chosen) < COMMON_WORDS;
         i++) {
        const char *text = vocabulary_text(vocabulary, ranking[i].word);
        /* A consonant on its own is an initial or a label in any language. */
        if (g_unichar_isalpha(g_utf8_get_char(text)) && (text[1] || strchr("aeiouy", *text)))
            vocabulary_intern(chosen, text, vocabulary_length(vocabulary, ranking[i].word));
    }
    for (WordId word = 0; word < lists->listings.count; word++) {
        const char *text = vocabulary_text(lists->words, word);
        if (*text != '%' && (word_lists_hold(lists, word, LIST_HESITATION) ||
                             word_lists_hold(lists, word, LIST_BACKCHANNEL) ||
                             word_lists_hold(lists, word, LIST_INTERJECTION) ||
                             (word_lists_hold(lists, word, LIST_REDUCTION) && strchr(text, '\''))))
            vocabulary_intern(chosen, text, vocabulary_length(lists->words, word));
    }
    FILE *stream = staged_file_stream(file);
    fputs("# The words by which the language is recognised, from 'misheard train tagger'.\n",
          stream);
    for (WordId word = 0; word < vocabulary_count(chosen); word++)
        fprintf(stream, "%s\n", vocabulary_text(chosen, word));
    return staged_file_commit(file, error);
}
