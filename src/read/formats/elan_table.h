/* ELAN's export as text with a column for each tier. */
#pragma once

#include "read/reader.h"
#include "read/sheet.h"

/* How its header begins. */
#define ELAN_BEGIN "Begin Time - "

gboolean is_elan_table(const Sheet *sheet);
gboolean elan_table_read(Reader *reader, const Sheet *sheet, GError **error);
