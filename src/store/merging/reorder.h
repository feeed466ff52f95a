/* Puts a corpus that was joined from shards into the order that one run would have given it. */
#pragma once

#include "store/database.h"

/* `seams` holds the ids of the utterances at which later shards begin. A recording's utterances
 * come together, in order of time if they have times. Where every shard is sorted by name, by bytes
 * or by the numbers in the names, so is the whole; else the shards keep their order. */
gboolean reorder_corpus(const Database *database, gint64 corpus, GHashTable *seams, GError **error);
