#include "export/writer.h"

#include "base/parallel.h"
#include "base/printable.h"
#include "export/display.h"

enum { BLOCK_ROWS = 1024 };

RowBuffers row_buffers_new(void)
{
    return (RowBuffers){g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), NULL};
}

void row_buffers_clear(RowBuffers *buffers)
{
    g_string_free(buffers->out, TRUE);
    g_string_free(buffers->scratch, TRUE);
    g_string_free(buffers->shown, TRUE);
}

const char *row_show_cell(RowBuffers *buffers, const Table *table, guint row, guint column)
{
    const Column *about = table_column(table, column);
    Cell cell = table_cell(table, row, column, buffers->scratch);

    g_string_truncate(buffers->shown, 0);
    if (cell.kind == CELL_TEXT)
        printable_append(buffers->shown, display_text(about, cell.text));
    else
        display_append_cell(buffers->shown, about, cell);
    return buffers->shown->str;
}

const char *row_show_name(RowBuffers *buffers, const Table *table, guint column)
{
    printable_append(g_string_truncate(buffers->shown, 0), table_heading(table, column));
    return buffers->shown->str;
}

guint *measure_columns(const Table *table, guint rows, Task *task, GError **error)
{
    g_auto(RowBuffers) buffers = row_buffers_new();
    guint columns = table_column_count(table);
    g_autofree guint *widths = g_new0(guint, columns + 1);

    for (guint column = 0; column < columns; column++)
        widths[column] = display_width(row_show_name(&buffers, table, column));
    for (guint row = 0; row < MIN(rows, table_row_count(table)); row++) {
        for (guint column = 0; column < columns; column++) {
            guint width = display_width(row_show_cell(&buffers, table, row, column));
            widths[column] = MAX(widths[column], width);
        }
        if (!task_advance(task, 0, rows, error))
            return NULL;
    }
    return g_steal_pointer(&widths);
}

typedef struct {
    const Sink *sink;
    const RowPlan *plan;
    gsize block_count;
    gsize blocks_written;
} Blocks;

static gboolean format_block(void *context, G_GNUC_UNUSED guint thread, gsize block, void **product,
                             G_GNUC_UNUSED GError **error)
{
    const RowPlan *plan = ((const Blocks *)context)->plan;
    gsize end = MIN((block + 1) * BLOCK_ROWS, table_row_count(plan->table));
    RowBuffers *buffers = g_new(RowBuffers, 1);

    *buffers = row_buffers_new();
    for (gsize row = block * BLOCK_ROWS; row < end; row++)
        plan->append_row(buffers, plan->table, row, plan->layout);
    *product = buffers;
    return TRUE;
}

static gboolean write_block(void *context, G_GNUC_UNUSED guint thread, void *product,
                            GError **error)
{
    Blocks *blocks = context;
    const Sink *sink = blocks->sink;
    const RowBuffers *buffers = product;

    if (buffers->refusal)
        return fail(error, "%s", buffers->refusal);
    return task_advance(sink->task, ++blocks->blocks_written, blocks->block_count, error) &&
           sink->write(sink->target, buffers->out->str, buffers->out->len, error);
}

static void free_block(void *buffers)
{
    row_buffers_clear(buffers);
    g_free(buffers);
}

gboolean sink_write_rows(const Sink *sink, const RowPlan *plan, GError **error)
{
    gsize block_count = ((gsize)table_row_count(plan->table) + BLOCK_ROWS - 1) / BLOCK_ROWS;
    Blocks blocks = {.sink = sink, .plan = plan, .block_count = block_count};
    ParallelPlan work = {.job_count = block_count,
                         .work = format_block,
                         .emit = write_block,
                         .free_product = free_block,
                         .context = &blocks};

    return sink_write(sink, plan->head, error) && parallel_run(&work, error) &&
           (!plan->foot || sink_write(sink, plan->foot, error));
}
