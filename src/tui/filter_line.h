/* The line that shows the filter, and how much each of its terms hides. */
#pragma once

#include "tui/view.h"

/* Has the current view's filter counted, unless that is done or under way. */
void filter_line_follow(Browser *browser);
/* Cuts the lines it needs off the top of `area`. */
void filter_line_draw(Browser *browser, Rect *area);
void filter_effect_clear(FilterEffect *effect);
