/* Writes any table in any format. */
#pragma once

#include "base/task.h"
#include "table/table.h"

#include <stdio.h>

typedef struct ExportFormat ExportFormat;

/* "text", "tsv" and so on. An unknown name is ERROR_USAGE, with the names that exist. */
const ExportFormat *export_format_named(const char *name, GError **error);
/* By the path's extension. An unknown one is ERROR_USAGE, with those that exist. */
const ExportFormat *export_format_of_path(const char *path, GError **error);
/* Whether one file of this format can hold several tables. */
gboolean export_format_holds_many(const ExportFormat *format);

typedef struct {
    const ExportFormat *format;
    const Table *const *tables;
    guint table_count;
    /* For `text` on a terminal: leave out secondary columns that do not fit. 0 for no limit. */
    guint width;
    Task *task;
} Export;

/* The tables' notes are the caller's to show. */
gboolean export_to_stream(const Export *export, FILE *stream, GError **error);
/* Replaces `path` only once the new file is whole. */
gboolean export_to_file(const Export *export, const char *path, GError **error);
