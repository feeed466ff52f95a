#include "lm/lexicon.h"

#include "lang/fold.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    gsize count;
} CountedWord;

Lexicon *lexicon_new(void)
{
    Lexicon *lexicon = g_new0(Lexicon, 1);
    lexicon->words = marked_vocabulary_new();
    return lexicon;
}

void lexicon_free(Lexicon *lexicon)
{
    vocabulary_free(lexicon->words);
    array_free(&lexicon->costs);
    g_free(lexicon);
}

static int more_frequent_first(const void *a, const void *b)
{
    const CountedWord *left = a;
    const CountedWord *right = b;
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return strcmp(left->text, right->text);
}

static float cost_of_count(gsize count, gsize total)
{
    return (float)log2((double)total / (double)MAX(count, 1));
}

Lexicon *lexicon_count(const Sentences *text, guint least)
{
    guint32 type_count = vocabulary_count(text->vocabulary);
    g_autofree CountedWord *types = g_new0(CountedWord, type_count);
    for (WordId word = 0; word < type_count; word++)
        types[word].text = vocabulary_text(text->vocabulary, word);
    for (gsize i = 0; i < text->words.count; i++)
        types[text->words.items[i]].count++;
    qsort(types + MARK_COUNT, type_count - MARK_COUNT, sizeof *types, more_frequent_first);

    Lexicon *lexicon = lexicon_new();
    gsize total = text->words.count - types[MARK_START].count - types[MARK_END].count;
    gsize unknown = types[MARK_UNKNOWN].count;
    for (guint32 i = 0; i < type_count; i++) {
        gboolean modelled = i < MARK_COUNT || types[i].count >= least;
        lexicon->modelled += modelled;
        unknown += modelled ? 0 : types[i].count;
        /* An unlisted word counts as seen once, so one that was need not be listed. */
        if (modelled || types[i].count > 1) {
            vocabulary_intern(lexicon->words, types[i].text, strlen(types[i].text));
            array_push(&lexicon->costs, cost_of_count(types[i].count, total));
        }
    }
    lexicon->costs.items[MARK_UNKNOWN] = cost_of_count(unknown, total);
    lexicon->unlisted_cost = cost_of_count(1, total);
    return lexicon;
}

/* Gives NO_WORD for a mark. */
static WordId find_exactly(const Lexicon *lexicon, const char *word)
{
    WordId found = vocabulary_find(lexicon->words, word, strlen(word));
    return found < MARK_COUNT ? NO_WORD : found;
}

static WordId find_folded(const Lexicon *lexicon, const char *word)
{
    g_autoptr(GString) folded = g_string_new(NULL);
    word_fold(word, folded);
    WordId found = find_exactly(lexicon, folded->str);
    if (found != NO_WORD)
        return found;
    g_autofree char *capitals = g_utf8_strup(folded->str, (gssize)folded->len);
    return find_exactly(lexicon, capitals);
}

Lexeme lexicon_find(const Lexicon *lexicon, const char *word)
{
    WordId found = find_exactly(lexicon, word);
    if (found == NO_WORD)
        found = find_folded(lexicon, word);

    float cost = found == NO_WORD ? lexicon->unlisted_cost : lexicon->costs.items[found];
    if (found < lexicon->modelled)
        return (Lexeme){found, cost, 0};
    return (Lexeme){MARK_UNKNOWN, cost, MAX(0, cost - lexicon->costs.items[MARK_UNKNOWN])};
}

WordIds lexicon_encode(const Lexicon *lexicon, const Sentences *text)
{
    guint32 type_count = vocabulary_count(text->vocabulary);
    g_autofree WordId *symbols = g_new(WordId, type_count);
    for (WordId word = 0; word < type_count; word++)
        symbols[word] = word < MARK_COUNT
                            ? word
                            : lexicon_find(lexicon, vocabulary_text(text->vocabulary, word)).symbol;

    WordIds encoded = {0};
    for (gsize i = 0; i < text->words.count; i++)
        array_push(&encoded, symbols[text->words.items[i]]);
    return encoded;
}
