#include "tui/commands/shaping.h"

#include "export/display.h"
#include "tui/commands/filtering.h"
#include "tui/commands/navigate.h"
#include "tui/commands/saving.h"
#include "tui/dialogs/picker.h"
#include "tui/dialogs/prompt.h"

enum { TAG_DEFAULT = -1 };

static void table_picked(Browser *browser, const Picked *picked)
{
    if (!picked->by_ticks) {
        navigate_open_table(browser, picked->choice->name);
        return;
    }
    g_ptr_array_set_size(browser->marked, 0);
    for (GStrv name = picked->names; *name; name++)
        g_ptr_array_add(browser->marked, query_with_filter(*name, browser_view(browser)->scope));
    saving_report_marks(browser);
}

/* Adds the tables that answer one question; or with QUESTION_COUNT those that have no data. */
static void add_tables(Picker *picker, const Browser *browser, Question question)
{
    const char *title = question < QUESTION_COUNT ? _(question_titles[question])
                                                  : _("Nothing to show in this database");
    for (const TableEntry *const *entry = catalogue_entries(); *entry; entry++) {
        const char *name = (*entry)->name,
                   *lack = catalogue_lacks(*entry, browser_dataset(browser));
        if ((lack ? QUESTION_COUNT : catalogue_question(*entry)) != question)
            continue;
        if (title)
            picker_add_section(picker, g_steal_pointer(&title));
        g_autofree char *help =
            lack ? g_strdup_printf("%s: %s", name, _(lack)) : g_strdup(_((*entry)->help));
        picker_add(picker, (Choice){name, navigate_table_title(name), .help = help});
        if (g_str_equal(name, browser_view(browser)->query->table))
            picker_start_here(picker);
    }
}

void shaping_pick_table(Browser *browser, G_GNUC_UNUSED View *view, G_GNUC_UNUSED Action action)
{
    static const Hint hints[] = {
        {PRESS_ENTER, N_("open")}, {' ', N_("mark for export")}, {PRESS_ESCAPE, N_("cancel")}, {0}};
    static const PickerClass class = {PICK_SOME, .hints = hints, .picked = table_picked,
                                      .help_below = TRUE};
    Picker *picker = picker_new(&class, _("All tables"), NULL);
    for (Question question = 0; question <= QUESTION_COUNT; question++)
        add_tables(picker, browser, question);
    picker_show(browser, picker);
}

static void groups_picked(Browser *browser, const Picked *picked)
{
    const View *view = browser_view(browser);
    g_autoptr(Query) query = query_copy(view->query);
    g_autofree char *keys = g_strjoinv(",", picked->names);
    g_strfreev(query->by);
    query->by = *keys && !g_str_equal(keys, "corpus") ? g_strdupv(picked->names) : NULL;
    /* These may name a key that is no longer a column. */
    g_clear_pointer(&query->columns, g_strfreev);
    int sorted = query->sort
                     ? table_find_column(view->exhibit->table, query->sort + (*query->sort == '-'))
                     : -1;
    if (sorted < 0 || !display_aligns_right(table_column(view->exhibit->table, sorted)))
        g_clear_pointer(&query->sort, g_free);
    navigate_vary(browser, query, view->scope);
}

static void show_groups(Browser *browser, GStrv keys)
{
    static const PickerClass class = {PICK_SOME, .picked = groups_picked};
    const char *const *by = (const char *const *)browser_view(browser)->query->by;
    Picker *picker = picker_new(&class, _("Group by"), NULL);
    for (; *keys; keys++)
        picker_add(picker, (Choice){*keys, .help = filtering_explain_key(*keys),
                                    .ticked = by && g_strv_contains(by, *keys)});
    picker_show(browser, picker);
}

void shaping_pick_groups(Browser *browser, G_GNUC_UNUSED View *view, G_GNUC_UNUSED Action action)
{
    filtering_with_keys(browser, show_groups);
}

gboolean shaping_can_group(G_GNUC_UNUSED const Browser *browser, const View *view)
{
    return view->exhibit && view->exhibit->entry->groups;
}

const char *shaping_sort_sign(const Query *query, const char *column)
{
    int direction = query_sort_direction(query, column);
    return direction == 0 ? "" : direction > 0 ? "▲" : "▼";
}

void shaping_sort(Browser *browser, const char *column, gboolean falling)
{
    g_autoptr(Query) query = query_copy(browser_view(browser)->query);
    g_free(query->sort);
    query->sort = column ? g_strconcat(falling ? "-" : "", column, NULL) : NULL;
    navigate_reshape(browser, query);
}

void shaping_sort_naturally(Browser *browser, const Column *column)
{
    const char *sign = shaping_sort_sign(browser_view(browser)->query, column->name);
    shaping_sort(browser, column->name,
                 *sign ? g_str_equal(sign, "▲") : display_aligns_right(column));
}

static void sort_picked(Browser *browser, const Picked *picked)
{
    const Table *table = browser_view(browser)->exhibit->table;
    int column = table_find_column(table, picked->choice->name);
    if (picked->choice->tag == TAG_DEFAULT || column < 0)
        shaping_sort(browser, NULL, FALSE);
    else
        shaping_sort_naturally(browser, table_column(table, column));
}

void shaping_pick_sort_from(Browser *browser, const View *view, guint current)
{
    static const Hint hints[] = {
        {PRESS_ENTER, N_("sort, or turn the order around")}, {PRESS_ESCAPE, N_("cancel")}, {0}};
    static const PickerClass class = {PICK_ONE, .hints = hints, .picked = sort_picked};
    Picker *picker = picker_new(&class, _("Sort by"), NULL);
    for (guint i = 0; i < table_column_count(view->exhibit->table); i++) {
        const Column *column = table_column(view->exhibit->table, i);
        picker_add(picker,
                   (Choice){column->name, .details = {shaping_sort_sign(view->query, column->name)},
                            .help = column->help ? _(column->help) : NULL});
        if (i == current)
            picker_start_here(picker);
    }
    picker_add(picker, (Choice){_("(default)"), .tag = TAG_DEFAULT});
    picker_show(browser, picker);
}

void shaping_pick_sort(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    shaping_pick_sort_from(browser, view, 0);
}

/* Without a value, the option goes back to its default. */
static gboolean set_option(Browser *browser, const char *name, const char *value, GError **error)
{
    g_autoptr(Query) query = query_copy(browser_view(browser)->query);
    g_hash_table_remove(query->options, name);
    if (value && !query_set(query, name, value, error))
        return FALSE;
    navigate_reshape(browser, query);
    return TRUE;
}

static gboolean option_typed(Browser *browser, const char *text, void *name, GError **error)
{
    return set_option(browser, name, *text ? text : NULL, error);
}

static void pick_side(Browser *browser, const char *first);

static void side_picked(Browser *browser, const Picked *picked)
{
    if (!picked->subject) {
        pick_side(browser, picked->choice->name);
        return;
    }
    g_autofree char *sides =
        query_join_list((const char *[]){picked->subject, picked->choice->name, NULL});
    set_option(browser, "versus", sides, NULL);
}

static void add_side(Picker *picker, GHashTable *listed, const char *name, const char *help)
{
    if (g_hash_table_add(listed, (char *)name))
        picker_add(picker, (Choice){name, .help = help});
}

/* Asks for one side of a comparison, and then for the other. */
static void pick_side(Browser *browser, const char *first)
{
    static const PickerClass class = {PICK_ONE, .picked = side_picked};
    g_autofree char *title =
        first ? g_strdup_printf(_("Compare %s with"), first) : g_strdup(_("Compare"));
    Picker *picker = picker_new(&class, title, first);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    if (first)
        g_hash_table_add(listed, (char *)first);
    add_side(picker, listed, "ref", _("The reference"));
    const Dataset *dataset = browser_dataset(browser);
    for (gsize i = 0; i < dataset->corpora.count; i++) {
        const Corpus *corpus = &dataset->corpora.items[i];
        if (filtering_admits_corpus(browser_view(browser)->query, corpus))
            for (gsize j = 0; j < corpus->systems.count; j++)
                add_side(picker, listed, corpus->systems.items[j].name, NULL);
    }
    add_side(picker, listed, "asr", _("All recognisers"));
    add_side(picker, listed, "human", _("All human transcribers"));
    picker_show(browser, picker);
}

static void option_picked(Browser *browser, const Picked *picked)
{
    static const Hint hints[] = {
        {PRESS_ENTER, N_("set; left empty, the default")}, {PRESS_ESCAPE, N_("cancel")}, {0}};
    static const PromptClass prompt = {hints, .accept = option_typed};
    const QueryOption *option = &query_options()[picked->choice->tag];
    if (picked->key == PRESS_DELETE) {
        set_option(browser, option->name, NULL, NULL);
    } else if (!option->argument) {
        gboolean is_set = query_option(browser_view(browser)->query, option->name) != NULL;
        set_option(browser, option->name, is_set ? NULL : "", NULL);
    } else if (g_str_equal(option->name, "versus")) {
        pick_side(browser, NULL);
    } else {
        g_autofree char *label = g_strdup_printf("%s (%s):", option->name, option->argument);
        prompt_show(browser, &prompt, label, _(option->help), (char *)option->name);
    }
}

void shaping_pick_option(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    static const Hint hints[] = {{PRESS_ENTER, N_("change")},
                                 {PRESS_DELETE, N_("default")},
                                 {PRESS_ESCAPE, N_("cancel")},
                                 {0}};
    static const PickerClass class = {PICK_ONE, .hints = hints, .extra_keys = {PRESS_DELETE},
                                      .picked = option_picked};
    Picker *picker = picker_new(&class, _("Options"), NULL);
    const QueryOption *options = query_options();
    for (int i = 0; options[i].name; i++) {
        if (!g_strv_contains(view->exhibit->entry->options, options[i].name))
            continue;
        const char *value = query_option(view->query, options[i].name);
        if (!options[i].argument)
            value = value ? _("on") : _("off");
        picker_add(picker, (Choice){options[i].name, .details = {value}, .help = _(options[i].help),
                                    .tag = i});
    }
    picker_show(browser, picker);
}

gboolean shaping_has_options(G_GNUC_UNUSED const Browser *browser, const View *view)
{
    return view->exhibit && view->exhibit->entry->options && *view->exhibit->entry->options;
}

/* The text is the number of rows, and perhaps a seed after it. */
static gboolean sample_typed(Browser *browser, const char *text, G_GNUC_UNUSED void *data,
                             GError **error)
{
    const View *view = browser_view(browser);
    g_autoptr(Query) query = query_copy(view->query);
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_auto(GStrv) numbers = g_strsplit(trimmed, " ", 2);
    query->sample = -1;
    if (numbers[0] && (!query_set(query, "sample", numbers[0], error) ||
                       (numbers[1] && !query_set(query, "seed", g_strchug(numbers[1]), error))))
        return FALSE;
    navigate_vary(browser, query, view->scope);
    return TRUE;
}

void shaping_ask_sample(Browser *browser, G_GNUC_UNUSED View *view, G_GNUC_UNUSED Action action)
{
    static const Hint hints[] = {
        {PRESS_ENTER, N_("draw; left empty, all rows")}, {PRESS_ESCAPE, N_("cancel")}, {0}};
    static const PromptClass class = {hints, .accept = sample_typed};
    prompt_show(
        browser, &class, _("Rows to draw:"),
        _("The same number always draws the same rows. For others, add a seed, as in “20 7”."),
        NULL);
}

gboolean shaping_can_sample(G_GNUC_UNUSED const Browser *browser, const View *view)
{
    return view->exhibit && view->exhibit->has_places;
}
