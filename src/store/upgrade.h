/* Brings a database to the present format, one numbered step at a time. */
#pragma once

#include "store/database.h"

/* Runs the steps that the database lacks, within its transaction; an empty one has version 0. */
gboolean upgrade_database(Database *database, GError **error);
