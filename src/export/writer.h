/* What the writers of the formats share. */
#pragma once

#include "export/export.h"

#include <string.h>

/* Where a writer's bytes go. */
typedef struct {
    gboolean (*write)(void *target, const char *bytes, gsize length, GError **error);
    void *target;
    guint width; /* as in Export */
    Task *task;
} Sink;

static inline gboolean sink_write(const Sink *sink, const char *text, GError **error)
{
    return sink->write(sink->target, text, strlen(text), error);
}

/* One thread's buffers for formatting rows. */
typedef struct {
    GString *out;
    GString *scratch;    /* for table_cell() */
    GString *shown;      /* free for the writer's use */
    const char *refusal; /* set to say why the format cannot hold a row */
} RowBuffers;

/* A table as a head, a run of rows and a foot. */
typedef struct {
    const Table *table;
    const char *head;
    /* Appends the row to `buffers->out`. Several threads call it at once. */
    void (*append_row)(RowBuffers *buffers, const Table *table, guint row, const void *layout);
    const void *layout;
    const char *foot; /* or NULL */
} RowPlan;

/* Formats the rows in parallel and writes them in order. */
gboolean sink_write_rows(const Sink *sink, const RowPlan *plan, GError **error);

/* The cell as people read it, harmless on a terminal. It lives in `buffers->shown`. */
const char *row_show_cell(RowBuffers *buffers, const Table *table, guint row, guint column);
/* The column's name, likewise. */
const char *row_show_name(RowBuffers *buffers, const Table *table, guint column);
/* For each column, the width of its name or its widest cell in the first `rows` rows. The caller
 * frees it. NULL if the task is cancelled. */
guint *measure_columns(const Table *table, guint rows, Task *task, GError **error);

RowBuffers row_buffers_new(void);
void row_buffers_clear(RowBuffers *buffers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowBuffers, row_buffers_clear)

/* g_string_append_len() without a call, which at millions of cells a second would show. */
static inline void append_bytes(GString *out, const char *bytes, gsize length)
{
    gsize start = out->len;
    if (G_UNLIKELY(start + length >= out->allocated_len))
        g_string_set_size(out, start + length);
    memcpy(out->str + start, bytes, length);
    out->len = start + length;
    out->str[out->len] = '\0';
}

typedef gboolean TableWriter(const Sink *sink, const Table *table, GError **error);

TableWriter write_csv, write_html, write_json, write_kaldi, write_latex, write_markdown, write_svg,
    write_text, write_tsv;
gboolean write_xlsx(const Sink *sink, const Table *const *tables, guint count, GError **error);

/* Whether a spreadsheet would run the text if it were typed into a cell. */
gboolean looks_like_formula(const char *text);
