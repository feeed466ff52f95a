#include "tui/screen/frame.h"

#include "tui/commands/actions.h"
#include "tui/commands/playing.h"

#include "tui/commands/coding.h"
#include "tui/commands/navigate.h"
#include "tui/screen/names.h"
#include "tui/screen/text.h"

enum {
    LEAST_HEIGHT = 10,
    LEAST_WIDTH = 30,
    ONE_LINE_BAR_WIDTH = 140,
    WIDEST_CRUMB = 28,
    PROGRESS_WIDTH = 20,
    GAP = 2,
    LASTING_HINTS = 3,
};
#define CRUMB_SEPARATOR " ▸ "

static int tabs_width(int longest, int gap)
{
    int width = 0;
    for (Action tab = ACTION_TAB_1; tab <= ACTION_TABLES; tab++) {
        int title = text_columns(_(keymap_binding(tab)->help));
        width += 2 + MIN(title, longest) + gap;
    }
    return width - gap;
}

static Action current_tab(const View *view)
{
    Action tab = ACTION_TAB_1;
    while (navigate_tab_table(tab) && !g_str_equal(navigate_tab_table(tab), view->query->table))
        tab++;
    return tab;
}

static void draw_tabs(Pen pen, const View *view)
{
    int longest = WIDEST_CRUMB;
    if (tabs_width(longest, GAP) + (int)strlen(PACKAGE) + GAP <= pen_room(&pen))
        pen_printf(&pen, STYLE_BOLD, "%s  ", PACKAGE);
    int gap = tabs_width(longest, GAP) <= pen_room(&pen) ? GAP : 1;
    while (longest > 0 && tabs_width(longest, gap) > pen_room(&pen))
        longest--;
    for (Action tab = ACTION_TAB_1; tab <= ACTION_TABLES; tab++) {
        const Binding *binding = keymap_binding(tab);
        gboolean current = view && current_tab(view) == tab;
        int start = pen.x, width = text_columns(_(binding->help));
        pen_printf(&pen, current ? STYLE_CURSOR : STYLE_ACCENT | STYLE_BOLD, "%c ",
                   (char)binding->keys[0]);
        pen_field(&pen, current ? STYLE_CURSOR : STYLE_PLAIN, _(binding->help), MIN(width, longest),
                  FIELD_LEFT);
        pen_spot(&pen, start, CLICK_KEY, binding->keys[0], 0);
        pen_skip(&pen, gap);
    }
}

static const View *view_at(const Browser *browser, guint position)
{
    return browser->history->pdata[position];
}

static int crumb_width(const Browser *browser, guint position)
{
    int width = text_columns(view_at(browser, position)->crumb);
    return MIN(width, WIDEST_CRUMB);
}

static void draw_crumb(const Browser *browser, Pen *pen, guint position, gboolean is_first)
{
    gboolean ahead = position > browser->position;
    Style style = position == browser->position ? STYLE_BOLD : STYLE_PLAIN;
    pen_text(pen, STYLE_MUTED, is_first ? "" : CRUMB_SEPARATOR);
    int start = pen->x;
    pen_repeat(pen, STYLE_MUTED, "(", ahead);
    pen_name(pen, ahead ? STYLE_MUTED : style, view_at(browser, position)->crumb, (NameSet){0},
             crumb_width(browser, position));
    pen_repeat(pen, STYLE_MUTED, ")", ahead);
    pen_spot(pen, start, CLICK_CRUMB, position, 0);
}

/* The way from the table that was chosen down to the current view. What was opened from there and
 * left again is in brackets. */
static void draw_crumbs(const Browser *browser, Pen pen)
{
    g_autoptr(GArray) trail = navigate_find_trail(browser);
    const guint *steps = (const guint *)trail->data;
    int separator = text_columns(CRUMB_SEPARATOR);
    guint first = trail->len - 1;
    int room = pen_room(&pen) - crumb_width(browser, steps[first]) - (1 + separator);
    while (first > 0 && (room -= crumb_width(browser, steps[first - 1]) + separator) >= 0)
        first--;
    pen_text(&pen, STYLE_MUTED, first > 0 ? "…" : "");
    for (guint i = first; i < trail->len; i++)
        draw_crumb(browser, &pen, steps[i], i == 0);
    for (guint i = browser->position + 1;
         i < browser->history->len && view_at(browser, i)->depth > view_at(browser, i - 1)->depth &&
         crumb_width(browser, i) + separator + 2 <= pen_room(&pen);
         i++)
        draw_crumb(browser, &pen, i, FALSE);
}

static void draw_place(const Browser *browser, Pen pen, const View *view)
{
    g_autofree char *position = view->class->describe_position(view);
    pen_text_at_end(&pen, STYLE_PLAIN, position);
    guint count = browser->marked->len;
    if (count) {
        g_autofree char *marked =
            g_strdup_printf(ngettext("%u table marked", "%u tables marked", count), count);
        pen_text_at_end(&pen, STYLE_PLAIN, "  ");
        pen_text_at_end(&pen, STYLE_ACCENT, marked);
    }
    pen_text_at_end(&pen, STYLE_PLAIN, "  ");
    draw_crumbs(browser, pen);
}

/* Returns whether all fit. Without a canvas it only measures. */
static gboolean place_hints(Canvas *canvas, Rect area, const Hint *hints)
{
    int line = 0, used = 0;
    for (; hints->key; hints++) {
        g_autofree char *key = keymap_key_name(hints->key);
        int width = text_columns(key) + 1 + text_columns(_(hints->word));
        if (used && used + width > area.width) {
            line++;
            used = 0;
        }
        if (canvas) {
            Pen pen = pen_at(canvas, area, line);
            pen_skip(&pen, used);
            pen_text(&pen, STYLE_ACCENT | STYLE_BOLD, key);
            pen_printf(&pen, STYLE_PLAIN, " %s", _(hints->word));
            pen_spot(&pen, area.x + used, CLICK_KEY, hints->key, 0);
        }
        used += width + GAP;
    }
    return line < area.height;
}

/* How much the bar needs the action's key now; 0 if it can well do without. */
static int importance(const Browser *browser, Action action)
{
    BindingFlags flags = keymap_binding(action)->flags;
    const Exhibit *exhibit = browser_view(browser)->exhibit;
    if ((action == ACTION_CORPUS || action == ACTION_LANGUAGE) &&
        browser_dataset(browser)->corpora.count == 1)
        return 0;
    if (flags & BINDING_ESSENTIAL || (flags & BINDING_CODING && coding_is_on(browser)) ||
        (flags & BINDING_LISTS && exhibit && exhibit->has_places))
        return action == ACTION_LANGUAGE || action == ACTION_OPTIONS || action == ACTION_FIND ? 1
                                                                                              : 2;
    return 0;
}

/* The last of the least important hints. Export, help and quit never go. */
static int find_spare_hint(const Browser *browser, const Action *actions, int count)
{
    int spare = count - 1 - LASTING_HINTS;
    for (int i = count - 1; i >= 0; i--)
        if (importance(browser, actions[i]) < importance(browser, actions[spare]) ||
            (i > spare && !importance(browser, actions[i])))
            spare = i;
    return spare;
}

static void draw_live_keys(Browser *browser, Rect area)
{
    Hint hints[ACTION_COUNT] = {0};
    Action actions[ACTION_COUNT] = {0};
    int count = 0;
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        hints[count] = (Hint){.word = keymap_binding(action)->word};
        hints[count].key = hints[count].word && actions_is_offered(browser, action)
                               ? actions_live_key(browser, action)
                               : 0;
        actions[count] = action;
        count += hints[count].key != 0;
    }
    for (; count > LASTING_HINTS && !place_hints(NULL, area, hints); count--)
        for (int i = find_spare_hint(browser, actions, count); i < count; i++) {
            hints[i] = hints[i + 1];
            actions[i] = actions[i + 1];
        }
    place_hints(&browser->canvas, area, hints);
}

static void draw_progress(Browser *browser, Rect line)
{
    JobSlot slot = browser->dataset ? SLOT_FRONT : SLOT_LOAD;
    double progress = jobs_progress(browser->jobs, slot);
    int done = (int)(progress * PROGRESS_WIDTH);
    canvas_erase(&browser->canvas, line);
    Pen pen = pen_at(&browser->canvas, rect_inset(line, 1), 0);
    pen_printf(&pen, STYLE_BOLD, "%s… ", _(jobs_current(browser->jobs, slot)->label));
    pen_repeat(&pen, STYLE_ACCENT, "█", done);
    pen_repeat(&pen, STYLE_MUTED, "░", PROGRESS_WIDTH - done);
    pen_printf(&pen, STYLE_PLAIN, " %d%%", (int)(progress * 100));
}

static void draw_foreground(Browser *browser, Rect body, Rect bar)
{
    static const Hint waiting[] = {{PRESS_ESCAPE, N_("cancel")}, {0}};
    Canvas *canvas = &browser->canvas;
    gboolean waits = jobs_is_slow(browser->jobs, SLOT_FRONT);
    if (browser->dialog) {
        canvas_drop_spots(canvas);
        browser->dialog->class->draw(browser->dialog, canvas, body);
    } else if (browser->message) {
        canvas_notice(canvas, body, browser->message_style, browser->message);
    } else if (waits || jobs_is_slow(browser->jobs, SLOT_LOAD)) {
        draw_progress(browser, rect_take_bottom(&body, 1));
    } else {
        playing_draw(browser, body);
    }
    if (browser->dialog || waits)
        place_hints(canvas, bar, browser->dialog ? browser->dialog->hints : waiting);
    else if (browser_view(browser) && !browser_view(browser)->shelved)
        draw_live_keys(browser, bar);
}

void frame_draw(Browser *browser)
{
    Canvas *canvas = &browser->canvas;
    View *view = browser_view(browser);
    Rect area = canvas_size();
    canvas_begin(canvas);

    if (area.height < LEAST_HEIGHT || area.width < LEAST_WIDTH) {
        canvas_paragraph(canvas, &area, STYLE_WARNING, _("The window is too small; q quits."));
        return;
    }
    draw_tabs(pen_at(canvas, rect_inset(rect_take_top(&area, 1), 1), 0), view);
    Rect bar = rect_inset(rect_take_bottom(&area, area.width < ONE_LINE_BAR_WIDTH ? 2 : 1), 1);
    if (view && !view->shelved) {
        draw_place(browser, pen_at(canvas, rect_inset(rect_take_top(&area, 1), 1), 0), view);
        Rect body = area;
        coding_draw(browser, &body);
        view->class->draw(browser, view, body);
    }
    draw_foreground(browser, area, bar);
}
