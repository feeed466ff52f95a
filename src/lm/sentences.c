#include "lm/sentences.h"

#include <string.h>

Vocabulary *marked_vocabulary_new(void)
{
    static const char *const names[MARK_COUNT] = {"<unk>", "<s>", "</s>"};
    Vocabulary *vocabulary = vocabulary_new();
    for (guint mark = 0; mark < MARK_COUNT; mark++)
        vocabulary_intern(vocabulary, names[mark], strlen(names[mark]));
    return vocabulary;
}

Sentences *sentences_new(void)
{
    Sentences *sentences = g_new0(Sentences, 1);
    sentences->vocabulary = marked_vocabulary_new();
    return sentences;
}

void sentences_add(Sentences *sentences, const WordId *words, gsize count)
{
    if (count == 0)
        return;
    array_push(&sentences->words, MARK_START);
    for (gsize i = 0; i < count; i++)
        array_push(&sentences->words, words[i] < MARK_COUNT ? MARK_UNKNOWN : words[i]);
    array_push(&sentences->words, MARK_END);
}

gsize sentence_length(const WordId *start)
{
    gsize length = 1;
    while (start[length - 1] != MARK_END)
        length++;
    return length;
}

void sentences_free(Sentences *sentences)
{
    vocabulary_free(sentences->vocabulary);
    array_free(&sentences->words);
    g_free(sentences);
}
