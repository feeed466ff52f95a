/* The errors of one system that another does not make, and the key that passes them. */
#pragma once

#include "query/key.h"

/* A flag for each pair of a result. */
typedef ARRAY_OF(guint8) PairFlags;

/* Flags the errors of `own` that `other`, a result for the same utterance, avoids. It avoids a
 * substitution or deletion if it has the word right, and an insertion unless it inserts the same
 * word between the same reference words. If the two took different NIST alternatives, errors on
 * the same word are the same error wherever they stand. */
void find_avoided_errors(PairFlags *avoided, Place own, Place other);

gboolean avoided_open(Key *key, const Query *query, GError **error);
void avoided_free(void *state);
/* Whether the pair is an error that the named system avoids. That system's result must pass the
 * query's conditions on utterances too, as in every comparison. */
guint32 avoided_by_other(Key *key, Spot *spot);
