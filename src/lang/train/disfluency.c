#include "lang/train/disfluency.h"

/* Chances in a thousand: for a passage to get any, then for each kind before each of its words. */
enum { PASSAGES = 300, HESITATIONS = 25, INTERJECTIONS = 20, FRAGMENTS = 10, REPEATS = 25 };
enum { LONGEST_REPEAT = 2 };

struct Disfluency {
    GRand *random;
    WordId hesitation;
    WordId fragment;
    ARRAY_OF(WordId) interjections;
    ARRAY_OF(Token) tokens;
};

Disfluency *disfluency_new(const WordLists *lists, Vocabulary *vocabulary, GRand *random)
{
    Disfluency *disfluency = g_new0(Disfluency, 1);
    disfluency->random = random;
    /* The tagger sees only where these stand, so one of each will do. */
    disfluency->hesitation = vocabulary_intern(vocabulary, "%hes", 4);
    disfluency->fragment = vocabulary_intern(vocabulary, "a-", 2);
    for (WordId word = 0; word < lists->listings.count; word++)
        if (word_lists_hold(lists, word, LIST_BACKCHANNEL) ||
            word_lists_hold(lists, word, LIST_INTERJECTION))
            array_push(&disfluency->interjections,
                       vocabulary_intern(vocabulary, vocabulary_text(lists->words, word),
                                         vocabulary_length(lists->words, word)));
    return disfluency;
}

void disfluency_free(Disfluency *disfluency)
{
    array_free(&disfluency->interjections);
    array_free(&disfluency->tokens);
    g_free(disfluency);
}

static gsize draw(Disfluency *disfluency, gsize limit)
{
    return g_rand_int_range(disfluency->random, 0, (gint32)limit);
}

static gboolean happens(Disfluency *disfluency, guint chance)
{
    return draw(disfluency, 1000) < chance;
}

/* Adds what a speaker might say before the `left` words at `next`. */
static void stumble(Disfluency *disfluency, const Token *next, gsize left, gboolean at_start)
{
    if (happens(disfluency, at_start ? 10 * INTERJECTIONS : INTERJECTIONS)) {
        gsize choice = draw(disfluency, disfluency->interjections.count);
        array_push(&disfluency->tokens,
                   (Token){.word = disfluency->interjections.items[choice], .pos = POS_INTJ});
    }
    if (happens(disfluency, REPEATS)) {
        gsize length = 1 + draw(disfluency, MIN(left, LONGEST_REPEAT));
        for (gsize i = 0; i < length; i++)
            array_push(&disfluency->tokens, next[i]);
    }
    if (happens(disfluency, HESITATIONS))
        array_push(&disfluency->tokens, (Token){.word = disfluency->hesitation, .pos = POS_INTJ});
    if (happens(disfluency, FRAGMENTS))
        array_push(&disfluency->tokens, (Token){.word = disfluency->fragment, .pos = POS_X});
}

const Token *disfluency_insert(Disfluency *disfluency, const Token *tokens, gsize *count)
{
    if (!happens(disfluency, PASSAGES))
        return tokens;
    disfluency->tokens.count = 0;
    for (gsize i = 0; i < *count; i++) {
        stumble(disfluency, tokens + i, *count - i, i == 0);
        array_push(&disfluency->tokens, tokens[i]);
    }
    *count = disfluency->tokens.count;
    return disfluency->tokens.items;
}
