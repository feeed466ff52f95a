/* The picture of a table on the whole screen.  */
#include "tui/commands/navigate.h"
#include "tui/screen/filter_line.h"
#include "tui/screen/plot.h"
#include "tui/views/row_search.h"

typedef struct {
    View view;
    Rect area;               /* of the plot, as last drawn */
    const ChartMark *cursor; /* NULL if the row has none */
} PictureView;

static gboolean has_picture(G_GNUC_UNUSED const Browser *browser, const View *view)
{
    return view->exhibit->chart != NULL;
}

static void adopt(View *view)
{
    ((PictureView *)view)->cursor = NULL;
}

/* Searching and going back move the row, and the cursor follows. */
static const ChartMark *current_mark(View *view)
{
    PictureView *self = (PictureView *)view;
    if (!self->cursor || self->cursor->row != view->row)
        self->cursor = plot_find_mark(view->exhibit->chart, view->row, NAN);
    return self->cursor;
}

static void go_to_mark(View *view, const ChartMark *mark)
{
    ((PictureView *)view)->cursor = mark;
    view->row = mark->row;
}

static void draw_row(const View *view, Pen pen)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    for (guint i = 0; i < table_column_count(view->exhibit->table); i++) {
        const Column *column = table_column(view->exhibit->table, i);
        const char *text = exhibit_cell_text(view->exhibit, view->row, i, scratch);
        if (column->secondary || !*text)
            continue;
        if (column->type != COLUMN_TEXT && column->type != COLUMN_LABEL)
            pen_printf(&pen, STYLE_MUTED, "%s ", table_heading(view->exhibit->table, i));
        pen_text(&pen, STYLE_PLAIN, text);
        pen_skip(&pen, 2);
    }
}

static void draw(Browser *browser, View *view, Rect area)
{
    Canvas *canvas = &browser->canvas;
    const Chart *chart = view->exhibit->chart;
    filter_line_draw(browser, &area);
    Rect status = rect_inset(rect_take_bottom(&area, 1), 1);
    canvas_rule(canvas, &area, chart ? chart->title : NULL);
    area = ((PictureView *)view)->area = rect_inset(area, 1);
    if (chart) {
        plot_draw(canvas, chart, current_mark(view), area);
        draw_row(view, pen_at(canvas, status, 0));
        return;
    }
    canvas_paragraph(canvas, &area, STYLE_BOLD, _("There is nothing to draw."));
    for (GStrv note = view->exhibit->notes; *note; note++)
        canvas_paragraph(canvas, &area, STYLE_PLAIN, *note);
}

static void move(G_GNUC_UNUSED Browser *browser, View *view, Action action)
{
    const Chart *chart = view->exhibit->chart;
    const ChartMark *mark = current_mark(view);
    go_to_mark(view, mark ? plot_move(chart, mark, action, ((PictureView *)view)->area)
                          : chart->marks.items);
}

/* One of a row's several bars opens the cell that it shows. */
static void open_row(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    const Exhibit *exhibit = view->exhibit;
    const ChartMark *mark = exhibit->chart->kind == CHART_GROUPED_BARS ? current_mark(view) : NULL;
    guint shown = 0;
    for (guint i = table_column_count(exhibit->table); mark && mark->y > 0 && i-- > 0;)
        shown = exhibit_cell_number(exhibit, view->row, i) == mark->y ? i : shown;
    navigate_open_cell(browser, shown);
}

static void show_table(Browser *browser, G_GNUC_UNUSED View *view, G_GNUC_UNUSED Action action)
{
    navigate_recast(browser, &table_view_class);
}

static void point(Browser *browser, View *view, guint index, G_GNUC_UNUSED guint kind)
{
    const ChartMark *mark = &view->exhibit->chart->marks.items[index];
    if (mark == current_mark(view))
        open_row(browser, view, ACTION_OPEN);
    else
        go_to_mark(view, mark);
}

static SearchItems items(const View *view)
{
    return row_search_new(view, NULL);
}

static const Handler handlers[] = {
    MOVEMENT_HANDLERS(move, move, has_picture),
    {ACTION_OPEN, open_row, has_picture},
    {ACTION_PICTURE, show_table, NULL},
    {0},
};

const ViewClass picture_view_class = {
    sizeof(PictureView), handlers,       draw, view_describe_row, point, view_copy_query, items,
    view_reveal_row,     .adopt = adopt,
};
