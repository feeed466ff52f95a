/* A dialog that shows a list of terms and what they mean, and scrolls. */
#pragma once

#include "tui/state.h"

typedef struct Pager Pager;

/* Shows an empty one, to be filled at once. */
Pager *pager_show(Browser *browser, const char *title);
void pager_add_heading(Pager *pager, const char *text);
/* Without a term the text takes the whole width. */
void pager_add(Pager *pager, const char *term, Style style, const char *text);
