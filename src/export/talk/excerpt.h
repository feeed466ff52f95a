/* Lays out lines of talk as a paper quotes them, for the writers of text, LaTeX and HTML. */
#pragma once

#include "export/writer.h"
#include "table/talk.h"

/* All texts are printable. */
typedef struct {
    const char *text; /* with its sign, such as *new; "" for nothing */
    char op;          /* 'S', 'D' or 'I' for an error */
} ExcerptCell;

/* What fits on one line of the page, for the reference and below it each system. */
typedef struct {
    const char *number; /* these two are "" where the turn goes on from the block before */
    const char *speaker;
    gboolean has_arrow;
    const char *const *systems; /* NULL for a line of the reference */
    guint line_count;
    guint column_count;
    const guint *widths;      /* by column */
    const ExcerptCell *cells; /* by column, then line */
    guint number_width;       /* these two hold for the whole table */
    guint name_width;
} ExcerptBlock;

static inline ExcerptCell excerpt_cell(const ExcerptBlock *block, guint line, guint column)
{
    return block->cells[column * block->line_count + line];
}

/* How a format writes them. */
typedef struct {
    const char *head;
    void (*open)(GString *out, const char *title); /* each excerpt */
    void (*block)(GString *out, const ExcerptBlock *block);
    const char *close;
    const char *between; /* two excerpts */
    const char *foot;
    guint width; /* of the page, in characters */
} ExcerptStyle;

/* Whether the table is written as excerpts: it has lines of talk, and shows their reference. */
gboolean table_is_excerpt(const Table *table);
gboolean write_excerpts(const Sink *sink, const Table *table, const ExcerptStyle *style,
                        GError **error);

TableWriter write_text_excerpts, write_markdown_excerpts, write_latex_excerpts, write_html_excerpts;
