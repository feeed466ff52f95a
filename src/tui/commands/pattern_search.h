/* Searching the transcripts by pattern. The pattern becomes part of the filter. */
#pragma once

#include "tui/views/view.h"

/* Asks for a pattern, and opens the list of the places that it finds. */
void pattern_search_ask(Browser *browser, View *view, Action action);
/* Asks for a pattern, and narrows the current view to it. */
void pattern_search_ask_filter(Browser *browser);
/* Asks for a list of key terms, and makes it part of the filter. */
void pattern_search_ask_terms(Browser *browser);
