/* The rules of a pack's cues.txt. */
#include "fuzz/fuzz.h"
#include "lang/cues.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const words[] = {"well", "%hes", "you", "know", "well"};
    g_autofree char *bytes = g_strndup(size ? (const char *)data : "", size);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(WordLists) lists = word_lists_load(NULL, NULL);
    Cues *cues = cues_parse(lines, lists, NULL);
    if (!cues)
        return 0;
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    g_autoptr(TaggerPhrase) phrase = phrase_new(lists, vocabulary);
    Token tokens[G_N_ELEMENTS(words)] = {0};
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        tokens[i].word = vocabulary_intern(vocabulary, words[i], strlen(words[i]));
    phrase_read(phrase, tokens, G_N_ELEMENTS(words));
    cues_apply(cues, phrase);
    cues_free(cues);
    return 0;
}
