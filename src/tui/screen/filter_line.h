/* The line that shows the filter, and how much each of its terms hides. */
#pragma once

#include "tui/views/view.h"

/* Cuts the lines it needs off the top of `area`. The counts follow once a job has made them. */
void filter_line_draw(Browser *browser, Rect *area);
void filter_effect_clear(FilterEffect *effect);
