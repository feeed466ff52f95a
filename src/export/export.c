#include "export/export.h"

#include "base/staged_file.h"
#include "export/writer.h"

struct ExportFormat {
    const char *name;
    const char *extension;
    TableWriter *write_table;
    /* Stands over each of several tables, with its name for %s. NULL if a file holds only one. */
    const char *heading;
};

static const ExportFormat formats[] = {
    {"text", "txt", write_text, "%s\n\n"},
    {"tsv", "tsv", write_tsv, NULL},
    {"csv", "csv", write_csv, NULL},
    {"json", "json", write_json, NULL},
};

/* Looks among the extensions or the names, and lists them in `known`. */
static const ExportFormat *find_format(const char *key, gboolean by_extension, GString *known)
{
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        const char *own = by_extension ? formats[i].extension : formats[i].name;
        if (g_ascii_strcasecmp(key, own) == 0)
            return &formats[i];
        g_string_append_printf(known, "%s%s%s", i ? ", " : "", by_extension ? "." : "", own);
    }
    return NULL;
}

const ExportFormat *export_format_named(const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    const ExportFormat *format = find_format(name, FALSE, known);
    if (!format)
        fail_usage(error, _("there is no format “%s”; choose one of %s"), name, known->str);
    return format;
}

const ExportFormat *export_format_of_path(const char *path, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    const char *dot = strrchr(path, '.');
    const ExportFormat *format = find_format(dot ? dot + 1 : "", TRUE, known);
    if (!format)
        fail_usage(error, _("the name “%s” does not tell the format; end it in one of %s"), path,
                   known->str);
    return format;
}

gboolean export_format_holds_many(const ExportFormat *format)
{
    return format->heading != NULL;
}

static gboolean write_heading(const Sink *sink, const Export *export, guint index, GError **error)
{
    g_autoptr(GString) text = g_string_new(index ? "\n" : "");
    g_string_append_printf(text, export->format->heading, table_name(export->tables[index]));
    return sink_write(sink, text->str, text->len, error);
}

static gboolean write_tables(const Export *export, FILE *stream, const char *path, GError **error)
{
    const ExportFormat *format = export->format;
    Sink sink = {.stream = stream, .path = path, .width = export->width, .task = export->task};
    gboolean many = export->table_count > 1;

    if (many && !export_format_holds_many(format))
        return fail_usage(error, _("a %s file holds one table; use xlsx, md, tex or text for more"),
                          format->name);
    for (guint i = 0; i < export->table_count; i++)
        if ((many && !write_heading(&sink, export, i, error)) ||
            !format->write_table(&sink, export->tables[i], error))
            return FALSE;
    return TRUE;
}

gboolean export_to_stream(const Export *export, FILE *stream, GError **error)
{
    return write_tables(export, stream, NULL, error);
}

gboolean export_to_file(const Export *export, const char *path, GError **error)
{
    g_autoptr(StagedFile) file = staged_file_open(path, error);
    return file && write_tables(export, staged_file_stream(file), path, error) &&
           staged_file_commit(file, error);
}
