#include "tui/screen/keymap.h"

#include <glib/gi18n.h>

#define ESSENTIAL_QUESTION (BINDING_ESSENTIAL | BINDING_ASKS)

static const Binding bindings[ACTION_COUNT] = {
    [ACTION_SEARCH] = {{'S'},
                       N_("search the talk for words, tags or labels"),
                       N_("search"),
                       ESSENTIAL_QUESTION,
                       N_("Searching")},
    [ACTION_UP] = {.keys = {PRESS_UP, 'k'}, N_("move up"), .section = N_("Moving")},
    [ACTION_DOWN] = {.keys = {PRESS_DOWN, 'j'}, N_("move down")},
    [ACTION_LEFT] = {.keys = {PRESS_LEFT, PRESS_BACK_TAB}, N_("move left")},
    [ACTION_RIGHT] = {.keys = {PRESS_RIGHT, PRESS_TAB}, N_("move right")},
    [ACTION_PAGE_UP] = {.keys = {PRESS_PAGE_UP, CONTROL('B')}, N_("move a page up")},
    [ACTION_PAGE_DOWN] = {.keys = {PRESS_PAGE_DOWN, CONTROL('F')}, N_("move a page down")},
    [ACTION_HOME] = {.keys = {PRESS_HOME, 'g'}, N_("go to the start")},
    [ACTION_END] = {.keys = {PRESS_END, 'G'}, N_("go to the end")},
    [ACTION_OPEN] = {.keys = {PRESS_ENTER},
                     N_("open the evidence for what is under the cursor"),
                     N_("open"),
                     BINDING_ESSENTIAL},
    [ACTION_BACK] = {.keys = {PRESS_ESCAPE, PRESS_BACKSPACE},
                     N_("go back, or cancel long work"),
                     N_("back"),
                     BINDING_ESSENTIAL},
    [ACTION_FORWARD] = {.keys = {'F'}, N_("go forward again"), N_("forward")},
    [ACTION_NEXT_HIT] = {{'n'},
                         N_("go to the next row of the list that led here"),
                         N_("next hit"),
                         BINDING_ESSENTIAL,
                         N_("Reading")},
    [ACTION_PREVIOUS_HIT] = {.keys = {'N', 'p'},
                             N_("go to the previous row of that list"),
                             N_("previous")},
    [ACTION_NEXT_ERROR] = {.keys = {'n', '}'},
                           N_("go to the next error, whatever the filter"),
                           N_("next error"),
                           BINDING_ESSENTIAL},
    [ACTION_PREVIOUS_ERROR] = {.keys = {'N', 'p', '{'}, N_("go to the previous error")},
    [ACTION_NEXT_TURN] = {.keys = {']'}, N_("go to the next turn"), N_("next turn")},
    [ACTION_PREVIOUS_TURN] = {.keys = {'['}, N_("go to the previous turn")},
    [ACTION_AS_WRITTEN] = {.keys = {'w'},
                           N_("switch between scored words and the text as written"),
                           N_("as written"),
                           BINDING_ESSENTIAL},
    [ACTION_STACKED_SYSTEMS] = {.keys = {'y'},
                                N_("choose the systems to stack"),
                                N_("systems"),
                                BINDING_ASKS},
    [ACTION_PLAY] = {{'a'},
                     N_("play the word or row under the cursor, or stop"),
                     N_("play"),
                     BINDING_ESSENTIAL | BINDING_SOUND,
                     N_("Listening")},
    [ACTION_PLAY_TURN] = {.keys = {'A'},
                          N_("play the whole turn, or stop"),
                          N_("play turn"),
                          BINDING_SOUND},
    [ACTION_SLOWER] = {.keys = {'z'}, N_("switch between slow and full speed, and play")},
    [ACTION_REPLAY] = {.keys = {'Z'}, N_("play the last sound again")},
    [ACTION_SAMPLE] = {{'D'},
                       N_("draw a random sample of the rows"),
                       N_("sample"),
                       ESSENTIAL_QUESTION,
                       N_("Coding and correcting")},
    [ACTION_CODING] = {.keys = {'K'},
                       N_("start or stop coding; meanwhile the digits give codes"),
                       N_("code"),
                       ESSENTIAL_QUESTION},
    [ACTION_NOTE] = {.keys = {';'},
                     N_("write a note on this word"),
                     N_("note"),
                     BINDING_ASKS | BINDING_CODING},
    [ACTION_CORRECT] = {.keys = {'='}, N_("correct the reference here"), N_("mend"), BINDING_ASKS},
    [ACTION_RELABEL] = {.keys = {'L'},
                        N_("overrule this word's labels"),
                        N_("relabel"),
                        BINDING_ASKS},
    [ACTION_UNDO] = {.keys = {'U'},
                     N_("undo the last code, note or correction"),
                     N_("undo"),
                     BINDING_CODING},
    [ACTION_CORPUS] =
        {{'c'}, N_("choose a corpus"), N_("corpus"), ESSENTIAL_QUESTION, N_("Filtering")},
    [ACTION_LANGUAGE] = {.keys = {'l'},
                         N_("choose a language"),
                         N_("language"),
                         ESSENTIAL_QUESTION},
    [ACTION_SYSTEM] = {.keys = {'y'}, N_("choose a system"), NULL, BINDING_ASKS},
    [ACTION_FILTER] = {.keys = {'f'},
                       N_("filter by anything, or switch a filter off"),
                       N_("filter"),
                       ESSENTIAL_QUESTION},
    [ACTION_CLEAR_FILTER] = {.keys = {'x'}, N_("remove all filters"), N_("unfilter")},
    [ACTION_GROUP] = {.keys = {'b'},
                      N_("group by speaker, recording or any attribute"),
                      N_("group"),
                      ESSENTIAL_QUESTION,
                      N_("Showing")},
    [ACTION_SORT] = {.keys = {'s'}, N_("sort by a column"), N_("sort"), ESSENTIAL_QUESTION},
    [ACTION_SORT_RISING] = {.keys = {'<'}, N_("sort by this column, smallest first")},
    [ACTION_SORT_FALLING] = {.keys = {'>'}, N_("sort by this column, largest first")},
    [ACTION_OPTIONS] = {.keys = {'o'},
                        N_("set this table's options"),
                        N_("options"),
                        ESSENTIAL_QUESTION},
    [ACTION_PICTURE] = {.keys = {'p'}, N_("switch between table and picture"), N_("picture")},
    [ACTION_DETAILS] = {.keys = {'i'}, N_("explain this row and this table"), N_("explain")},
    [ACTION_COLUMNS] = {.keys = {'C'}, N_("choose columns"), N_("columns"), BINDING_ASKS},
    [ACTION_PANE] = {.keys = {'v'}, N_("hide or show the lower pane")},

    [ACTION_MIRROR] = {.keys = {'R'},
                       N_("turn right-to-left text around, if the terminal does not")},
    [ACTION_FIND] = {.keys = {'/'},
                     N_("find text or a regular expression"),
                     N_("find"),
                     ESSENTIAL_QUESTION,
                     N_("Finding")},
    [ACTION_NEXT_MATCH] = {.keys = {'n', CONTROL('N')},
                           N_("go to the next match"),
                           N_("next match")},
    [ACTION_PREVIOUS_MATCH] = {.keys = {'N', CONTROL('P')}, N_("go to the previous match")},
    [ACTION_EXPORT] = {.keys = {'e'},
                       N_("export this view, the selected rows or the marked tables"),
                       N_("export"),
                       ESSENTIAL_QUESTION,
                       N_("Exporting")},
    [ACTION_SELECT] = {.keys = {' '},
                       N_("select or unselect this row"),
                       N_("select"),
                       BINDING_LISTS},
    [ACTION_MARK] = {.keys = {'m'}, N_("mark or unmark this table, to export several at once")},
    [ACTION_UNSELECT] = {.keys = {'u'},
                         N_("unselect all rows and unmark all tables"),
                         N_("unselect")},
    [ACTION_TAB_1] = {.keys = {'1'}, N_("Overview"), .section = N_("Tables")},
    [ACTION_TAB_2] = {.keys = {'2'}, N_("Categories")},
    [ACTION_TAB_3] = {.keys = {'3'}, N_("Errors")},
    [ACTION_TAB_4] = {.keys = {'4'}, N_("N-grams")},
    [ACTION_TAB_5] = {.keys = {'5'}, N_("Utterances")},
    [ACTION_TAB_6] = {.keys = {'6'}, N_("Words")},
    [ACTION_TABLES] = {.keys = {'t'}, N_("All tables"), NULL, BINDING_ASKS},
    [ACTION_SAVED_VIEWS] = {.keys = {'V'},
                            N_("save this view under a name, or open a saved one"),
                            NULL,
                            BINDING_ASKS},
    [ACTION_REDRAW] = {.keys = {CONTROL('L')},
                       N_("draw the screen again"),
                       .section = N_("General")},
    [ACTION_HELP] = {.keys = {'?', PRESS_F1, 'h'},
                     N_("show this help"),
                     N_("help"),
                     BINDING_ESSENTIAL},
    [ACTION_QUIT] = {.keys = {'q'}, N_("leave the browser"), N_("quit"), BINDING_ESSENTIAL},
};

static const struct {
    gunichar code;
    const char *name;
} key_names[] = {
    {' ', NC_("key", "Space")},
    {PRESS_TAB, NC_("key", "Tab")},
    {PRESS_ENTER, NC_("key", "Enter")},
    {PRESS_ESCAPE, NC_("key", "Esc")},
    {PRESS_UP, NC_("key", "Up")},
    {PRESS_DOWN, NC_("key", "Down")},
    {PRESS_LEFT, NC_("key", "Left")},
    {PRESS_RIGHT, NC_("key", "Right")},
    {PRESS_PAGE_UP, NC_("key", "PgUp")},
    {PRESS_PAGE_DOWN, NC_("key", "PgDn")},
    {PRESS_HOME, NC_("key", "Home")},
    {PRESS_END, NC_("key", "End")},
    {PRESS_BACKSPACE, NC_("key", "Backspace")},
    {PRESS_DELETE, NC_("key", "Del")},
    {PRESS_BACK_TAB, NC_("key", "Shift-Tab")},
    {PRESS_F1, NC_("key", "F1")},
};

const Binding *keymap_binding(Action action)
{
    return &bindings[action];
}

Action keymap_next_action(gunichar code, Action after)
{
    for (Action action = after + 1; action < ACTION_COUNT; action++)
        for (const gunichar *key = bindings[action].keys; *key; key++)
            if (*key == code)
                return action;
    return ACTION_NONE;
}

char *keymap_key_name(gunichar code)
{
    for (gsize i = 0; i < G_N_ELEMENTS(key_names); i++)
        if (key_names[i].code == code)
            return g_strdup(g_dpgettext2(NULL, "key", key_names[i].name));
    if (code < ' ')
        return g_strdup_printf(_("Ctrl-%c"), (char)code + '@');
    return g_strdup_printf("%c", (char)code);
}

guint keymap_move(Action action, guint position, guint count, int page)
{
    const gint64 steps[ACTION_COUNT] = {
        [ACTION_UP] = -1,
        [ACTION_DOWN] = 1,
        [ACTION_PAGE_UP] = -MAX(page, 1),
        [ACTION_PAGE_DOWN] = MAX(page, 1),
        [ACTION_HOME] = -(gint64)count,
        [ACTION_END] = count,
    };
    gint64 target = position + steps[action];
    return count ? CLAMP(target, 0, count - 1) : 0;
}

guint keymap_scroll(guint top, guint position, guint count, int room)
{
    gint64 lines = MAX(room, 1);
    gint64 first = CLAMP(top, position - lines + 1, position);
    return MAX(MIN(first, count - lines), 0);
}

static void erase_character(GString *line)
{
    if (line->len)
        g_string_truncate(line, g_utf8_prev_char(line->str + line->len) - line->str);
}

gboolean keymap_edit(GString *line, gunichar code)
{
    if (code == PRESS_BACKSPACE) {
        erase_character(line);
    } else if (code == CONTROL('U')) {
        g_string_truncate(line, 0);
    } else if (code == CONTROL('W')) {
        do
            erase_character(line);
        while (line->len && !strchr(" /", line->str[line->len - 1]));
    } else if (g_unichar_validate(code) && !g_unichar_iscntrl(code)) {
        g_string_append_unichar(line, code);
    } else {
        return FALSE;
    }
    return TRUE;
}
