/* Takes over the terminal, reads its keys, and gives it back whatever happens. */
#pragma once

#include "base/error.h"
#include "tui/screen/keymap.h"

typedef struct Terminal Terminal;

/* Fails unless standard input and output are a terminal that can place its cursor. */
gboolean terminal_check(GError **error);

/* Only one can be open, and only the thread that opened it may use it. Threads started meanwhile
 * inherit a mask that leaves the terminal's signals to that one. */
Terminal *terminal_open(GError **error);
void terminal_close(Terminal *terminal);

/* Waits for a key if one is wanted, a new size, a byte on `other` or the timeout (none if
 * negative). Returns FALSE once the terminal is gone or a signal has asked us to stop. */
gboolean terminal_wait(Terminal *terminal, gboolean wants_key, int other, int milliseconds);
/* Returns FALSE if no key is waiting. */
gboolean terminal_read(Terminal *terminal, Keystroke *key);

/* Tells a terminal that knows right-to-left text whether we put it in order ourselves. */
void terminal_set_visual_order(Terminal *terminal, gboolean visual);
