/* The key that passes the places that a term names (corpus/place.h). */
#pragma once

#include "query/key.h"

/* A place that is malformed, or whose text is not in the dataset, is an error. */
gboolean places_open(Key *key, const Query *query, GError **error);
void places_free(void *state);

guint32 places_have_pair(Key *key, Spot *spot);
gboolean places_have_utterance(Key *key, Spot *spot);
