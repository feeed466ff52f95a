/* Saving the current view in the database under a name, and opening those that are saved. */
#pragma once

#include "tui/views/view.h"

void named_views_pick(Browser *browser, View *view, Action action);
