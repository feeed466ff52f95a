/* Reads a database. */
#pragma once

#include "base/task.h"
#include "corpus/dataset.h"

/* Loads `parts` of all corpora as of one moment; with no parts, in a few milliseconds. Any thread
 * may call it. Refuses a file that is not a whole database of ours, and creates none. */
Dataset *store_load(const char *path, DatasetParts parts, Task *task, GError **error);
