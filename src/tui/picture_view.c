/* The picture of a table on the whole screen. Its cursor is a row of the table. */
#include "tui/navigate.h"
#include "tui/plot.h"

typedef struct {
    View view;
    Rect area; /* of the plot, as last drawn */
} PictureView;

static gboolean has_picture(G_GNUC_UNUSED const Browser *browser, const View *view)
{
    return view->exhibit->chart != NULL;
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
            pen_printf(&pen, STYLE_MUTED, "%s ", column->name);
        pen_text(&pen, STYLE_PLAIN, text);
        pen_skip(&pen, 2);
    }
}

static void draw(Browser *browser, View *view, Rect area)
{
    Canvas *canvas = &browser->canvas;
    const Chart *chart = view->exhibit->chart;
    Rect status = rect_inset(rect_take_bottom(&area, 1), 1);
    canvas_rule(canvas, &area, chart ? chart->title : NULL);
    area = ((PictureView *)view)->area = rect_inset(area, 1);
    if (chart) {
        plot_draw(canvas, chart, view->row, area);
        draw_row(view, pen_at(canvas, status, 0));
        return;
    }
    canvas_paragraph(canvas, &area, STYLE_BOLD, _("There is nothing to draw."));
    for (const char *const *note = table_notes(view->exhibit->table); *note; note++)
        canvas_paragraph(canvas, &area, STYLE_PLAIN, *note);
}

static void move(G_GNUC_UNUSED Browser *browser, View *view, Action action)
{
    view->row = plot_move(view->exhibit->chart, view->row, action, ((PictureView *)view)->area);
}

static void open_row(Browser *browser, G_GNUC_UNUSED View *view, G_GNUC_UNUSED Action action)
{
    navigate_open_cell(browser, 0);
}

static void show_table(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    navigate_recast(browser, &table_view_class, navigate_table_title(view->query->table));
}

static void point(Browser *browser, View *view, guint row, G_GNUC_UNUSED guint column)
{
    if (row == view->row)
        open_row(browser, view, ACTION_OPEN);
    view->row = row;
}

static Haystack haystack(const View *view)
{
    return view_search_rows(view, NULL);
}

static const Handler handlers[] = {
    MOVEMENT_HANDLERS(move, move, has_picture),
    {ACTION_OPEN, open_row, has_picture},
    {ACTION_PICTURE, show_table, NULL},
    {0},
};

const ViewClass picture_view_class = {
    sizeof(PictureView),       handlers, draw, view_describe_row, point, view_copy_query, haystack,
    .reveal = view_reveal_row,
};
