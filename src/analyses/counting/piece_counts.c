#include "analyses/counting/piece_counts.h"

#include "base/sorting.h"

static void add_piece(PieceCounter *counter, const Piece *piece, guint group, GString *scratch)
{
    PieceCount one = {.group = group, .count = 1};
    for (guint side = 0; side < 2; side++) {
        Phrase words = side ? piece->hyp : piece->ref;
        spell_tokens(scratch, counter->request.dataset, words.tokens, words.count);
        one.texts[side] = vocabulary_intern(counter->texts, scratch->str, scratch->len);
        one.first_words[side] = words.tokens->word;
        one.lengths[side] = words.count;
    }
    array_push(&counter->found, one);
}

/* Brings equal ones together, by group, and adds them up. */
static void add_up(PieceCounter *counter)
{
    guint count = counter->found.count;
    g_autofree PieceCount *all = counter->found.items;
    g_autofree guint *order = number_rows(count);
    for (guint pass = 0; pass < 2; pass++) {
        guint64 *keys = g_new(guint64, count + 1);
        for (guint i = 0; i < count; i++) {
            const PieceCount *one = &all[order[i]];
            keys[i] = pass ? one->group : (guint64)one->texts[0] << 32 | one->texts[1];
        }
        sort_by_keys(&order, keys, count, FALSE);
    }
    memset(&counter->found, 0, sizeof counter->found);
    for (guint i = 0; i < count;) {
        PieceCount sum = all[order[i++]];
        for (; i < count && memcmp(&sum, &all[order[i]], offsetof(PieceCount, count)) == 0; i++)
            sum.count++;
        array_push(&counter->found, sum);
    }
}

void count_pieces(void *data)
{
    PieceCounter *counter = data;
    g_autoptr(GString) scratch = g_string_new(NULL);
    Scan scan = request_scan(&counter->request);
    while (scan_next_result(&scan)) {
        guint group = groups_find(counter->groups, &scan.spot);
        for (Piece piece = {0}; filter_next_piece(counter->request.filter, &scan.spot, &piece);)
            add_piece(counter, &piece, group, scratch);
    }
    add_up(counter);
}
