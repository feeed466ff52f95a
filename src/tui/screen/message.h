/* Words the messages of tables, which also serve the command line, for the browser. */
#pragma once

#include <glib.h>

/* A copy in which a table's options and filters go by their names in the browser, followed by the
 * key that sets them. The options of other commands, such as `index --meta`, stay as they are. */
char *message_for_browser(const char *text);
