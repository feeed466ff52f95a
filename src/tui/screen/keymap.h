/* Keys, and the named actions that they stand for. */
#pragma once

#include <glib.h>

/* Keys that are no character; they lie beyond Unicode. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 0x1B,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACKSPACE,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_F1,
    PRESS_CLICK,
};
#define CONTROL(letter) ((letter)&0x1F)

typedef struct {
    gunichar code;
    int y; /* of a click */
    int x;
} Keystroke;

/* In the order of the help and of the bar of keys. */
typedef enum {
    ACTION_NONE,
    ACTION_SEARCH,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_HOME,
    ACTION_END,
    ACTION_OPEN,
    ACTION_BACK,
    ACTION_FORWARD,
    ACTION_NEXT_HIT,
    ACTION_PREVIOUS_HIT,
    ACTION_NEXT_ERROR,
    ACTION_PREVIOUS_ERROR,
    ACTION_NEXT_TURN,
    ACTION_PREVIOUS_TURN,
    ACTION_AS_WRITTEN,
    ACTION_STACKED_SYSTEMS,
    ACTION_PLAY,
    ACTION_PLAY_TURN,
    ACTION_SLOWER,
    ACTION_REPLAY,
    ACTION_SAMPLE,
    ACTION_CODING,
    ACTION_NOTE,
    ACTION_CORRECT,
    ACTION_RELABEL,
    ACTION_UNDO,
    ACTION_CORPUS,
    ACTION_LANGUAGE,
    ACTION_SYSTEM,
    ACTION_FILTER,
    ACTION_CLEAR_FILTER,
    ACTION_GROUP,
    ACTION_SORT,
    ACTION_SORT_RISING,
    ACTION_SORT_FALLING,
    ACTION_OPTIONS,
    ACTION_PICTURE,
    ACTION_DETAILS,
    ACTION_COLUMNS,
    ACTION_PANE,
    ACTION_MIRROR,
    ACTION_FIND,
    ACTION_NEXT_MATCH,
    ACTION_PREVIOUS_MATCH,
    ACTION_EXPORT,
    ACTION_SELECT,
    ACTION_MARK,
    ACTION_UNSELECT,
    ACTION_TAB_1,
    ACTION_TAB_2,
    ACTION_TAB_3,
    ACTION_TAB_4,
    ACTION_TAB_5,
    ACTION_TAB_6,
    ACTION_TABLES,
    ACTION_SAVED_VIEWS,
    ACTION_REDRAW,
    ACTION_HELP,
    ACTION_QUIT,
    ACTION_COUNT,
} Action;

typedef enum {
    BINDING_ESSENTIAL = 1 << 0, /* it stays in the bar when room is short */
    BINDING_ASKS = 1 << 1,      /* the keys after it may be text */
    BINDING_SOUND = 1 << 2,     /* it is in the bar only where recordings are known */
    BINDING_CODING = 1 << 3,    /* it is essential while the user is coding */
    BINDING_LISTS = 1 << 4,     /* it is essential in a list of places */
} BindingFlags;

/* Texts are marked for translation. A key of several actions means the first that applies. */
typedef struct {
    gunichar keys[4]; /* ending in 0 */
    const char *help;
    const char *word; /* for the bar of keys, or NULL to stay out of it */
    BindingFlags flags;
    const char *section; /* the heading that begins here in the help, or NULL */
} Binding;

const Binding *keymap_binding(Action action);
/* The first action after `after` that has this key, or ACTION_NONE. */
Action keymap_next_action(gunichar code, Action after);
char *keymap_key_name(gunichar code);

/* Where an action that moves up or down takes `position` among `count` items. */
guint keymap_move(Action action, guint position, guint count, int page);
/* The first of `count` items to show in `room` lines, near `top`, so that `position` is in view. */
guint keymap_scroll(guint top, guint position, guint count, int room);
/* Types or erases at the end of a line. Returns whether the key does that. */
gboolean keymap_edit(GString *line, gunichar code);
