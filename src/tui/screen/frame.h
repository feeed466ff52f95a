/* Draws the whole screen: tabs, breadcrumb, filter, the view, messages and the bar of keys. */
#pragma once

#include "tui/state.h"

/* Draws without showing. Views learn their size and what a click means from it. */
void frame_draw(Browser *browser);
