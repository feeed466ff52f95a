/* Sorts by a column of words through the words' ranks, without spelling out any cell. */
#include "table/phrase_sort.h"

#include "base/parallel.h"
#include "base/sorting.h"

enum { ROWS_PER_JOB = 1 << 15, KEY_BITS = 63, KEYS_PER_ROW = 2 };

typedef struct {
    const Table *table;
    guint column;
    Task *task;
    const guint32 *ranks;
    guint bits; /* for a rank plus 1 */
    guint64 *keys[KEYS_PER_ROW];
    gint needs_both;
    gint too_long;
} Keying;

static guint64 pack_ranks(const Keying *keying, Phrase phrase, guint first, guint end)
{
    guint64 key = 0;
    for (guint i = first; i < MIN(end, phrase.count); i++)
        key |= (guint64)(keying->ranks[phrase.tokens[i].word] + 1) << (end - 1 - i) * keying->bits;
    return key;
}

static gboolean make_keys(void *context, G_GNUC_UNUSED guint thread, gsize job,
                          G_GNUC_UNUSED void **product, GError **error)
{
    Keying *keying = context;
    const Table *table = keying->table;
    guint per_key = KEY_BITS / keying->bits;
    guint32 longest = 0;
    gsize end = MIN((job + 1) * ROWS_PER_JOB, table->shown_row_count);
    for (gsize i = job * ROWS_PER_JOB; i < end; i++) {
        SortedWords words;
        table->behaviour.phrase(table->state, table->shown_rows[i], keying->column, &words);
        Phrase phrase = words.phrase;
        longest = MAX(longest, phrase.count);
        keying->keys[0][i] = phrase.count ? pack_ranks(keying, phrase, 0, per_key) : EMPTY_KEY;
        if (phrase.count > per_key)
            keying->keys[1][i] = pack_ranks(keying, phrase, per_key, 2 * per_key);
    }
    if (longest > per_key)
        g_atomic_int_set(&keying->needs_both, TRUE);
    if (longest > KEYS_PER_ROW * per_key)
        g_atomic_int_set(&keying->too_long, TRUE);
    return !g_atomic_int_get(&keying->too_long) &&
           task_advance(keying->task, end, table->shown_row_count, error);
}

/* Sorts the rows by their second keys, and brings the first keys into that order. */
static void sort_by_second_keys(Keying *keying, Table *table, gboolean descending)
{
    guint count = table->shown_row_count;
    guint *order = number_rows(count);
    sort_by_keys(&order, keying->keys[1], count, descending);
    keying->keys[1] = keying->keys[0];
    keying->keys[0] = memory_resize(NULL, count, sizeof(guint64));
    for (guint i = 0; i < count; i++) {
        keying->keys[0][i] = keying->keys[1][order[i]];
        order[i] = table->shown_rows[order[i]];
    }
    g_free(table->shown_rows);
    table->shown_rows = order;
}

gboolean table_sort_phrases(Table *table, guint column, gboolean descending, Task *task)
{
    guint count = table->shown_row_count;
    if (!table->behaviour.phrase || count == 0 ||
        !table->behaviour.phrase(table->state, table->shown_rows[0], column, &(SortedWords){0}))
        return FALSE;
    g_auto(TextRanks) alphabet = {.texts = table->words};
    text_ranks_find(&alphabet);
    Keying keying = {table,
                     column,
                     task,
                     alphabet.ranks,
                     g_bit_storage(vocabulary_count(table->words)),
                     .keys = {memory_resize(NULL, count, sizeof(guint64)), g_new0(guint64, count)}};
    ParallelPlan plan = {(count + ROWS_PER_JOB - 1) / ROWS_PER_JOB, .work = make_keys,
                         .context = &keying};
    gboolean keyed = parallel_run(&plan, NULL);
    if (keyed && keying.needs_both)
        sort_by_second_keys(&keying, table, descending);
    g_free(keying.keys[1]);
    if (keyed)
        sort_by_keys(&table->shown_rows, keying.keys[0], count, descending);
    else
        g_free(keying.keys[0]);
    return keyed;
}
