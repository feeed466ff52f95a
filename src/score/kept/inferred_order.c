/* Left in the order of the utterances, a word from the middle of a long turn would stand just where
 * the listener's "mm-hmm" is expected, and count as its substitution. So a listener's words go back
 * into the turn that they overlap: at their time, and if they end a sentence, after another. */
#include "score/kept/inferred_order.h"

#include "read/pieces.h"

#include <math.h>

/* A place that suits the punctuation is sought within so many words of the estimate. */
enum { FARTHEST_MOVE = 30 };

typedef struct {
    const Segment *segment;
    SegmentPart part;
    double rank; /* what it is sorted by */
} OutputWord;

typedef ARRAY_OF(OutputWord) OutputWords;

/* An utterance, and its words in the list. */
typedef struct {
    const Segment *utterance;
    gsize first;
    gsize end;
} TurnWords;

static gboolean ends_sentence(const OutputWord *word)
{
    Span text = word->part.text;
    GUnicodeBreakType kind =
        g_unichar_break_type(g_utf8_get_char(g_utf8_prev_char(span_end(text))));
    return span_end(text)[-1] == '.' || kind == G_UNICODE_BREAK_EXCLAMATION;
}

/* The word of `host` that the `guest`'s words follow; not before `earliest`. */
static gsize find_gap(const OutputWord *words, TurnWords host, TurnWords guest, gsize earliest)
{
    double middle = (guest.utterance->start + guest.utterance->end) / 2;
    double share = (middle - host.utterance->start) / (host.utterance->end - host.utterance->start);
    gsize guess = host.first + (gsize)(CLAMP(share, 0, 1) * (double)(host.end - host.first) + 0.5);
    gboolean ends = ends_sentence(&words[guest.end - 1]);

    guess = CLAMP(guess, earliest + 1, host.end) - 1;
    for (gsize step = 0; step <= FARTHEST_MOVE; step++) {
        if (guess + step < host.end && ends_sentence(&words[guess + step]) == ends)
            return guess + step;
        if (guess >= earliest + step && ends_sentence(&words[guess - step]) == ends)
            return guess - step;
    }
    return guess;
}

/* The start of a word, or of the last one before it that has one; else NAN. */
static double start_of(const OutputWord *word)
{
    return word->part.end_word ? word->segment->detail->words[word->part.end_word - 1].time.start
                               : NAN;
}

/* Ranks words by their times, if all have one. A segment's own keep their order. */
static void rank_by_time(OutputWord *words, gsize count)
{
    for (gsize i = 0; i < count; i++)
        if (isnan(start_of(&words[i])))
            return;
    for (gsize i = 0; i < count; i++)
        words[i].rank = i && words[i].segment == words[i - 1].segment
                            ? MAX(start_of(&words[i]), words[i - 1].rank)
                            : start_of(&words[i]);
}

static int compare_ranks(const void *first, const void *second, void *data G_GNUC_UNUSED)
{
    double a = ((const OutputWord *)first)->rank, b = ((const OutputWord *)second)->rank;
    return (a > b) - (a < b);
}

/* Sorts the words from `first` on, which are of a chain of overlapping utterances. */
static void sort_chain(OutputWords *words, gsize first)
{
    if (first == words->count)
        return;
    rank_by_time(words->items + first, words->count - first);
    g_qsort_with_data(words->items + first, (gint)(words->count - first), sizeof(OutputWord),
                      compare_ranks, NULL);
}

static void list_in_order(const Passage *passage, const Transcript *reference, OutputWords *words)
{
    TurnWords host = {0}; /* the utterance with words that ends last */
    gsize chain = 0, earliest = 0;

    for (guint32 i = 0; i < passage->utterance_count; i++) {
        TurnWords turn = {&reference->segments.items[passage->utterances[i]], words->count, 0};
        gboolean overlaps = host.utterance && turn.utterance->start < host.utterance->end &&
                            host.utterance->start < turn.utterance->end;
        if (!overlaps) {
            sort_chain(words, chain);
            chain = words->count;
            host.utterance = NULL;
        }
        for (SegmentPart part = {0}; piece_next(&passage->hyp[i], &part);) {
            OutputWord word = {&passage->hyp[i], part, (double)words->count};
            array_push(words, word);
        }
        turn.end = words->count;
        if (turn.first == turn.end)
            continue;
        if (overlaps && turn.utterance->end < host.utterance->end &&
            g_strcmp0(turn.utterance->speaker, host.utterance->speaker) != 0) {
            earliest = find_gap(words->items, host, turn, earliest);
            for (gsize k = turn.first; k < turn.end; k++)
                words->items[k].rank = words->items[earliest].rank;
        } else {
            host = turn;
            earliest = turn.first;
        }
    }
    sort_chain(words, chain);
}

void order_infer(Passage *passage, const Transcript *reference, Arena *memory)
{
    OutputWords words = {0};
    ARRAY_OF(Segment) slices = {0};
    gboolean has_moved = FALSE;

    list_in_order(passage, reference, &words);
    for (gsize first = 0, end = 0; first < words.count; first = end) {
        const OutputWord *word = &words.items[first];
        while (end < words.count && words.items[end].segment == word->segment)
            end++;
        has_moved |= first && word->segment < word[-1].segment;
        array_push(&slices,
                   piece_slice(word->segment, &word->part, &words.items[end - 1].part, memory));
    }
    if (has_moved) {
        passage->hyp = arena_copy(memory, slices.items, slices.count * sizeof(Segment));
        passage->hyp_count = slices.count;
    }
    array_free(&words);
    array_free(&slices);
}
