/* Finds the repairs of a conversation in its words alone. */
#pragma once

#include "repairs/pairs.h"

/* Needs the words and the text of the dataset. Adds to `notes` what could not be looked for. */
RepairList *repair_list_search(const Dataset *dataset, GPtrArray *notes, GError **error);
