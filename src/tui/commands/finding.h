/* Incremental search through the items of a view. */
#pragma once

#include "tui/views/view.h"

void finding_ask(Browser *browser, View *view, Action action);
void finding_repeat(Browser *browser, View *view, Action action);
gboolean finding_can_repeat(const Browser *browser, const View *view);
/* Whether the current search finds something in the text. */
gboolean finding_matches(const Browser *browser, const char *text);
