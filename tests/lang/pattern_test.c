/* The matcher finds exactly the phrases that a plain search does. */
#include "lang/pattern.h"
#include "support/support.h"

enum { PHRASES = 400, LONGEST = 4, WORDS = 5, TEXT = 300 };

static PatternWord read_word(const void *anchor, int offset)
{
    return (PatternWord){((const WordId *)anchor)[offset], CLASS_WORD};
}

static void test_phrases(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(PatternSet) set = {0};
    WordId phrases[PHRASES][LONGEST];
    guint lengths[PHRASES];
    for (guint i = 0; i < PHRASES; i++) {
        lengths[i] = g_rand_int_range(random, 1, LONGEST + 1);
        for (guint j = 0; j < lengths[i]; j++)
            phrases[i][j] = g_rand_int_range(random, 0, WORDS);
        pattern_set_add_phrase(&set, phrases[i], lengths[i], i);
    }
    WordId text[TEXT + LONGEST];
    for (guint i = 0; i < G_N_ELEMENTS(text); i++)
        text[i] = i < TEXT ? (WordId)g_rand_int_range(random, 0, WORDS + 1) : NO_WORD;

    for (const WordId *at = text; at < text + TEXT; at++) {
        int found[PHRASES] = {0};
        PatternSearch search = pattern_search_start(&set, *at);
        for (const Pattern *pattern;
             (pattern = pattern_search_next(&set, &search, read_word, at));) {
            found[pattern->number]++;
            g_assert_cmpint(pattern->last_target + 1, ==, lengths[pattern->number]);
        }
        for (guint i = 0; i < PHRASES; i++)
            g_assert_cmpint(found[i], ==, memcmp(at, phrases[i], lengths[i] * sizeof *at) == 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pattern/phrases", test_phrases);
    return g_test_run();
}
