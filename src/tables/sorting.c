#include "tables/sorting.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };
#define SIGN_BIT ((guint64)1 << 63)

static inline guchar lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Compares the numbers that both texts begin with, and moves past them if they are equal. */
static int compare_digits(const char **a, const char **b)
{
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    gsize a_length = strspn(*a, "0123456789");
    gsize b_length = strspn(*b, "0123456789");
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    int order = memcmp(*a, *b, a_length);
    *a += a_length;
    *b += b_length;
    return order;
}

int compare_naturally(const char *a, const char *b)
{
    const char *x = a;
    const char *y = b;
    int order = 0;
    while (!order && (*x || *y)) {
        if (g_ascii_isdigit(*x) && g_ascii_isdigit(*y))
            order = compare_digits(&x, &y);
        else
            order = lower_case(*x++) - lower_case(*y++);
    }
    return order ? order : strcmp(a, b);
}

static int compare_texts(gconstpointer a, gconstpointer b, gpointer texts)
{
    return compare_naturally(vocabulary_text(texts, *(const WordId *)a),
                             vocabulary_text(texts, *(const WordId *)b));
}

/* A radix sort that passes over only the digits in which keys differ. */
void sort_by_keys(guint **rows, guint64 *keys, guint count, gboolean descending)
{
    guint *spare_rows = g_new(guint, count + 1);
    guint64 *spare_keys = g_new(guint64, count + 1);
    guint filled = 0;
    guint empty = 0;
    guint64 varying = 0;
    for (guint i = 0; i < count; i++) {
        if (keys[i] == EMPTY_KEY) {
            spare_rows[empty++] = (*rows)[i];
            continue;
        }
        keys[filled] = descending ? ~keys[i] : keys[i];
        varying |= keys[filled] ^ keys[0];
        (*rows)[filled++] = (*rows)[i];
    }
    memcpy(*rows + filled, spare_rows, empty * sizeof(guint));
    memcpy(spare_rows + filled, *rows + filled, empty * sizeof(guint));

    while (varying) {
        int shift = __builtin_ctzll(varying);
        varying &= ~((guint64)(DIGIT_VALUES - 1) << shift);
        guint starts[DIGIT_VALUES + 1] = {0};
        for (guint i = 0; i < filled; i++)
            starts[(keys[i] >> shift) % DIGIT_VALUES + 1]++;
        for (guint digit = 1; digit < DIGIT_VALUES; digit++)
            starts[digit] += starts[digit - 1];
        for (guint i = 0; i < filled; i++) {
            guint to = starts[(keys[i] >> shift) % DIGIT_VALUES]++;
            spare_keys[to] = keys[i];
            spare_rows[to] = (*rows)[i];
        }
        guint64 *sorted_keys = spare_keys;
        guint *sorted_rows = spare_rows;
        spare_keys = keys;
        spare_rows = *rows;
        keys = sorted_keys;
        *rows = sorted_rows;
    }
    g_free(keys);
    g_free(spare_keys);
    g_free(spare_rows);
}

/* Bits that order as the text's beginning does, up to its first digit. */
static guint64 prefix_key(const char *text)
{
    guint64 key = 0;
    for (int shift = 48; shift >= 0 && *text; shift -= 8, text++) {
        if (g_ascii_isdigit(*text))
            return key | (guint64)'0' << shift;
        key |= (guint64)lower_case(*text) << shift;
    }
    return key;
}

void rank_texts(const Vocabulary *texts, guint64 *keys, guint count)
{
    guint32 distinct = vocabulary_count(texts);
    g_autofree WordId *order = g_new(WordId, distinct + 1);
    g_autofree guint64 *ranks = g_new(guint64, distinct + 1);
    for (WordId id = 0; id < distinct; id++) {
        order[id] = id;
        ranks[id] = prefix_key(vocabulary_text(texts, id));
    }
    sort_by_keys(&order, g_memdup2(ranks, (distinct + 1) * sizeof *ranks), distinct, FALSE);
    for (guint32 first = 0, end = 0; first < distinct; first = end) {
        while (end < distinct && ranks[order[end]] == ranks[order[first]])
            end++;
        if (end - first > 1)
            g_qsort_with_data(order + first, (gint)(end - first), sizeof *order, compare_texts,
                              (gpointer)texts);
    }
    for (guint32 rank = 0; rank < distinct; rank++)
        ranks[order[rank]] = rank;
    for (guint i = 0; i < count; i++)
        if (keys[i] != EMPTY_KEY)
            keys[i] = ranks[keys[i]];
}

guint64 number_key(double number)
{
    guint64 bits;
    number += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}
