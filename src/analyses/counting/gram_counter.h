/* Adds up occurrences of n-grams in a plain array. */
#pragma once

#include "base/array.h"
#include "corpus/token.h"

/* A number of occurrences above the labels that they have. Bit fields would be written in parts and
 * read whole, which stalls the processor. */
typedef guint32 Labelled;
enum { ONE_OCCURRENCE = TOKEN_LABEL_BITS + 1 };

typedef struct {
    double mean[2];   /* occurrences per system of the side */
    guint32 count[2]; /* all occurrences */
    guint32 picked;   /* occurrences that have a word with one of the wanted tags */
    Labelled usual;   /* those like the first occurrence, until gram_counter_settle() */
} Gram;

/* An occurrence's marks are its labels, and whether it has a wanted tag. */
enum { PICKED = TOKEN_LABEL_BITS + 1, MARK_BITS = TOKEN_LABEL_WIDTH + 1 };

/* Occurrences whose labels are not their gram's. */
typedef struct {
    guint32 key;
    Labelled occurrences;
} Stray;

/* Grams by a dense key, and the keys that are in use. */
typedef struct {
    Gram *grams;
    guint32 *keys;
    gsize count;
    gsize capacity;
    ARRAY_OF(Stray) strays;
} GramCounter;

/* Which word lends an n-gram its labels: one that shows a phenomenon, else a conversational one,
 * else a content word. */
static inline guint prominence(guint traits)
{
    Token token = {.traits = traits};
    return token_category(token) | (token_phenomenon(token) != PHENOMENON_NONE) << CATEGORY_WIDTH;
}

/* Here and below masks stand in for branches, which would be mispredicted. */
static inline guint32 gram_marks(const Token *tokens, guint n, guint32 wanted_tags)
{
    guint labels = tokens[0].traits;
    guint32 tags = 1U << tokens[0].pos;
    for (guint i = 1; i < n; i++) {
        labels ^=
            (labels ^ tokens[i].traits) & -(prominence(tokens[i].traits) > prominence(labels));
        tags |= 1U << tokens[i].pos;
    }
    return (labels & TOKEN_LABEL_BITS) | ((tags & wanted_tags) != 0) * PICKED;
}

/* Makes room for so many more occurrences. */
static inline void gram_counter_expect(GramCounter *counter, gsize occurrences)
{
    gsize capacity = counter->strays.capacity; /* a copy lets the counter stay in registers */
    if (counter->strays.count + occurrences > capacity)
        counter->strays.items = array_grow(counter->strays.items, &capacity,
                                           counter->strays.count + occurrences, sizeof(Stray));
    counter->strays.capacity = capacity;
}

static inline void gram_counter_add(GramCounter *counter, guint32 key, guint32 marks, guint side,
                                    double weight)
{
    Gram *gram = &counter->grams[key];
    guint32 is_new = (gram->count[0] | gram->count[1]) == 0;
    counter->keys[counter->count] = key;
    counter->count += is_new;
    guint32 labels = marks & TOKEN_LABEL_BITS;
    Labelled usual = gram->usual | (labels & -is_new);
    guint32 is_alike = (usual & TOKEN_LABEL_BITS) == labels;
    gram->usual = usual + is_alike * ONE_OCCURRENCE;
    counter->strays.items[counter->strays.count] = (Stray){key, ONE_OCCURRENCE | labels};
    counter->strays.count += !is_alike;
    gram->picked += (marks & PICKED) != 0;
    gram->count[side]++;
    gram->mean[side] += weight;
}

/* The counter must be empty. Making room takes time, so it is given up only where there is so much
 * `work` to do that this does not show. */
void gram_counter_fit(GramCounter *counter, gsize keys, gsize work);
/* Moves side B's counts into side A's counter. */
void gram_counter_join(GramCounter *a, GramCounter *b);

/* A token with the gram's labels and no word. */
static inline Token gram_labels(const Gram *gram)
{
    return (Token){.traits = gram->usual & TOKEN_LABEL_BITS};
}

/* Means are sums of fractions, so they get a little slack. */
static inline gboolean gram_reaches(const Gram *gram, double min_count)
{
    return gram->mean[0] + gram->mean[1] >= min_count - 1e-6;
}

/* Gives each gram that reaches `min_count` its commonest category, and within that its commonest
 * phenomenon. Nothing may be added afterwards until the counter has been emptied. */
void gram_counter_settle(GramCounter *counter, double min_count);
