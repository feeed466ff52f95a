/* Excel's workbooks. */
#pragma once

#include "read/office/office.h"
#include "read/office/package.h"

/* Appends one sheet of the workbook in `part`, with tabs between cells and quoted as in CSV. */
gboolean xlsx_read(Package *package, const char *part, const SheetChoice *choice, GString *out,
                   GError **error);
