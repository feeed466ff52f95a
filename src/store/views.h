/* The documented SQL views. */
#pragma once

#include "store/database.h"

/* Makes each view that is missing or differs from this program's. */
gboolean views_refresh(const Database *database, GError **error);
