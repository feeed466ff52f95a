#include "tables/gram_counts.h"

enum { PASSAGES_PER_CHECK = 4096, BATCH_SIZE = 128 };

/* An occurrence that waits to be counted. */
typedef struct {
    const Token *tokens;
    double weight;
    guint32 id; /* of its beginning, and later its own */
    guint side;
} Window;

typedef struct {
    Window windows[BATCH_SIZE];
    guint count;
} Batch;

/* Which word lends an n-gram its labels: one that shows a phenomenon, else a conversational one,
 * else a content word. */
static inline guint prominence(guint8 traits)
{
    Token token = {.traits = traits};
    return token_category(token) | (token_phenomenon(token) != PHENOMENON_NONE) << 2;
}

/* The vote is Boyer and Moore's, which finds a majority without a count for each candidate.
 * Masks stand in for branches, which would be mispredicted. */
static inline void add_occurrence(const GramCounts *counts, Gram *gram, const Token *tokens,
                                  guint n, guint side, double weight)
{
    guint8 labels = tokens[0].traits;
    guint32 tags = 1U << tokens[0].pos;
    for (guint i = 1; i < n; i++) {
        labels ^=
            (labels ^ tokens[i].traits) & -(prominence(tokens[i].traits) > prominence(labels));
        tags |= 1U << tokens[i].pos;
    }
    labels &= TOKEN_LABEL_BITS;
    guint8 leader = gram->labels ^ ((gram->labels ^ labels) & -(gram->votes == 0));
    gram->labels = leader;
    gram->votes += 2 * (leader == labels) - 1;
    gram->picked += (tags & counts->wanted_tags) != 0;
    gram->count[side]++;
    gram->mean[side] += weight;
}

static void count_words(GramCounts *counts, const Passage *passage)
{
    double weight = 1.0 / passage->sharers;
    for (guint32 i = 0; i < passage->count; i++) {
        WordId word = passage->tokens[i].word;
        guint32 *id_after = array_reach(&counts->of_word, word);
        if (!*id_after) {
            *id_after = pair_map_add(&counts->ids[0], 0, word) + 1;
            array_push(&counts->grams[0], (Gram){0});
        }
        add_occurrence(counts, &counts->grams[0].items[*id_after - 1], &passage->tokens[i], 1,
                       passage->side, weight);
    }
}

/* The id of the first `n` words if each of their beginnings is frequent; else NO_ID. */
static inline guint32 find_frequent(const GramCounts *counts, const Token *tokens, guint n)
{
    guint32 id = counts->of_word.items[tokens[0].word] - 1;
    for (guint i = 1; i < n && id != NO_ID; i++) {
        id = pair_map_find(&counts->ids[i], id, tokens[i].word);
        if (id != NO_ID && !gram_is_frequent(counts, &counts->grams[i].items[id]))
            return NO_ID;
    }
    return id;
}

/* Adds the batch's n-grams in steps, so that the memory which each step needs is fetched early. */
static void count_batch(GramCounts *counts, Batch *batch, guint n)
{
    PairMap *ids = &counts->ids[n - 1];
    for (Window *window = batch->windows; window < batch->windows + batch->count; window++) {
        window->id = pair_map_intern(ids, window->id, window->tokens[n - 1].word);
        __builtin_prefetch(array_reach(&counts->grams[n - 1], window->id));
    }
    for (const Window *window = batch->windows; window < batch->windows + batch->count; window++)
        add_occurrence(counts, &counts->grams[n - 1].items[window->id], window->tokens, n,
                       window->side, window->weight);
    batch->count = 0;
}

static inline void count_longer(GramCounts *counts, Batch *batch, const Passage *passage, guint n)
{
    const PairMap *ids = &counts->ids[n - 1];
    double weight = 1.0 / passage->sharers;
    for (guint32 i = 0; i + n <= passage->count; i++) {
        const Token *tokens = &passage->tokens[i];
        WordId last = tokens[n - 1].word;
        guint32 start = find_frequent(counts, tokens, n - 1);
        __builtin_prefetch(&ids->slots[pair_map_home(ids, start, last)]);
        batch->windows[batch->count] = (Window){tokens, weight, start, passage->side};
        batch->count += (start != NO_ID) & (counts->of_word.items[last] != 0);
        if (batch->count == BATCH_SIZE)
            count_batch(counts, batch, n);
    }
}

/* Makes `of_word` forget every word, or only the rare ones. */
static void forget_words(GramCounts *counts, gboolean all)
{
    for (gsize id = 0; id < counts->grams[0].count; id++)
        if (all || !gram_is_frequent(counts, &counts->grams[0].items[id]))
            counts->of_word.items[counts->ids[0].pairs.items[id].second] = 0;
}

static void empty_counts(GramCounts *counts)
{
    forget_words(counts, TRUE);
    for (guint i = 0; i < MAX_GRAM; i++) {
        pair_map_clear(&counts->ids[i]);
        array_free(&counts->grams[i]);
        counts->totals[i][0] = counts->totals[i][1] = 0;
    }
}

/* Running text has some ten distinct n-grams of frequent words for each word that it knows. */
static void make_room(GramCounts *counts, guint n)
{
    gsize expected = MIN(10 * counts->grams[0].count, counts->totals[0][0] / 2);
    pair_map_reserve(&counts->ids[n - 1], expected);
    array_reserve(&counts->grams[n - 1], expected);
}

void gram_counts_fill(GramCounts *counts, const Passage *passages, gsize passage_count)
{
    Batch batch = {0};
    empty_counts(counts);
    for (guint n = 1; n <= counts->longest; n++) {
        if (n > 1)
            make_room(counts, n);
        for (gsize i = 0; i < passage_count; i++) {
            if (i % PASSAGES_PER_CHECK == 0 &&
                !task_advance(counts->task, (n - 1) * passage_count + i,
                              counts->longest * passage_count, NULL))
                return;
            const Passage *passage = &passages[i];
            if (passage->count >= n)
                counts->totals[n - 1][passage->side] +=
                    (double)(passage->count - n + 1) / passage->sharers;
            if (n == 1)
                count_words(counts, passage);
            else
                count_longer(counts, &batch, passage, n);
        }
        if (n == 1)
            forget_words(counts, FALSE);
        else
            count_batch(counts, &batch, n);
    }
}

void gram_counts_clear(GramCounts *counts)
{
    empty_counts(counts);
    array_free(&counts->of_word);
}

void gram_read_words(const GramCounts *counts, guint n, guint32 id, Token *tokens)
{
    while (n-- > 0) {
        NumberPair parts = counts->ids[n].pairs.items[id];
        tokens[n].word = parts.second;
        id = parts.first;
    }
}
