/* What the report opens with: a few sentences on each corpus, made from its tables. */
#pragma once

#include "export/report/report.h"

/* Appends a paragraph each on the corpus's ranking, on what its systems lose most, on recordings
 * that are outliers, and on corrections of its reference, where there is something to say. */
void findings_append(GString *out, const Report *report, const Corpus *corpus);
