#include "repairs/word_match.h"

#include "align/edit.h"

/* Numbers the words from 0, since the aligner's memory grows with the largest id. */
static WordId *renumber(Vocabulary *numbers, const Token *tokens, guint32 count)
{
    WordId *words = g_new(WordId, count + 1);
    for (guint32 i = 0; i < count; i++)
        words[i] = vocabulary_intern(numbers, (const char *)&tokens[i].word, sizeof(WordId));
    return words;
}

GArray *match_words(const Token *first, guint32 first_count, const Token *second,
                    guint32 second_count)
{
    g_autoptr(Vocabulary) numbers = vocabulary_new();
    g_autofree WordId *a = renumber(numbers, first, first_count);
    g_autofree WordId *b = renumber(numbers, second, second_count);
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(WordMatch));
    EditAligner aligner = {.id_count = vocabulary_count(numbers)};
    Steps path = {0};
    gboolean aligned = edit_align(&aligner, (Sequence){a, first_count}, (Sequence){b, second_count},
                                  MOST_CORRECT, &path);
    for (gsize i = 0; aligned && i < path.count; i++) {
        Step step = path.items[i];
        if (step.ref == STEP_GAP || step.hyp == STEP_GAP)
            continue;
        WordMatch match = {step.ref, step.hyp, a[step.ref] == b[step.hyp]};
        g_array_append_val(matches, match);
    }
    array_free(&path);
    edit_aligner_clear(&aligner);
    return matches;
}
