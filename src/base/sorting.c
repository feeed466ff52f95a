#include "base/sorting.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS, FEW_DIGIT_VALUES = 64 };
#define SIGN_BIT ((guint64)1 << 63)

static inline guchar lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Moves past leading zeros, and counts the digits after them. */
static inline gsize measure_number(const char **text)
{
    while (**text == '0')
        ++*text;
    gsize length = 0;
    while (g_ascii_isdigit((*text)[length]))
        length++;
    return length;
}

/* Compares the numbers that both texts begin with, and moves past them if they are equal. */
static int compare_digits(const char **a, const char **b)
{
    gsize a_length = measure_number(a);
    gsize b_length = measure_number(b);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    int order = memcmp(*a, *b, a_length);
    *a += a_length;
    *b += b_length;
    return order;
}

/* Leading zeros do not count either. */
static int compare_but_for_case(const char *a, const char *b)
{
    int order = 0;
    while (!order && (*a || *b)) {
        if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b))
            order = compare_digits(&a, &b);
        else
            order = lower_case(*a++) - lower_case(*b++);
    }
    return order;
}

int compare_naturally(const char *a, const char *b)
{
    int order = compare_but_for_case(a, b);
    return order ? order : strcmp(a, b);
}

/* A radix sort that passes over only the digits in which keys differ. It may move both arrays, of
 * which `*rows` may be NULL. */
static void radix_sort(guint64 **keys, guint **rows, gsize count)
{
    guint64 varying = 0;
    for (gsize i = 0; i < count; i++)
        varying |= (*keys)[i] ^ **keys;
    guint64 *spare_keys = memory_resize(NULL, count + 1, sizeof(guint64));
    guint *spare_rows = *rows ? memory_resize(NULL, count + 1, sizeof(guint)) : NULL;
    guint digits = count < DIGIT_VALUES ? FEW_DIGIT_VALUES : DIGIT_VALUES;
    while (varying) {
        guint64 *from_keys = *keys;
        guint *from_rows = *rows;
        int shift = __builtin_ctzll(varying);
        varying &= ~((guint64)(digits - 1) << shift);
        guint starts[DIGIT_VALUES + 1];
        memset(starts, 0, (digits + 1) * sizeof *starts);
        for (gsize i = 0; i < count; i++)
            starts[(from_keys[i] >> shift & (digits - 1)) + 1]++;
        for (guint digit = 1; digit < digits; digit++)
            starts[digit] += starts[digit - 1];
        for (gsize i = 0; i < count; i++) {
            guint to = starts[from_keys[i] >> shift & (digits - 1)]++;
            spare_keys[to] = from_keys[i];
            if (from_rows)
                spare_rows[to] = from_rows[i];
        }
        *keys = spare_keys;
        *rows = spare_rows;
        spare_keys = from_keys;
        spare_rows = from_rows;
    }
    g_free(spare_keys);
    g_free(spare_rows);
}

void sort_numbers(guint64 **numbers, gsize count)
{
    radix_sort(numbers, &(guint *){NULL}, count);
}

void sort_by_keys(guint **rows, guint64 *keys, guint count, gboolean descending)
{
    g_autofree guint *last_rows = g_new(guint, count + 1);
    guint filled = 0;
    guint empty = 0;
    for (guint i = 0; i < count; i++) {
        guint row = (*rows)[i];
        gboolean is_empty = keys[i] == EMPTY_KEY;
        keys[filled] = descending ? ~keys[i] : keys[i];
        (*rows)[filled] = last_rows[empty] = row;
        empty += is_empty;
        filled += !is_empty;
    }
    radix_sort(&keys, rows, filled);
    g_free(keys);
    *rows = g_renew(guint, *rows, count + 1);
    memcpy(*rows + filled, last_rows, empty * sizeof(guint));
}

guint *number_rows(guint count)
{
    guint *rows = memory_resize(NULL, (gsize)count + 1, sizeof *rows);
    for (guint i = 0; i < count; i++)
        rows[i] = i;
    return rows;
}

/* Bits that order as the text's next eight bytes do, up to its first digit. */
static guint64 prefix_key(const char *text)
{
    guint64 key = 0;
    for (int shift = 56; shift >= 0 && *text; shift -= 8, text++) {
        if (g_ascii_isdigit(*text))
            return key | (guint64)'0' << shift;
        key |= (guint64)lower_case(*text) << shift;
    }
    return key;
}

typedef struct {
    const char *text;
    WordId id;
    guint32 shared; /* leading bytes that are known to compare equal */
} TiedText;

static int compare_ties(const void *a, const void *b)
{
    const TiedText *x = a;
    const TiedText *y = b;
    int order = compare_but_for_case(x->text + x->shared, y->text + y->shared);
    return order ? order : strcmp(x->text, y->text);
}

/* Orders texts that all have this prefix key. */
static void break_ties(const Vocabulary *texts, guint64 key, WordId *ids, gsize count)
{
    guint32 shared = 0;
    for (; key && key >> 56 != '0'; key <<= 8)
        shared++;
    g_autofree TiedText *ties = g_new(TiedText, count);
    for (gsize i = 0; i < count; i++) {
        ties[i] = (TiedText){vocabulary_text(texts, ids[i]), ids[i], shared};
        __builtin_prefetch(ties[i].text);
    }
    qsort(ties, count, sizeof *ties, compare_ties);
    for (gsize i = 0; i < count; i++)
        ids[i] = ties[i].id;
}

void text_ranks_find(void *text_ranks)
{
    TextRanks *own = text_ranks;
    guint32 distinct = vocabulary_count(own->texts);
    g_autofree WordId *order = number_rows(distinct);
    g_autofree guint64 *keys = g_new(guint64, distinct + 1);
    for (WordId id = 0; id < distinct; id++)
        keys[id] = prefix_key(vocabulary_text(own->texts, id));
    radix_sort(&keys, &order, distinct);
    for (guint32 first = 0, end = 0; first < distinct; first = end) {
        while (end < distinct && keys[end] == keys[first])
            end++;
        if (end - first > 1)
            break_ties(own->texts, keys[first], order + first, end - first);
    }
    own->ranks = g_new(guint32, distinct + 1);
    for (guint32 rank = 0; rank < distinct; rank++)
        own->ranks[order[rank]] = rank;
}

void text_ranks_clear(TextRanks *text_ranks)
{
    g_clear_pointer(&text_ranks->ranks, g_free);
}

void rank_texts(const Vocabulary *texts, guint64 *keys, guint count)
{
    g_auto(TextRanks) all = {.texts = texts};
    text_ranks_find(&all);
    for (guint i = 0; i < count; i++)
        if (keys[i] != EMPTY_KEY)
            keys[i] = all.ranks[keys[i]];
}

guint64 number_key(double number)
{
    guint64 bits;
    number += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}
