#include "tui/dialogs/pager.h"

#include "tui/screen/text.h"

enum { WIDEST_TERM = 26, MOST_LINES_OF_ENTRY = 200, WIDEST_COLUMN = 76, COLUMN_GAP = 3 };

typedef struct {
    const char *term; /* or NULL */
    const char *text;
    Style style;
} PagerEntry;

typedef ARRAY_OF(PagerEntry) Entries;

struct Pager {
    Dialog dialog;
    GStringChunk *texts;
    const char *title;
    Entries entries;
    int term_width;
    guint top;
    guint top_count; /* the values that `top` can take */
    int page;
};

static void wrap_entries(const Pager *pager, int width, Entries *lines, GStringChunk *texts)
{
    for (gsize i = 0; i < pager->entries.count; i++) {
        PagerEntry entry = pager->entries.items[i];
        int room = width - (entry.term ? pager->term_width : 0);
        g_auto(GStrv) wrapped = text_wrap(entry.text, MAX(room, 1), MOST_LINES_OF_ENTRY);
        for (guint line = 0; line == 0 || (wrapped[0] && wrapped[line]); line++) {
            entry.text = g_string_chunk_insert(texts, wrapped[0] ? wrapped[line] : "");
            array_push(lines, entry);
            entry.term = entry.term ? "" : NULL;
        }
    }
}

static void draw(Dialog *dialog, Canvas *canvas, Rect area)
{
    Pager *pager = (Pager *)dialog;
    Rect inside = canvas_box(canvas, area, area.height, area.width, pager->title);
    int columns = inside.width >= 2 * WIDEST_COLUMN + COLUMN_GAP ? 2 : 1;
    int width = (inside.width - (columns - 1) * COLUMN_GAP) / columns;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    Entries lines = {0};
    wrap_entries(pager, width, &lines, texts);

    pager->page = inside.height * columns;
    pager->top_count = MAX((int)lines.count - pager->page, 0) + 1;
    pager->top = MIN(pager->top, pager->top_count - 1);
    for (int i = 0; i < pager->page && pager->top + i < lines.count; i++) {
        PagerEntry line = lines.items[pager->top + i];
        int x = inside.x + i / inside.height * (width + COLUMN_GAP);
        Pen pen = pen_at(canvas, (Rect){inside.y, x, inside.height, width}, i % inside.height);
        if (line.term)
            pen_field(&pen, STYLE_ACCENT, line.term, pager->term_width, FIELD_LEFT);
        pen_text(&pen, line.style, line.text);
    }
    if (pager->top + 1 < pager->top_count) {
        g_autofree char *more = g_strdup_printf(" ▼ %s ", _("more"));
        Pen pen = pen_at(canvas, rect_inset(rect_take_bottom(&area, 1), 2), 0);
        pen_text_at_end(&pen, STYLE_BOLD, more);
    }
    array_free(&lines);
}

static void press(Browser *browser, Dialog *dialog, gunichar code)
{
    Pager *pager = (Pager *)dialog;
    Action action = code == ' ' ? ACTION_PAGE_DOWN : keymap_next_action(code, ACTION_NONE);
    if (action >= ACTION_UP && action <= ACTION_END)
        pager->top = keymap_move(action, pager->top, pager->top_count, pager->page);
    else if (action == ACTION_QUIT)
        browser->done = TRUE;
    else
        browser_set_dialog(browser, NULL);
}

static void pager_free(Dialog *dialog)
{
    Pager *pager = (Pager *)dialog;
    g_string_chunk_free(pager->texts);
    array_free(&pager->entries);
    g_free(pager);
}

Pager *pager_show(Browser *browser, const char *title)
{
    static const DialogClass dialog_class = {draw, press, NULL, pager_free};
    static const Hint hints[] = {
        {PRESS_ESCAPE, N_("close")}, {PRESS_PAGE_DOWN, N_("more")}, {'q', N_("quit")}, {0}};
    Pager *pager = g_new(Pager, 1);
    *pager = (Pager){{&dialog_class, hints}, .texts = g_string_chunk_new(4096)};
    pager->title = g_string_chunk_insert(pager->texts, title);
    browser_set_dialog(browser, &pager->dialog);
    return pager;
}

void pager_add_heading(Pager *pager, const char *text)
{
    if (pager->entries.count)
        pager_add(pager, NULL, STYLE_PLAIN, "");
    pager_add(pager, NULL, STYLE_BOLD, text);
}

void pager_add(Pager *pager, const char *term, Style style, const char *text)
{
    int width = term ? text_columns(term) + 2 : 0;
    pager->term_width = MAX(pager->term_width, MIN(width, WIDEST_TERM));
    array_push(&pager->entries,
               (PagerEntry){term ? g_string_chunk_insert(pager->texts, term) : NULL,
                            g_string_chunk_insert(pager->texts, text), style});
}
