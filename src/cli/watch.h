/* Watches long work: shows its progress on a terminal and lets Ctrl-C end it cleanly. */
#pragma once

#include "base/task.h"

typedef struct Watch Watch;

/* Until watch_free(), a signal to stop cancels the task instead, so that the work can tidy up. A
 * second one stops at once. Progress is shown only with a `label`. One watch at a time. */
Watch *watch_new(const char *label);
Task *watch_task(Watch *watch);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

/* Ends the program by the signal that a watch held back, if any, as shells expect. */
void watch_pass_on_signal(void);
