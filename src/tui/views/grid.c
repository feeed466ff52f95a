#include "tui/views/grid.h"

#include "export/display.h"
#include "tui/commands/coding.h"
#include "tui/commands/finding.h"
#include "tui/commands/shaping.h"
#include "tui/screen/names.h"
#include "tui/screen/text.h"
#include "tui/views/columns.h"

enum { MARGIN = 2, NARROWEST_TEXT = 10, MORE_SIGN_WIDTH = 2 };

typedef struct {
    Grid *grid;
    const View *view;
    const Table *table;
    int room;
    int gap;
    int cap;     /* on the width of texts */
    guint fixed; /* the first shown columns, which never scroll */
    guint end;   /* after the last shown column that is on the screen */
} GridLayout;

void grid_adopt(Grid *grid, const Exhibit *exhibit)
{
    guint count = table_column_count(exhibit->table);
    grid_clear(grid);
    grid->widths = g_memdup2(exhibit->widths, count * sizeof *exhibit->widths);
    grid->shown = g_array_new(FALSE, FALSE, sizeof(guint));
    grid->column = grid->column < count ? grid->column : 0;
}

void grid_clear(Grid *grid)
{
    g_clear_pointer(&grid->widths, g_free);
    g_clear_pointer(&grid->shown, g_array_unref);
}

static guint shown_column(const Grid *grid, guint index)
{
    return g_array_index(grid->shown, guint, index);
}

int grid_find_column(const Grid *grid, int column)
{
    for (guint i = 0; i < grid->shown->len; i++)
        if ((int)shown_column(grid, i) == column)
            return (int)i;
    return -1;
}

static guint cursor_index(const Grid *grid)
{
    int index = grid_find_column(grid, (int)grid->column);
    return MAX(index, 0);
}

void grid_move_column(Grid *grid, int step)
{
    gint64 index = (gint64)cursor_index(grid) + step;
    if (index >= 0 && index < grid->shown->len)
        grid->column = shown_column(grid, index);
}

gboolean grid_find_selected(const View *view, guint row, guint *index)
{
    const guint *rows = (const guint *)view->selection->data;
    guint low = 0, high = view->selection->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (rows[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < view->selection->len && rows[low] == row;
}

static gboolean is_number(const GridLayout *layout, guint column)
{
    return display_aligns_right(table_column(layout->table, column));
}

static int column_width(const GridLayout *layout, guint column, int cap)
{
    const char *name = table_column(layout->table, column)->name;
    int heading = text_columns(table_heading(layout->table, column)) +
                  (*shaping_sort_sign(layout->view->query, name) != '\0');
    int width = MAX(layout->grid->widths[column], heading);
    int most = MAX(cap, MIN(heading, ROOMY_TEXT / 2));
    return is_number(layout, column) ? width : MIN(width, most);
}

/* Of the shown columns from `first` to before `end`, each with the gap after it. */
static int span_width(const GridLayout *layout, guint first, guint end, int cap)
{
    int width = 0;
    for (guint i = first; i < end; i++)
        width += column_width(layout, shown_column(layout->grid, i), cap) + layout->gap;
    return width;
}

/* A column grows where the sample missed a wide cell. */
static void widen_columns(const GridLayout *layout, GString *scratch)
{
    Grid *grid = layout->grid;
    guint end = MIN(grid->top + grid->page, table_row_count(layout->table));
    for (guint i = 0; i < grid->shown->len; i++) {
        guint column = shown_column(grid, i);
        for (guint row = grid->top; row < end; row++) {
            int width =
                text_columns(exhibit_cell_text(layout->view->exhibit, row, column, scratch));
            grid->widths[column] = MAX(grid->widths[column], width);
        }
    }
}

/* Texts shrink until all columns fit. If that is not enough they scroll, behind the first texts. */
static void fit_columns(GridLayout *layout)
{
    Grid *grid = layout->grid;
    guint count = grid->shown->len, cursor = cursor_index(grid);
    if (span_width(layout, 0, count, ROOMY_TEXT / 2) > layout->room) {
        layout->gap--;
        layout->room--;
    }
    int low = NARROWEST_TEXT, high = MAX(layout->room, low);
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (span_width(layout, 0, count, middle) <= layout->room)
            low = middle;
        else
            high = middle - 1;
    }
    layout->cap = low;
    grid->column = shown_column(grid, cursor);
    layout->end = count;
    if (span_width(layout, 0, count, low) <= layout->room) {
        grid->left = 0;
        return;
    }
    layout->cap = NARROWEST_TEXT * 3 / 2;
    int room = layout->room - MORE_SIGN_WIDTH;
    while (layout->fixed < count && !is_number(layout, shown_column(grid, layout->fixed)) &&
           span_width(layout, 0, layout->fixed + 1, layout->cap) <= room / 2)
        layout->fixed++;
    room -= span_width(layout, 0, layout->fixed, layout->cap);
    grid->left = MAX(MIN(grid->left, cursor), layout->fixed);
    while (grid->left < cursor && span_width(layout, grid->left, cursor + 1, layout->cap) > room)
        grid->left++;
    layout->end = MIN(grid->left + 1, count);
    while (layout->end < count &&
           span_width(layout, grid->left, layout->end + 1, layout->cap) <= room)
        layout->end++;
}

/* Steps through the columns on the screen, starting from -1. */
static gboolean next_index(const GridLayout *layout, int *index)
{
    *index = *index + 1 == (int)layout->fixed ? (int)layout->grid->left : *index + 1;
    return *index < (int)layout->end;
}

/* The context before an error reads towards it. */
static FieldAlignment alignment_of(const Column *column)
{
    return display_aligns_right(column) || g_str_equal(column->name, "left") ? FIELD_RIGHT
                                                                             : FIELD_LEFT;
}

static void draw_headings(const GridLayout *layout, Pen pen)
{
    const Grid *grid = layout->grid;
    if (layout->end < grid->shown->len)
        pen_text_at_end(&pen, STYLE_ACCENT | STYLE_BOLD, "›");
    pen_field(&pen, STYLE_ACCENT | STYLE_BOLD, grid->left > layout->fixed ? "‹" : "", MARGIN,
              FIELD_LEFT);
    for (int index = -1; next_index(layout, &index); pen_skip(&pen, layout->gap)) {
        guint number = shown_column(grid, index);
        const Column *column = table_column(layout->table, number);
        g_autofree char *heading =
            g_strconcat(table_heading(layout->table, number),
                        shaping_sort_sign(layout->view->query, column->name), NULL);
        int start = pen.x;
        pen_field(&pen, STYLE_BOLD | (number == grid->column ? STYLE_ACCENT | STYLE_UNDERLINE : 0),
                  heading, column_width(layout, number, layout->cap), alignment_of(column));
        pen_spot(&pen, start, CLICK_VIEW, GRID_HEADING, number);
    }
}

static Style style_of_cell(const Browser *browser, const Column *column, const char *text)
{
    if (finding_matches(browser, text))
        return STYLE_WARNING | STYLE_UNDERLINE | STYLE_BOLD;
    if (!*text || columns_is_context(column))
        return STYLE_MUTED;
    return g_str_equal(column->name, "op") ? style_of_operation(*text) : STYLE_PLAIN;
}

/* An empty cell is marked only where that tells something: a missing word, or a row's name. */
static const char *empty_sign(const Table *table, guint column)
{
    const char *const words[] = {"ref", "hyp", NULL};
    return column == 0 || g_strv_contains(words, table_column(table, column)->name) ? "·" : "";
}

/* Whether the text is a name, which may differ from the others anywhere, and is too long. */
static gboolean is_long_name(const Column *column, const char *text, int width)
{
    static const char *const texts[] = {"ref", "hyp", "left", "right", "word", "ngram", NULL};
    return column->type == COLUMN_TEXT && !strchr(text, ' ') && text_columns(text) > width &&
           !g_strv_contains(texts, column->name);
}

/* Shortens the name so that it differs from the others on the page, and in the rest of its column.
 */
static void draw_name(const GridLayout *layout, Pen *pen, Style style, const char *name,
                      guint column)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_autoptr(GPtrArray) page = g_ptr_array_new_with_free_func(g_free);
    guint end = MIN(layout->grid->top + layout->grid->page, table_row_count(layout->table));
    for (guint row = layout->grid->top; row < end; row++)
        g_ptr_array_add(page,
                        g_strdup(exhibit_cell_text(layout->view->exhibit, row, column, scratch)));
    for (GStrv other = layout->view->exhibit->names->pdata[column]; *other; other++)
        g_ptr_array_add(page, g_strdup(*other));
    pen_name(pen, style, name, (NameSet){(const char *const *)page->pdata, page->len},
             column_width(layout, column, layout->cap));
}

static void draw_row(const GridLayout *layout, const Browser *browser, Pen pen, guint row,
                     GString *scratch)
{
    const View *view = layout->view;
    gboolean current = row == view->row, selected = grid_find_selected(view, row, &(guint){0});
    Style line = (current ? STYLE_REVERSE : STYLE_PLAIN) | (selected ? STYLE_BOLD : 0);
    pen_text(&pen, line, current ? "▶" : " ");
    pen_text(&pen, line, selected ? "✓" : " ");
    for (int index = -1; next_index(layout, &index);) {
        guint number = shown_column(layout->grid, index);
        const Column *column = table_column(layout->table, number);
        const char *text = exhibit_cell_text(view->exhibit, row, number, scratch);
        Style style = current ? line : line | style_of_cell(browser, column, text);
        if (current && number == layout->grid->column)
            style = STYLE_CURSOR | STYLE_UNDERLINE;
        int start = pen.x, width = column_width(layout, number, layout->cap);
        if (is_long_name(column, text, width))
            draw_name(layout, &pen, style, text, number);
        else
            pen_field(&pen, style, *text ? text : empty_sign(layout->table, number), width,
                      alignment_of(column));
        pen_repeat(&pen, line, " ", layout->gap);
        pen_spot(&pen, start, CLICK_VIEW, row, number);
    }
    pen_repeat(&pen, line, " ", pen_room(&pen));
}

/* While the user is coding, the codes come first. */
static void choose_columns(const GridLayout *layout, const Browser *browser)
{
    const View *view = layout->view;
    int code = coding_is_on(browser) ? table_find_column(layout->table, "code") : -1;
    columns_choose(layout->grid->shown, view->exhibit, view->query,
                   layout->room - (code < 0 ? 0 : NARROWEST_TEXT));
    if (code < 0)
        return;
    int index = grid_find_column(layout->grid, code);
    if (index >= 0)
        g_array_remove_index(layout->grid->shown, index);
    g_array_prepend_val(layout->grid->shown, code);
}

void grid_draw(Grid *grid, Browser *browser, const View *view, Rect area)
{
    GridLayout layout = {grid, view, view->exhibit->table,
                         .room = area.width - MARGIN + COLUMN_GAP - 1, .gap = COLUMN_GAP};
    g_autoptr(GString) scratch = g_string_new(NULL);
    guint rows = table_row_count(layout.table);
    Rect headings = rect_take_top(&area, 1);
    grid->page = area.height;
    grid->top = keymap_scroll(grid->top, view->row, rows, area.height);
    choose_columns(&layout, browser);
    widen_columns(&layout, scratch);
    fit_columns(&layout);

    draw_headings(&layout, pen_at(&browser->canvas, headings, 0));
    for (int line = 0; line < area.height && grid->top + line < rows; line++)
        draw_row(&layout, browser, pen_at(&browser->canvas, area, line), grid->top + line, scratch);
}
