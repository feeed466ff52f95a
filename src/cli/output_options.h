/* The OUTPUT options: where a table goes, and in what format. */
#pragma once

#include "export/export.h"

/* Zeroed for the defaults. */
typedef struct {
    char *format_name;
    char *path; /* NULL for standard output */
    const ExportFormat *format;
} OutputOptions;

/* Adds --format and -o, and the options that shape `query`. */
void output_options_add(GOptionContext *parser, OutputOptions *options, Query *query);
void output_options_clear(OutputOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OutputOptions, output_options_clear)

/* After parsing and before the work: picks the format, and refuses to overwrite one of `inputs`,
 * which ends in NULL. */
gboolean output_options_settle(OutputOptions *options, const char *const *inputs, GError **error);

/* Writes the tables, and their notes to standard error. */
gboolean output_tables(const OutputOptions *options, const Table *const *tables, guint count,
                       GError **error);
