/* The keys that ask what other systems did with the same utterance or word. Each passes a spot if
 * its condition holds for all the systems that the term names. */
#pragma once

#include "query/key.h"

gboolean other_systems_open(Key *key, const Query *query, GError **error);

guint32 others_have_output(Key *key, Spot *spot);
guint32 others_have_word_right(Key *key, Spot *spot);
guint32 others_have_word_wrong(Key *key, Spot *spot);
guint32 others_have_word_scored(Key *key, Spot *spot);
