/* Tagger models. */
#include "fuzz/fuzz.h"
#include "lang/labeller.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const words[] = {"The", "l'eau", "uh", "in-", "and", "outputs",
                                        "7",   ",",     "朋", "友",  "go",  "go"};
    g_autoptr(Grammar) grammar =
        grammar_load_with("en", fuzz_model_file("tagger.model", data, size), NULL);
    if (!grammar)
        return 0;
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    g_autoptr(Labeller) labeller = labeller_new(grammar, vocabulary);
    Token tokens[G_N_ELEMENTS(words)] = {0};
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        tokens[i].word = vocabulary_intern(vocabulary, words[i], strlen(words[i]));
    labeller_label(labeller, tokens, G_N_ELEMENTS(words));
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        g_assert(tokens[i].pos > POS_NONE && tokens[i].pos < POS_COUNT);
    return 0;
}
