/* Sorts a table and picks its rows and columns. */
#include "tables/table_private.h"

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS, ROWS_PER_CHECK = 1 << 15 };
#define EMPTY_KEY G_MAXUINT64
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

/* A radix sort that passes over only the digits in which keys differ. Frees `keys`. */
static void sort_by_keys(guint **rows, guint64 *keys, guint count, gboolean descending)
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

/* Replaces keys that are ids in `texts` with the ranks of those texts. */
static void rank_texts(Vocabulary *texts, guint64 *keys, guint count)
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
                              texts);
    }
    for (guint32 rank = 0; rank < distinct; rank++)
        ranks[order[rank]] = rank;
    for (guint i = 0; i < count; i++)
        if (keys[i] != EMPTY_KEY)
            keys[i] = ranks[keys[i]];
}

/* Bits that order as the number does. */
static guint64 number_key(double number)
{
    guint64 bits;
    number += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static gboolean make_keys(const Table *table, guint column, guint64 *keys, Task *task,
                          GError **error)
{
    g_autoptr(Vocabulary) texts = vocabulary_new();
    g_autoptr(GString) scratch = g_string_new(NULL);
    guint count = table->shown_row_count;
    for (guint i = 0; i < count; i++) {
        if (i % ROWS_PER_CHECK == 0 && !task_advance(task, i, count, error))
            return FALSE;
        Cell cell = table_built_cell(table, table->shown_rows[i], column, scratch);
        if (cell.kind == CELL_TEXT)
            keys[i] = vocabulary_intern(texts, cell.text, strlen(cell.text));
        else
            keys[i] = cell.kind == CELL_EMPTY ? EMPTY_KEY : number_key(cell_number(cell));
    }
    if (vocabulary_count(texts))
        rank_texts(texts, keys, count);
    return TRUE;
}

/* Makes the list of shown rows explicit, up to `most` of them. */
static void list_rows(Table *table, guint most)
{
    guint count = MIN(table_row_count(table), most);
    if (!table->shown_rows) {
        table->shown_rows = g_new(guint, count + 1);
        for (guint i = 0; i < count; i++)
            table->shown_rows[i] = i;
    }
    table->shown_row_count = count;
}

static int find_column(const Table *table, const char *name, GError **error)
{
    int column = table_built_column(table, name);
    if (column >= 0)
        return column;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < table->columns.count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", table->columns.items[i].name);
    fail_usage(error, _("the table %s has no column “%s”; choose from: %s"), table->name, name,
               names->str);
    return -1;
}

gboolean table_sort(Table *table, const char *sort, Task *task, GError **error)
{
    gboolean descending = *sort == '-';
    int column = find_column(table, sort + descending, error);
    if (column < 0)
        return FALSE;
    list_rows(table, G_MAXUINT);
    g_autofree guint64 *keys = g_new0(guint64, table->shown_row_count + 1);
    if (!make_keys(table, column, keys, task, error))
        return FALSE;
    sort_by_keys(&table->shown_rows, g_steal_pointer(&keys), table->shown_row_count, descending);
    return TRUE;
}

static gboolean pick_columns(Table *table, GStrv names, GError **error)
{
    table->shown_columns.count = 0;
    for (; *names; names++) {
        int column = find_column(table, *names, error);
        if (column < 0)
            return FALSE;
        table->columns.items[column].secondary = FALSE;
        if (table_find_column(table, *names) < 0)
            array_push(&table->shown_columns, column);
    }
    return TRUE;
}

static void pick_rows(Table *table, const GArray *rows)
{
    list_rows(table, G_MAXUINT);
    guint kept = 0;
    for (; kept < rows->len && g_array_index(rows, guint, kept) < table->shown_row_count; kept++)
        table->shown_rows[kept] = table->shown_rows[g_array_index(rows, guint, kept)];
    table->shown_row_count = kept;
}

gboolean table_shape(Table *table, const Query *query, Task *task, GError **error)
{
    if (query->columns && *query->columns && !pick_columns(table, query->columns, error))
        return FALSE;
    if (query->sort && !table_sort(table, query->sort, task, error))
        return FALSE;
    if (query->rows)
        pick_rows(table, query->rows);
    if (query->limit >= 0)
        list_rows(table, MIN(query->limit, G_MAXUINT));
    return TRUE;
}
