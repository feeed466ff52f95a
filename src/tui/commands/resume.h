/* Remembers where the browser was in each database, in the user's state folder. Nothing here is
 * worth an error: without that folder the browser simply opens at the overview. */
#pragma once

#include "tui/state.h"

/* Notes the current view and those that it was opened from. */
void resume_note(const Browser *browser);
/* Goes back there from the overview, unless the browser was started with a filter. */
void resume_go_back(Browser *browser);

/* The two halves of that, without a file. The second returns whether it leads past the overview. */
GKeyFile *resume_describe(const Browser *browser);
gboolean resume_follow(Browser *browser, GKeyFile *notes);
