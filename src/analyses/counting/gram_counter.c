#include "analyses/counting/gram_counter.h"

#include "base/pair_map.h"

#include <string.h>

void gram_counter_fit(GramCounter *counter, gsize keys, gsize work)
{
    if (counter->capacity == keys + 1 || (counter->capacity > keys && work < counter->capacity))
        return;
    g_free(counter->grams);
    counter->capacity = keys + 1;
    counter->grams =
        memset(memory_resize(NULL, keys + 1, sizeof(Gram)), 0, (keys + 1) * sizeof(Gram));
    counter->keys = g_renew(guint32, counter->keys, keys + 1);
}

void gram_counter_join(GramCounter *a, GramCounter *b)
{
    for (gsize i = 0; i < b->count; i++) {
        Gram *sum = &a->grams[b->keys[i]];
        Gram *more = &b->grams[b->keys[i]];
        if (sum->count[0]) {
            array_push(&a->strays, (Stray){b->keys[i], more->usual});
        } else {
            a->keys[a->count++] = b->keys[i];
            sum->usual = more->usual;
        }
        sum->picked += more->picked;
        sum->count[1] = more->count[1];
        sum->mean[1] = more->mean[1];
        *more = (Gram){0};
    }
    for (gsize i = 0; i < b->strays.count; i++)
        array_push(&a->strays, b->strays.items[i]);
    b->count = 0;
    array_free(&b->strays);
}

typedef struct {
    guint32 of[TOKEN_LABEL_BITS + 1];
} LabelCounts;

static void add_labels(LabelCounts *counts, Labelled more)
{
    counts->of[more & TOKEN_LABEL_BITS] += more / ONE_OCCURRENCE;
}

/* Ties go to the later category or phenomenon. */
static guint8 usual_labels(const LabelCounts *counts)
{
    guint32 of_category[1 << CATEGORY_WIDTH] = {0};
    for (guint labels = 0; labels <= TOKEN_LABEL_BITS; labels++)
        of_category[token_category((Token){.traits = labels})] += counts->of[labels];
    guint8 usual = 0;
    guint64 most = 0;
    for (guint labels = 0; labels <= TOKEN_LABEL_BITS; labels++) {
        Category category = token_category((Token){.traits = labels});
        guint64 weight = ((guint64)of_category[category] << CATEGORY_WIDTH | category) << 32 |
                         counts->of[labels];
        usual = weight >= most ? labels : usual;
        most = MAX(most, weight);
    }
    return usual;
}

void gram_counter_settle(GramCounter *counter, double min_count)
{
    g_auto(PairMap) contested = {0};
    ARRAY_OF(LabelCounts) counts = {0};
    for (gsize i = 0; i < counter->strays.count; i++) {
        Stray stray = counter->strays.items[i];
        const Gram *gram = &counter->grams[stray.key];
        gboolean has_majority = gram->usual / ONE_OCCURRENCE * 2 > gram->count[0] + gram->count[1];
        if (has_majority || !gram_reaches(gram, min_count))
            continue;
        guint32 id = pair_map_intern(&contested, stray.key, 0);
        add_labels(array_reach(&counts, id), stray.occurrences);
    }
    for (gsize id = 0; id < counts.count; id++) {
        Gram *gram = &counter->grams[contested.pairs.items[id].first];
        add_labels(&counts.items[id], gram->usual);
        gram->usual = usual_labels(&counts.items[id]);
    }
    array_free(&counts);
    counter->strays.count = 0;
}
