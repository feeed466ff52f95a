/* Most n-grams are rare, and a hash table of them all would miss the cache at every step. So the
 * occurrences are dealt into a pile for each frequent beginning, and a pile's last words are
 * counted in a plain array. Only the n-grams that prove frequent are kept, and begin the next
 * length. */
#include "analyses/counting/gram_counts.h"

#include "base/parallel.h"

enum {
    PASSAGES_PER_CHECK = 4096,
    PASSAGES_AHEAD = 8,
    TOKENS_PER_LINE = 8, /* of the cache */
    FEW_PASSAGES = 1024, /* are not worth a second thread */
    OCCURRENCES_PER_JOB = 1 << 17,
    THREADS = 2,
};

/* One side's occurrences, by the id of their beginning. Each is one number: from the top its last
 * word's id as a unigram, the index of its weight, and its marks. */
typedef struct {
    guint32 *starts;
    guint32 *ends;
    guint32 *occurrences;
} Piles;

typedef struct {
    Gram gram;
    NumberPair parts;
} FoundGram;

typedef ARRAY_OF(FoundGram) Finds;

/* A frequent n-gram in a passage. */
typedef struct {
    guint32 start;
    guint32 id; /* and in the end its place in the piles */
} GramOccurrence;

struct GramWork {
    GramCounter counters[THREADS];
    guint32 *of_word;      /* a frequent word's id as a unigram, plus 1 */
    PairMap ids[MAX_GRAM]; /* by n − 1: of longer n-grams that can begin others */
    const SideUtterance *passages;
    gsize passage_count;
    gsize longest_passage;
    gsize token_count;
    guint n;
    ARRAY_OF(double) weights;
    guint weight_bits;
    Piles piles[2];
    ARRAY_OF(guint32) job_starts; /* beginnings; one more ends the last job */
};

/* Empties the counter. */
static void take_frequent(const GramCounts *counts, GramCounter *counter, guint32 beginning,
                          Finds *finds)
{
    if (counter->strays.count)
        gram_counter_settle(counter, counts->min_count);
    for (gsize i = 0; i < counter->count; i++) {
        Gram *gram = &counter->grams[counter->keys[i]];
        if (gram_reaches(gram, counts->min_count))
            array_push(finds, (FoundGram){*gram, {beginning, counter->keys[i]}});
        *gram = (Gram){0};
    }
    counter->count = 0;
}

static gboolean keep_finds(void *context, G_GNUC_UNUSED guint thread, void *product,
                           G_GNUC_UNUSED GError **error)
{
    GramCounts *counts = context;
    const Finds *finds = product;
    guint n = counts->work->n;
    for (gsize i = 0; i < finds->count; i++) {
        NumberPair parts = finds->items[i].parts;
        WordId last = n == 1 ? parts.second : counts->parts[0].items[parts.second].second;
        array_push(&counts->parts[n - 1], (NumberPair){parts.first, last});
        array_push(&counts->grams[n - 1], finds->items[i].gram);
        if (n == 1)
            counts->work->of_word[last] = counts->grams[0].count;
        else if (n < counts->longest)
            pair_map_add(&counts->work->ids[n - 1], parts.first, last);
    }
    return TRUE;
}

static void finds_free(void *finds)
{
    array_free((Finds *)finds);
    g_free(finds);
}

static inline guint32 weight_index(const GramWork *work, const SideUtterance *passage)
{
    guint32 index = 0;
    while (index < work->weights.count && work->weights.items[index] != 1.0 / passage->sharers)
        index++;
    return index;
}

/* Keeps the windows whose next neighbour is there too: only those can grow into a frequent n-gram.
 */
static inline gsize keep_followed(GramOccurrence *windows, gsize count)
{
    gsize kept = 0;
    for (gsize i = 0; i + 1 < count; i++) {
        gboolean followed = windows[i + 1].start == windows[i].start + 1;
        windows[kept] = windows[i];
        kept += followed;
    }
    return kept;
}

/* Lists where a frequent n-gram may begin, each with the id of its first n − 1 words. */
static inline gsize find_windows(const GramCounts *counts, Phrase text, guint n,
                                 GramOccurrence *windows)
{
    const guint32 *of_word = counts->work->of_word;
    gsize count = 0;
    for (guint32 i = 0; i < text.count; i++) {
        guint32 id = of_word[text.tokens[i].word] - 1;
        windows[count] = (GramOccurrence){i, id};
        count += id != NO_ID;
    }
    for (guint known = 1; known < n - 1; known++) {
        const PairMap *ids = &counts->work->ids[known];
        gsize longer = keep_followed(windows, count);
        for (gsize i = 0; ids->slots && i < longer; i++)
            __builtin_prefetch(&ids->slots[pair_map_home(
                ids, windows[i].id, text.tokens[windows[i].start + known].word)]);
        count = 0;
        for (gsize i = 0; i < longer; i++) {
            guint32 start = windows[i].start;
            guint32 id = pair_map_find(ids, windows[i].id, text.tokens[start + known].word);
            windows[count] = (GramOccurrence){start, id};
            count += id != NO_ID;
        }
    }
    return keep_followed(windows, count);
}

__attribute__((always_inline)) static inline void deal_passage(const GramCounts *counts,
                                                               const SideUtterance *passage,
                                                               guint n, GramOccurrence *windows)
{
    const GramWork *work = counts->work;
    Piles piles = work->piles[passage->side];
    const guint32 *of_word = work->of_word;
    guint32 wanted_tags = counts->wanted_tags;
    guint32 weight = weight_index(work, passage) << MARK_BITS;
    guint shift = work->weight_bits + MARK_BITS;
    Phrase text = {passage->tokens, passage->count};
    gsize count = find_windows(counts, text, n, windows);
    for (gsize i = 0; i < count; i++) {
        windows[i].id = piles.ends[windows[i].id]++;
        __builtin_prefetch(&piles.occurrences[windows[i].id], 1);
    }
    for (gsize i = 0; i < count; i++) {
        const Token *tokens = text.tokens + windows[i].start;
        piles.occurrences[windows[i].id] = (of_word[tokens[n - 1].word] - 1) << shift | weight |
                                           gram_marks(tokens, n, wanted_tags);
    }
}

static inline void count_words(GramCounter *counter, SideUtterance passage, guint32 wanted_tags)
{
    double weight = 1.0 / passage.sharers;
    gram_counter_expect(counter, passage.count);
    for (guint32 i = 0; i < passage.count; i++)
        __builtin_prefetch(&counter->grams[passage.tokens[i].word]);
    for (const Token *token = passage.tokens; token < passage.tokens + passage.count; token++)
        gram_counter_add(counter, token->word, gram_marks(token, 1, wanted_tags), passage.side,
                         weight);
}

static void lay_out_piles(const GramCounts *counts, guint side, Piles *piles)
{
    guint n = counts->work->n;
    gsize count = counts->grams[n - 2].count;
    gsize size = 0;
    piles->starts = g_new0(guint32, count + 1);
    for (gsize id = 0; id < count; id++) {
        piles->starts[id] = size;
        size += counts->grams[n - 2].items[id].count[side];
    }
    piles->ends = g_memdup2(piles->starts, (count + 1) * sizeof(guint32));
    piles->occurrences = memory_resize(NULL, size + 1, sizeof(guint32));
}

static gboolean read_side(void *context, G_GNUC_UNUSED guint thread, gsize side,
                          G_GNUC_UNUSED void **product, GError **error)
{
    GramCounts *counts = context;
    GramWork *work = counts->work;
    guint n = work->n;
    double total = 0;
    gram_counter_fit(&work->counters[side], n == 1 ? counts->word_count : counts->grams[0].count,
                     work->token_count);
    g_autofree GramOccurrence *windows = g_new(GramOccurrence, work->longest_passage + 1);
    if (n > 1)
        lay_out_piles(counts, side, &work->piles[side]);
    GramCounter counter = work->counters[side];
    gboolean goes_on = TRUE;
    for (gsize i = 0; goes_on && i < work->passage_count; i++) {
        if (i % PASSAGES_PER_CHECK == 0)
            goes_on = task_advance(counts->task, (n - 1) * work->passage_count + i,
                                   counts->longest * work->passage_count, error);
        const SideUtterance *passage = &work->passages[i];
        if (i + 2 * (gsize)PASSAGES_AHEAD < work->passage_count) {
            __builtin_prefetch(passage + 2 * (gsize)PASSAGES_AHEAD);
            for (gsize line = 0; line < 3 && passage[PASSAGES_AHEAD].side == side; line++)
                __builtin_prefetch(passage[PASSAGES_AHEAD].tokens +
                                   MIN(line * TOKENS_PER_LINE, passage[PASSAGES_AHEAD].count));
        }
        if (passage->side != side || passage->count < n)
            continue;
        total += (double)(passage->count - n + 1) / passage->sharers;
        if (n == 1)
            count_words(&counter, *passage, counts->wanted_tags);
        else if (n == 2) /* the usual case gets a loop of its own */
            deal_passage(counts, passage, 2, windows);
        else
            deal_passage(counts, passage, n, windows);
    }
    work->counters[side] = counter;
    counts->totals[n - 1][side] = total;
    return goes_on;
}

static gboolean count_piles(void *context, guint thread, gsize job, void **product, GError **error)
{
    const GramCounts *counts = context;
    GramWork *work = counts->work;
    GramCounter counter = work->counters[thread];
    const double *weights = work->weights.items;
    guint bits = work->weight_bits;
    Finds *finds = *product = g_new0(Finds, 1);
    for (guint32 id = work->job_starts.items[job]; id < work->job_starts.items[job + 1]; id++) {
        for (guint side = 0; side < 2; side++) {
            const Piles *piles = &work->piles[side];
            const guint32 *end = piles->occurrences + piles->ends[id];
            gram_counter_expect(&counter, piles->ends[id] - piles->starts[id]);
            for (const guint32 *next = piles->occurrences + piles->starts[id]; next < end; next++)
                gram_counter_add(&counter, *next >> MARK_BITS >> bits, *next, side,
                                 weights[*next >> MARK_BITS & ((1U << bits) - 1)]);
        }
        take_frequent(counts, &counter, id, finds);
    }
    work->counters[thread] = counter;
    return task_advance(counts->task, work->n, counts->longest, error);
}

static void plan_jobs(GramCounts *counts)
{
    GramWork *work = counts->work;
    gsize count = counts->grams[work->n - 2].count;
    gsize load = OCCURRENCES_PER_JOB;
    work->job_starts.count = 0;
    for (guint32 id = 0; id < count; id++) {
        if (load >= OCCURRENCES_PER_JOB) {
            array_push(&work->job_starts, id);
            load = 0;
        }
        const Gram *gram = &counts->grams[work->n - 2].items[id];
        load += gram->count[0] + gram->count[1];
    }
    array_push(&work->job_starts, count);
}

/* Returns FALSE once the task is cancelled. */
static gboolean count_length(GramCounts *counts)
{
    GramWork *work = counts->work;
    guint threads = work->passage_count < FEW_PASSAGES ? 1 : parallel_thread_count(0, THREADS);
    gboolean read = parallel_run(&(ParallelPlan){2, threads, read_side, .context = counts}, NULL);
    if (read && work->n == 1) {
        Finds finds = {0};
        gram_counter_join(&work->counters[0], &work->counters[1]);
        take_frequent(counts, &work->counters[0], 0, &finds);
        keep_finds(counts, 0, &finds, NULL);
        g_assert(finds.count <= G_MAXUINT32 >> MARK_BITS >> work->weight_bits);
        array_free(&finds);
    } else if (read) {
        plan_jobs(counts);
        read = parallel_run(&(ParallelPlan){work->job_starts.count - 1, threads, count_piles,
                                            keep_finds, finds_free, counts},
                            NULL);
    }
    for (Piles *piles = work->piles; piles < work->piles + 2; piles++) {
        g_free(piles->starts);
        g_free(piles->ends);
        g_free(piles->occurrences);
        *piles = (Piles){0};
    }
    return read;
}

static void empty_counts(GramCounts *counts)
{
    for (gsize id = 0; id < counts->grams[0].count; id++)
        counts->work->of_word[counts->parts[0].items[id].second] = 0;
    for (guint i = 0; i < MAX_GRAM; i++) {
        pair_map_clear(&counts->work->ids[i]);
        array_free(&counts->parts[i]);
        array_free(&counts->grams[i]);
    }
}

static GramWork *work_new(gsize words)
{
    GramWork *work = g_new0(GramWork, 1);
    work->of_word = g_new0(guint32, words + 1);
    return work;
}

void gram_counts_fill(GramCounts *counts, const SideUtterance *passages, gsize passage_count)
{
    GramWork *work = counts->work = counts->work ? counts->work : work_new(counts->word_count);
    empty_counts(counts);
    work->passages = passages;
    work->passage_count = passage_count;
    work->token_count = 0;
    for (gsize i = 0; i < passage_count; i++) {
        work->token_count += passages[i].count;
        work->longest_passage = MAX(work->longest_passage, passages[i].count);
        if (weight_index(work, &passages[i]) == work->weights.count)
            array_push(&work->weights, 1.0 / passages[i].sharers);
    }
    work->weight_bits = g_bit_storage(work->weights.count - 1);
    work->n = 1;
    while (work->n <= counts->longest &&
           task_advance(counts->task, work->n - 1, counts->longest, NULL) && count_length(counts))
        work->n++;
}

void gram_counts_clear(GramCounts *counts)
{
    GramWork *work = counts->work;
    if (!work)
        return;
    empty_counts(counts);
    for (guint i = 0; i < THREADS; i++) {
        g_free(work->counters[i].grams);
        g_free(work->counters[i].keys);
        array_free(&work->counters[i].strays);
    }
    g_free(work->of_word);
    array_free(&work->weights);
    array_free(&work->job_starts);
    g_clear_pointer(&counts->work, g_free);
}

void gram_read_words(const GramCounts *counts, guint n, guint32 id, Token *tokens)
{
    while (n-- > 0) {
        NumberPair parts = counts->parts[n].items[id];
        tokens[n].word = parts.second;
        id = parts.first;
    }
}
