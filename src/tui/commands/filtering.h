/* Choosing the filter, and telling what it hides. */
#pragma once

#include "tui/views/view.h"

/* The picker of corpora, languages or systems, by the action. */
void filtering_pick_place(Browser *browser, View *view, Action action);
/* The filter's terms, and the keys to make one for. */
void filtering_show_menu(Browser *browser, View *view, Action action);
void filtering_clear(Browser *browser, View *view, Action action);
gboolean filtering_has_terms(const Browser *browser, const View *view);
void filtering_toggle_term(Browser *browser, guint index);

/* Such as "category=content,function". */
char *filtering_describe_term(const Term *term);

/* Translated; NULL for an attribute. */
const char *filtering_explain_key(const char *key);

typedef void KeysFunction(Browser *browser, GStrv keys);
/* Calls `use` with the keys that can be filtered and grouped by, once they are known. */
void filtering_with_keys(Browser *browser, KeysFunction *use);
/* Whether the terms on corpus and language let it pass. */
gboolean filtering_admits_corpus(const Query *query, const Corpus *corpus);
/* Shows the current view with these values for the key, or without a term on it if they are NULL.
 */
void filtering_set_term(Browser *browser, const char *key, const char *const *values);
