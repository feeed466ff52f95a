#include "tui/views/columns.h"

#include "tui/screen/text.h"

enum { NARROWEST_CONTEXT = 12 };

typedef struct {
    const Exhibit *exhibit;
    const Query *query;
    guint count;
    gboolean *shown;
    int room;
} ColumnFitting;

gboolean columns_is_context(const Column *column)
{
    return g_str_equal(column->name, "left") || g_str_equal(column->name, "right");
}

static const char *name_of(const ColumnFitting *fitting, guint column)
{
    return table_column(fitting->exhibit->table, column)->name;
}

static gboolean filter_names_one(const Query *query, const char *key)
{
    const Term *term = query_find_term(query, key);
    return term && term->values[0] && !term->values[1];
}

/* A name that is the same in every row can wait, if the filter shows it or room is precious. */
static gboolean is_minor(const Exhibit *exhibit, const Query *query, guint column)
{
    const Column *description = table_column(exhibit->table, column);
    gboolean is_place =
        g_strv_contains((const char *[]){"corpus", "system", NULL}, description->name);
    gboolean repeats = filter_names_one(query, description->name);
    return description->secondary || (exhibit->constant[column] && is_place &&
                                      (exhibit->has_places || (repeats && column == 0)));
}

/* Whether the shown columns fit. If `tight`, the gaps and the contexts are at their narrowest. */
static gboolean fits(const ColumnFitting *fitting, gboolean tight)
{
    int width = 0;
    for (guint i = 0; i < fitting->count; i++) {
        const Column *column = table_column(fitting->exhibit->table, i);
        int most = tight && columns_is_context(column) ? NARROWEST_CONTEXT : ROOMY_TEXT;
        int heading = text_columns(table_heading(fitting->exhibit->table, i));
        if (fitting->shown[i])
            width += MAX(MIN(fitting->exhibit->widths[i], most), heading) + COLUMN_GAP - tight;
    }
    return width <= fitting->room - tight;
}

/* Shows the columns from `first` to `last` if they hold anything and there is room for all. */
static void offer(ColumnFitting *fitting, guint first, guint last, gboolean tight)
{
    if (fitting->shown[first] || fitting->shown[last] || !fitting->exhibit->widths[first])
        return;
    fitting->shown[first] = fitting->shown[last] = TRUE;
    fitting->shown[first] = fitting->shown[last] = fits(fitting, tight);
}

/* Whether this column and the next mean little apart, like mean_a and mean_b. */
static gboolean opens_pair(const ColumnFitting *fitting, guint column)
{
    static const char *const endings[][2] = {{"a", "b"}, {"low", "high"}};
    for (gsize i = 0; i < G_N_ELEMENTS(endings) && column + 1 < fitting->count; i++)
        if (g_str_has_suffix(name_of(fitting, column), endings[i][0]) &&
            g_str_has_suffix(name_of(fitting, column + 1), endings[i][1]))
            return TRUE;
    return FALSE;
}

/* What kind of word it was and whose is worth some of its context, which the pane has in full. */
static void trade_context(ColumnFitting *fitting)
{
    const Table *table = fitting->exhibit->table;
    static const char *const names[] = {"ref_phenomenon", "speaker", "system"};
    for (gsize i = 0; i < G_N_ELEMENTS(names) && table_find_column(table, "left") >= 0; i++) {
        int column = table_find_column(table, names[i]);
        if (column >= 0 && !filter_names_one(fitting->query, names[i]))
            offer(fitting, column, column, TRUE);
    }
}

/* The n-grams' sums and means say the same, and a sum over systems beside one system's count would
 * read backwards. The table has chosen the pair that can be compared. */
static gboolean has_twin(const ColumnFitting *fitting, guint column)
{
    const Table *table = fitting->exhibit->table;
    return table_find_column(table, "count_a") >= 0 && table_find_column(table, "mean_a") >= 0 &&
           g_strv_contains((const char *[]){"count_a", "mean_a", NULL}, name_of(fitting, column));
}

/* Minor columns get the room that is left, those that tell rows apart before the others. */
static void add_minor_columns(ColumnFitting *fitting)
{
    const gboolean *constant = fitting->exhibit->constant;
    trade_context(fitting);
    for (int late = FALSE; late <= TRUE; late++)
        for (guint first = 0, last; first < fitting->count; first = last + 1) {
            last = first + opens_pair(fitting, first);
            gboolean names_rows = first == 0 && !fitting->exhibit->has_places &&
                                  !filter_names_one(fitting->query, name_of(fitting, first));
            if ((constant[first] && constant[last] && !names_rows) == late &&
                !has_twin(fitting, first))
                offer(fitting, first, last, FALSE);
        }
}

void columns_choose(GArray *shown, const Exhibit *exhibit, const Query *query, int room)
{
    guint count = table_column_count(exhibit->table);
    g_autofree gboolean *wanted = g_new0(gboolean, count);
    ColumnFitting fitting = {exhibit, query, count, wanted, room};
    const char *const *named = (const char *const *)query->columns;
    for (guint column = 0; column < count; column++)
        wanted[column] = named ? g_strv_contains(named, name_of(&fitting, column))
                               : !is_minor(exhibit, query, column);
    if (!named)
        add_minor_columns(&fitting);

    g_array_set_size(shown, 0);
    int words = -1;
    for (guint column = 0; column < count; column++) {
        if (!wanted[column] && (column + 1 < count || shown->len))
            continue;
        words = g_str_equal(name_of(&fitting, column), "ref") ? (int)shown->len : words;
        /* As in a concordance, the words stand between their contexts. */
        gboolean leads = words >= 0 && g_str_equal(name_of(&fitting, column), "left");
        g_array_insert_val(shown, leads ? (guint)words : shown->len, column);
    }
}
