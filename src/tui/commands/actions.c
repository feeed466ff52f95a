#include "tui/commands/actions.h"

#include "tui/commands/coding.h"
#include "tui/commands/filtering.h"
#include "tui/commands/finding.h"
#include "tui/commands/help.h"
#include "tui/commands/named_views.h"
#include "tui/commands/navigate.h"
#include "tui/commands/pattern_search.h"
#include "tui/commands/playing.h"
#include "tui/commands/saving.h"
#include "tui/commands/shaping.h"

static gboolean can_go_back(const Browser *browser, G_GNUC_UNUSED const View *view)
{
    return browser->position > 0;
}

static gboolean can_go_forward(const Browser *browser, G_GNUC_UNUSED const View *view)
{
    return browser->position + 1 < browser->history->len;
}

static void travel(Browser *browser, G_GNUC_UNUSED View *view, Action action)
{
    navigate_to(browser, action == ACTION_BACK ? browser->position - 1 : browser->position + 1);
}

static void open_tab(Browser *browser, G_GNUC_UNUSED View *view, Action action)
{
    navigate_open_table(browser, navigate_tab_table(action));
}

static void redraw(Browser *browser, G_GNUC_UNUSED View *view, Action action)
{
    browser->canvas.visual_order ^= action == ACTION_MIRROR;
    terminal_set_visual_order(browser->terminal, browser->canvas.visual_order);
    canvas_forget_screen();
}

static void quit(Browser *browser, G_GNUC_UNUSED View *view, G_GNUC_UNUSED Action action)
{
    browser->done = TRUE;
}

static const Handler general_handlers[] = {
    {ACTION_SEARCH, pattern_search_ask, NULL},
    {ACTION_BACK, travel, can_go_back},
    {ACTION_FORWARD, travel, can_go_forward},
    {ACTION_PLAY, playing_act, playing_applies},
    {ACTION_PLAY_TURN, playing_act, playing_applies},
    {ACTION_SLOWER, playing_act, playing_applies},
    {ACTION_REPLAY, playing_act, playing_applies},
    {ACTION_SAMPLE, shaping_ask_sample, shaping_can_sample},
    {ACTION_CODING, coding_act, coding_applies},
    {ACTION_NOTE, coding_act, coding_can_edit},
    {ACTION_CORRECT, coding_act, coding_can_edit},
    {ACTION_RELABEL, coding_act, coding_can_edit},
    {ACTION_UNDO, coding_act, coding_can_undo},
    {ACTION_SAVED_VIEWS, named_views_pick, NULL},
    {ACTION_CORPUS, filtering_pick_place, NULL},
    {ACTION_LANGUAGE, filtering_pick_place, NULL},
    {ACTION_SYSTEM, filtering_pick_place, NULL},
    {ACTION_FILTER, filtering_show_menu, NULL},
    {ACTION_CLEAR_FILTER, filtering_clear, filtering_has_terms},
    {ACTION_GROUP, shaping_pick_groups, shaping_can_group},
    {ACTION_SORT, shaping_pick_sort, view_has_rows},
    {ACTION_OPTIONS, shaping_pick_option, shaping_has_options},
    {ACTION_DETAILS, help_explain_row, view_has_exhibit},
    {ACTION_MIRROR, redraw, NULL},
    {ACTION_FIND, finding_ask, NULL},
    {ACTION_NEXT_MATCH, finding_repeat, finding_can_repeat},
    {ACTION_PREVIOUS_MATCH, finding_repeat, finding_can_repeat},
    {ACTION_EXPORT, saving_ask, NULL},
    {ACTION_MARK, saving_toggle_mark, NULL},
    {ACTION_UNSELECT, saving_unselect, saving_has_selection},
    {ACTION_TAB_1, open_tab, NULL},
    {ACTION_TAB_2, open_tab, NULL},
    {ACTION_TAB_3, open_tab, NULL},
    {ACTION_TAB_4, open_tab, NULL},
    {ACTION_TAB_5, open_tab, NULL},
    {ACTION_TAB_6, open_tab, NULL},
    {ACTION_TABLES, shaping_pick_table, NULL},
    {ACTION_REDRAW, redraw, NULL},
    {ACTION_HELP, help_show_keys, NULL},
    {ACTION_QUIT, quit, NULL},
    {0},
};

static const Handler *find_handler(const Browser *browser, Action action)
{
    const Handler *lists[] = {browser_view(browser)->class->handlers, general_handlers};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Handler *handler = lists[i]; handler->run; handler++)
            if (handler->action == action)
                return handler;
    return NULL;
}

gboolean actions_exists(const Browser *browser, Action action)
{
    return find_handler(browser, action) != NULL;
}

gboolean actions_applies(const Browser *browser, Action action)
{
    const Handler *handler = find_handler(browser, action);
    return handler && (!handler->applies || handler->applies(browser, browser_view(browser)));
}

gboolean actions_is_offered(const Browser *browser, Action action)
{
    return actions_applies(browser, action) &&
           (!(keymap_binding(action)->flags & BINDING_SOUND) || playing_has_audio(browser));
}

Action actions_of_key(const Browser *browser, gunichar code)
{
    Action action = keymap_next_action(code, ACTION_NONE);
    while (action && !actions_applies(browser, action))
        action = keymap_next_action(code, action);
    return action;
}

gunichar actions_live_key(const Browser *browser, Action action)
{
    const gunichar *key = keymap_binding(action)->keys;
    while (*key && actions_of_key(browser, *key) != action)
        key++;
    return *key;
}

static void press(Browser *browser, gunichar code)
{
    if (browser->dialog) {
        browser->dialog->class->press(browser, browser->dialog, code);
        return;
    }
    if (coding_press(browser, code))
        return;
    Action action = actions_of_key(browser, code);
    if (action)
        find_handler(browser, action)->run(browser, browser_view(browser), action);
    else if (!keymap_next_action(code, ACTION_NONE))
        browser_say(browser, STYLE_PLAIN, _("That key does nothing; ? lists those that do."));
}

static void click(Browser *browser, ClickTarget spot)
{
    View *view = browser_view(browser);
    if (spot.kind == CLICK_KEY)
        press(browser, spot.a);
    else if (spot.kind == CLICK_DIALOG)
        browser->dialog->class->point(browser, browser->dialog, spot.a);
    else if (spot.kind == CLICK_VIEW)
        view->class->point(browser, view, spot.a, spot.b);
    else if (spot.kind == CLICK_CRUMB)
        navigate_to(browser, spot.a);
    else
        filtering_toggle_term(browser, spot.a);
}

void actions_press(Browser *browser, Keystroke key)
{
    g_clear_pointer(&browser->message, g_free);
    if (key.code != PRESS_CLICK) {
        press(browser, key.code);
        return;
    }
    const ClickTarget *spot = canvas_find_spot(&browser->canvas, key.y, key.x);
    if (spot)
        click(browser, *spot);
}
