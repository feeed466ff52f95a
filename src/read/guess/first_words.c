#include "read/guess/first_words.h"

#include "read/formats.h"

typedef struct {
    Vocabulary *words;
    ARRAY_OF(Span) rests; /* of each word's line */
} FirstWords;

static void first_words_clear(FirstWords *list)
{
    vocabulary_free(list->words);
    array_free(&list->rests);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FirstWords, first_words_clear)

/* Stops and fails at the first word that comes twice, which in sentences is soon. */
static gboolean list_first_words(Span text, gsize most, FirstWords *list)
{
    Lines lines = {text, 0};
    for (Span line; list->rests.count < most && lines_next_filled(&lines, &line);) {
        Span word = span_take_first(&line);
        if (vocabulary_intern(list->words, word.text, word.length) != list->rests.count)
            return FALSE;
        array_push(&list->rests, line);
    }
    return TRUE;
}

gboolean first_words_differ(Span text)
{
    g_auto(FirstWords) list = {.words = vocabulary_new()};
    return list_first_words(text, SAMPLE_LINES, &list);
}

gboolean first_words_are_ids_of(Span text, const Transcript *other)
{
    g_autoptr(Vocabulary) first_words = vocabulary_new();
    Lines lines = {text, 0};
    gsize seen = 0, shared = 0;
    for (Span line; seen < SAMPLE_LINES && lines_next_filled(&lines, &line); seen++) {
        Span word = span_take_first(&line);
        vocabulary_intern(first_words, word.text, word.length);
    }
    for (gsize i = 0; other->has_ids && i < other->segments.count; i++) {
        const char *id = other->segments.items[i].id;
        shared += vocabulary_find(first_words, id, strlen(id)) != NO_WORD;
    }
    return shared * 2 > seen;
}

/* How many of the opening words of `ours` are among those of `theirs`. */
static gsize likeness(Span ours, Span theirs)
{
    enum { OPENING_WORDS = 8 };
    gsize shared = 0;
    for (int i = 0; i < OPENING_WORDS && ours.length; i++) {
        Span word = span_take_word(&ours), rest = theirs;
        gboolean found = FALSE;
        for (int k = 0; k < OPENING_WORDS && !found; k++) {
            Span other = span_take_word(&rest);
            found = other.length == word.length &&
                    g_ascii_strncasecmp(other.text, word.text, word.length) == 0;
        }
        shared += found;
    }
    return shared;
}

gboolean first_words_are_shuffled(Span ours, Span theirs)
{
    g_auto(FirstWords) left = {.words = vocabulary_new()};
    g_auto(FirstWords) right = {.words = vocabulary_new()};
    gsize shared = 0, by_id = 0, by_place = 0;
    gboolean shuffled = FALSE;
    WordId previous = 0;

    if (!list_first_words(ours, MOST_SEGMENTS, &left) ||
        !list_first_words(theirs, MOST_SEGMENTS, &right))
        return FALSE;
    for (WordId i = 0; i < left.rests.count; i++) {
        WordId same = vocabulary_find(right.words, vocabulary_text(left.words, i),
                                      vocabulary_length(left.words, i));
        if (i < right.rests.count)
            by_place += likeness(left.rests.items[i], right.rests.items[i]);
        if (same >= right.rests.count)
            continue;
        shared++;
        shuffled |= same < previous;
        previous = same;
        by_id += likeness(left.rests.items[i], right.rests.items[same]);
    }
    return shuffled && shared * 10 >= MIN(left.rests.count, right.rests.count) * 9 &&
           by_id > by_place * 2;
}
