/* The keys that filter and group words by the key term that they belong to. */
#pragma once

#include "query/key.h"

gboolean term_key_open(Key *key, const Query *query, GError **error);
void term_key_free(void *state);

/* Of the mention that is being visited, or else the one that the pair counts under. */
guint32 term_code(Key *key, Spot *spot);
guint32 term_class_code(Key *key, Spot *spot);
guint32 term_outcome_code(Key *key, Spot *spot);
/* Whether there is such a mention; and whether the spot's result has any. */
guint32 term_has_pair(Key *key, Spot *spot);
gboolean term_has_any_pair(Key *key, Spot *spot);
