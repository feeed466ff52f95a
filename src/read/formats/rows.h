/* Turns rows into transcripts, for tables, manifests and lists of JSON objects alike. */
#pragma once

#include "read/reader.h"
#include "read/sheet.h"

/* Builds a transcript for each text column or system that the reader's request wants. */
gboolean rows_read(Reader *reader, const Sheet *sheet, GError **error);
