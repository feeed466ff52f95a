#include "tui/screen/terminal.h"

#include "store/store.h"

#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_MILLISECONDS = 25, MOST_EMPTY_READS = 1000 };
enum { KEY_MOUSE_REPORT = KEY_MAX - 1, BUTTON_LEFT = 0, WHEEL_UP = 64, WHEEL_DOWN = 65 };

/* ECMA-48's bidirectional support mode. */
#define EXPLICIT_ORDER "\033[8l"
#define IMPLICIT_ORDER "\033[8h"
/* Mouse reports in decimal, which unlike the older kind reach beyond column 223. */
#define MOUSE_DECIMAL "\033[?1006h"
#define MOUSE_OFF "\033[?1006;1000l"

static const int polite_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP};
static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGQUIT};

struct Terminal {
    SCREEN *screen;
    sigset_t mask; /* as it was */
    struct sigaction actions[NSIG];
    struct termios modes;
    GString *farewell; /* undoes what curses did to the screen */
    gboolean visual_order;
    guint empty_reads;
    volatile sig_atomic_t stopped;
    volatile sig_atomic_t suspended;
};

/* Signal handlers have no other way to find it. */
static Terminal *volatile signalled;

static gboolean has_capability(const char *name)
{
    const char *text = tigetstr(name);
    return text && *text;
}

gboolean terminal_check(GError **error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return fail(error, _("the browser needs a terminal; “misheard export” writes the same "
                             "tables to a file or a pipe"));
    int status;
    gboolean usable = setupterm(NULL, STDOUT_FILENO, &status) == OK;
    if (usable) {
        usable = has_capability("cup");
        del_curterm(cur_term);
    }
    const char *name = g_getenv("TERM");
    return usable || fail(error,
                          _("the browser cannot draw on a terminal of type “%s”; set TERM, or "
                            "write the same tables with “misheard export”"),
                          name ? name : "");
}

static void send_text(const char *text)
{
    G_GNUC_UNUSED ssize_t written = write(STDOUT_FILENO, text, strlen(text));
}

static void note_signal(int number)
{
    if (number == SIGTSTP)
        signalled->suspended = TRUE;
    else
        signalled->stopped = TRUE;
}

static void rescue_terminal(int number)
{
    send_text(signalled->farewell->str);
    if (signalled->visual_order)
        send_text(IMPLICIT_ORDER);
    tcsetattr(STDIN_FILENO, TCSANOW, &signalled->modes);
    sigaction(number, &signalled->actions[number], NULL);
    raise(number);
}

static GString *compose_farewell(void)
{
    GString *farewell = g_string_new(has_mouse() ? MOUSE_OFF : "");
    for (const char *const *name = (const char *[]){"sgr0", "rmkx", "cnorm", "rmcup", NULL}; *name;
         name++)
        if (has_capability(*name)) {
            const char *text = tigetstr(*name);
            g_string_append_len(farewell, text, strcspn(text, "$")); /* less any padding */
        }
    return farewell;
}

static void catch_signals(Terminal *terminal, const int *numbers, gsize count, void (*handler)(int))
{
    for (gsize i = 0; i < count; i++) {
        struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
        sigaction(numbers[i], &action, &terminal->actions[numbers[i]]);
    }
}

static void release_signals(const Terminal *terminal, const int *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++)
        sigaction(numbers[i], &terminal->actions[numbers[i]], NULL);
}

/* These arrive only in terminal_wait(), so none is missed and none interrupts drawing. Curses
 * itself handles resizing. */
static void hold_signals(Terminal *terminal)
{
    sigset_t held;
    sigemptyset(&held);
    for (gsize i = 0; i < G_N_ELEMENTS(polite_signals); i++)
        sigaddset(&held, polite_signals[i]);
    sigaddset(&held, SIGWINCH);

    pthread_sigmask(SIG_BLOCK, &held, &terminal->mask);
}

/* Terminals send these whether or not their description says so. */
static void define_common_keys(void)
{
    static const struct {
        const char *text;
        int code;
    } keys[] = {{"\033[A", KEY_UP},          {"\033[B", KEY_DOWN},   {"\033[C", KEY_RIGHT},
                {"\033[D", KEY_LEFT},        {"\033[H", KEY_HOME},   {"\033[F", KEY_END},
                {"\033OH", KEY_HOME},        {"\033OF", KEY_END},    {"\033[1~", KEY_HOME},
                {"\033[4~", KEY_END},        {"\033[5~", KEY_PPAGE}, {"\033[6~", KEY_NPAGE},
                {"\033[<", KEY_MOUSE_REPORT}};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!key_defined(keys[i].text))
            define_key(keys[i].text, keys[i].code);
}

static void set_up_input(void)
{
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    if (!g_getenv("ESCDELAY"))
        set_escdelay(ESCAPE_MILLISECONDS);
    define_common_keys();
    if (mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL))
        send_text(MOUSE_DECIMAL);
    mouseinterval(0);
    curs_set(0);
}

Terminal *terminal_open(GError **error)
{
    if (!terminal_check(error))
        return NULL;
    Terminal *terminal = signalled = g_new0(Terminal, 1);
    tcgetattr(STDIN_FILENO, &terminal->modes);
    hold_signals(terminal);
    catch_signals(terminal, polite_signals, G_N_ELEMENTS(polite_signals), note_signal);
    /* Curses would let these outweigh every resize. */
    g_unsetenv("LINES");
    g_unsetenv("COLUMNS");
    terminal->screen = newterm(NULL, stdout, stdin);
    set_up_input();
    terminal->farewell = compose_farewell();
    catch_signals(terminal, fatal_signals, G_N_ELEMENTS(fatal_signals), rescue_terminal);
    return terminal;
}

static void give_back(Terminal *terminal)
{
    terminal_set_visual_order(terminal, FALSE);
    send_text(has_mouse() ? MOUSE_OFF : "");
    endwin();
}

/* Curses would do this itself, but it discards a signal that is waiting while it draws. */
static void suspend(Terminal *terminal)
{
    gboolean visual = terminal->visual_order;
    sigset_t held;
    terminal->suspended = FALSE;
    give_back(terminal);
    release_signals(terminal, (int[]){SIGTSTP}, 1);
    pthread_sigmask(SIG_SETMASK, &terminal->mask, &held);
    store_suspend_process();
    pthread_sigmask(SIG_SETMASK, &held, NULL);
    catch_signals(terminal, (int[]){SIGTSTP}, 1, note_signal);
    refresh();
    send_text(has_mouse() ? MOUSE_DECIMAL : "");
    terminal_set_visual_order(terminal, visual);
}

void terminal_close(Terminal *terminal)
{
    give_back(terminal);
    release_signals(terminal, fatal_signals, G_N_ELEMENTS(fatal_signals));
    pthread_sigmask(SIG_SETMASK, &terminal->mask, NULL);
    release_signals(terminal, polite_signals, G_N_ELEMENTS(polite_signals));
    delscreen(terminal->screen);
    g_string_free(terminal->farewell, TRUE);
    g_free(terminal);
    signalled = NULL;
}

gboolean terminal_wait(Terminal *terminal, gboolean wants_key, int other, int milliseconds)
{
    struct pollfd sources[] = {{STDIN_FILENO, wants_key ? POLLIN : 0, 0}, {other, POLLIN, 0}};
    struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    ppoll(sources, G_N_ELEMENTS(sources), milliseconds < 0 ? NULL : &limit, &terminal->mask);
    if (terminal->suspended)
        suspend(terminal);
    /* At the end of input the terminal is always ready, yet never gives a key. */
    if (sources[0].revents & POLLIN)
        terminal->empty_reads++;
    return !terminal->stopped && terminal->empty_reads < MOST_EMPTY_READS &&
           !(sources[0].revents & (POLLHUP | POLLERR | POLLNVAL));
}

static Keystroke mouse_key(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return (Keystroke){0};
    if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        return (Keystroke){.code = event.bstate & BUTTON4_PRESSED ? PRESS_UP : PRESS_DOWN};
    return (Keystroke){event.bstate & BUTTON1_PRESSED ? PRESS_CLICK : 0, event.y, event.x};
}

/* Reads the rest of "button;x;yM", for terminals whose description predates that form. */
static Keystroke reported_mouse_key(void)
{
    int numbers[3] = {0}, count = 0, next;
    timeout(ESCAPE_MILLISECONDS);
    while ((next = getch()) == ';' ? ++count < 3 : next >= '0' && next <= '9')
        if (next != ';')
            numbers[count] = MIN(numbers[count] * 10 + next - '0', G_MAXINT16);
    nodelay(stdscr, TRUE);
    if (numbers[0] == WHEEL_UP || numbers[0] == WHEEL_DOWN)
        return (Keystroke){.code = numbers[0] == WHEEL_UP ? PRESS_UP : PRESS_DOWN};
    return (Keystroke){next == 'M' && numbers[0] == BUTTON_LEFT ? PRESS_CLICK : 0, numbers[2] - 1,
                       numbers[1] - 1};
}

static Keystroke function_key(wint_t code)
{
    static const gunichar codes[KEY_MAX] = {
        [KEY_UP] = PRESS_UP,         [KEY_DOWN] = PRESS_DOWN,     [KEY_LEFT] = PRESS_LEFT,
        [KEY_RIGHT] = PRESS_RIGHT,   [KEY_PPAGE] = PRESS_PAGE_UP, [KEY_NPAGE] = PRESS_PAGE_DOWN,
        [KEY_HOME] = PRESS_HOME,     [KEY_END] = PRESS_END,       [KEY_ENTER] = PRESS_ENTER,
        [KEY_BTAB] = PRESS_BACK_TAB, [KEY_DC] = PRESS_DELETE,     [KEY_BACKSPACE] = PRESS_BACKSPACE,
        [KEY_F(1)] = PRESS_F1,
    };
    if (code == KEY_MOUSE_REPORT)
        return reported_mouse_key();
    return code == KEY_MOUSE ? mouse_key() : (Keystroke){.code = code < KEY_MAX ? codes[code] : 0};
}

static Keystroke character_key(wint_t code)
{
    if (code == '\b' || code == 0x7F)
        return (Keystroke){.code = PRESS_BACKSPACE};
    return (Keystroke){.code = code == '\r' ? PRESS_ENTER : code};
}

gboolean terminal_read(Terminal *terminal, Keystroke *key)
{
    do {
        wint_t code;
        /* Reading from a window would first show it, finished or not. */
        untouchwin(stdscr);
        int kind = get_wch(&code);
        if (kind == ERR)
            return FALSE;
        terminal->empty_reads = 0;
        *key = kind == KEY_CODE_YES ? function_key(code) : character_key(code);
    } while (!key->code);
    return TRUE;
}

void terminal_set_visual_order(Terminal *terminal, gboolean visual)
{
    if (visual != terminal->visual_order)
        send_text(visual ? EXPLICIT_ORDER : IMPLICIT_ORDER);
    terminal->visual_order = visual;
}
