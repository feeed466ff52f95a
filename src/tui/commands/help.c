#include "tui/commands/help.h"

#include "base/comma_list.h"
#include "tui/commands/actions.h"
#include "tui/commands/navigate.h"
#include "tui/commands/saving.h"
#include "tui/dialogs/pager.h"

/* The keys that reach the action here; all of them if it does not apply at the moment. */
static char *name_keys(const Browser *browser, Action action)
{
    GString *names = g_string_new(NULL);
    for (const gunichar *key = keymap_binding(action)->keys; *key; key++) {
        Action meant = actions_of_key(browser, *key);
        if (meant && meant != action)
            continue;
        g_autofree char *name = keymap_key_name(*key);
        comma_list_add(names, name);
    }
    return g_string_free(names, FALSE);
}

static void add_summary(Pager *pager, const Browser *browser)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const Binding *binding = keymap_binding(action);
        gunichar live = actions_live_key(browser, action);
        if (!(binding->flags & BINDING_ESSENTIAL) || !actions_is_offered(browser, action) || !live)
            continue;
        g_autofree char *key = keymap_key_name(live);
        g_string_append_printf(summary, "%s%s %s", summary->len ? " · " : "", key,
                               _(binding->word));
    }
    pager_add(pager, NULL, STYLE_PLAIN,
              _("Every count opens the errors behind it, and every error its transcript."));
    pager_add(pager, NULL, STYLE_PLAIN, summary->str);
}

void help_show_keys(Browser *browser, G_GNUC_UNUSED View *view, G_GNUC_UNUSED Action action)
{
    Pager *pager = pager_show(browser, _("Help: the keys of this view"));
    add_summary(pager, browser);
    const char *section = NULL;
    for (Action each = ACTION_NONE + 1; each < ACTION_COUNT; each++) {
        const Binding *binding = keymap_binding(each);
        section = binding->section ? binding->section : section;
        g_autofree char *keys = name_keys(browser, each);
        if (!*keys || !actions_exists(browser, each))
            continue;
        if (section)
            pager_add_heading(pager, g_dgettext(NULL, g_steal_pointer(&section)));
        pager_add(pager, keys, actions_applies(browser, each) ? STYLE_PLAIN : STYLE_MUTED,
                  _(binding->help));
    }
    pager_add_heading(pager, _("Mouse"));
    pager_add(pager, NULL, STYLE_PLAIN,
              _("Click a cell to go there and again to open it, a heading to sort, a filter to "
                "switch it off, or any tab, step or key. Hold Shift to select text."));
}

static void explain_cells(Pager *pager, const View *view)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *position = view_describe_row(view);
    pager_add_heading(pager, position);
    for (guint i = 0; i < table_column_count(view->exhibit->table); i++) {
        const Column *column = table_column(view->exhibit->table, i);
        pager_add(pager, column->name, STYLE_PLAIN,
                  exhibit_cell_text(view->exhibit, view->row, i, text));
        if (column->help)
            pager_add(pager, "", STYLE_MUTED, _(column->help));
    }
}

void help_explain_row(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    Pager *pager = pager_show(browser, navigate_table_title(view->query->table));
    pager_add(pager, NULL, STYLE_PLAIN, _(view->exhibit->entry->help));
    for (GStrv note = view->exhibit->notes; *note; note++)
        pager_add(pager, NULL, STYLE_PLAIN, *note);

    g_autofree char *command = saving_command(browser, view->query, NULL, G_MAXINT);
    pager_add_heading(pager, _("As a command"));
    pager_add(pager, NULL, STYLE_PLAIN, command);
    if (view_has_rows(browser, view))
        explain_cells(pager, view);
}
