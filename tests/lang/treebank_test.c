#include "lang/train/treebank.h"
#include "support/support.h"

#include <string.h>

#define TOKEN(id, form, tag) id "\t" form "\t_\t" tag "\t_\t_\t_\t_\t_\t_\n"
#define JOINED(id, form, tag) id "\t" form "\t_\t" tag "\t_\t_\t_\t_\t_\tSpaceAfter=No\r\n"

/* `lines` ends in NULL. Gives word/TAG for each token and | after each sentence, or the error. */
static void expect_reading(const char *lang, const char *const *lines, const char *expected)
{
    g_autofree char *text = g_strjoinv("", (GStrv)lines);
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    g_auto(Treebank) treebank = {0};
    g_autoptr(GError) error = NULL;
    if (!treebank_read(&treebank, test_file("a.conllu", text), lang, vocabulary, &error)) {
        g_assert_nonnull(strstr(error->message, expected));
        return;
    }
    g_autoptr(GString) found = g_string_new(NULL);
    for (gsize sentence = 0; sentence < treebank.ends.count; sentence++) {
        gsize count = 0;
        const Token *tokens = treebank_sentence(&treebank, sentence, &count);
        for (gsize i = 0; i < count; i++)
            g_string_append_printf(found, "%s/%s ", vocabulary_text(vocabulary, tokens[i].word),
                                   pos_names[tokens[i].pos]);
        g_string_append_c(found, '|');
    }
    g_assert_cmpstr(found->str, ==, expected);
}

#define EXPECT(lang, expected, ...)                                                                \
    expect_reading(lang, (const char *const[]){__VA_ARGS__, NULL}, expected)

static void test_words(void)
{
    EXPECT("en", "don't/AUX go/VERB |it's/PRON x/NOUN ray/NOUN what/ |", "# text = Don't go!\n",
           TOKEN("1-2", "Don't", "_"), TOKEN("1", "Do", "AUX"), TOKEN("2", "n't", "PART"),
           JOINED("3", "go", "VERB"), TOKEN("3.1", "away", "ADV"), TOKEN("4", "!", "PUNCT"), "\n",
           TOKEN("1", "...", "PUNCT"), "\n", TOKEN("1", "It", "PRON"), TOKEN("2", "'s", "AUX"),
           TOKEN("3", "X-ray", "NOUN"), TOKEN("4", "what", "_"));
    EXPECT("nl", "in/ADP 's/DET |", TOKEN("1", "in", "ADP"), TOKEN("2", "'s", "DET"));
    EXPECT("fr", "l'eau/DET |", JOINED("1", "L'", "DET"), TOKEN("2", "eau", "NOUN"));
    EXPECT(NULL, "朋/NOUN 友/NOUN 来/VERB |", JOINED("1", "朋友", "NOUN"),
           TOKEN("2", "来", "VERB"));
    g_assert_true(treebank_has_name("a.conllu.gz") && !treebank_has_name("conllu.txt"));
}

static void test_bad_lines(void)
{
    EXPECT("en", "a.conllu:2: a CoNLL-U line needs ten", TOKEN("1", "a", "DET"), "2 cat NOUN\n");
    EXPECT("en", "a.conllu:1: “NN” is not", TOKEN("1", "cat", "NN"));
    EXPECT("en", "a.conllu:1: a CoNLL-U line must start", TOKEN("one", "cat", "NOUN"));
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/treebank/words", test_words);
    g_test_add_func("/treebank/bad-lines", test_bad_lines);
    return g_test_run();
}
