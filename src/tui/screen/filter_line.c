#include "tui/screen/filter_line.h"

#include "analyses/facet.h"
#include "tui/commands/filtering.h"
#include "tui/screen/text.h"

enum { MOST_LINES = 3, TERM_GAP = 2, COUNT_WIDTH = 10 };

typedef struct {
    Query *query;
    guint64 shown;
    guint64 *hidden;
} Counting;

void filter_effect_clear(FilterEffect *effect)
{
    g_clear_pointer(&effect->filter, g_free);
    g_clear_pointer(&effect->hidden, g_free);
}

static gboolean count_hidden(void *data, const Dataset *dataset, Task *task,
                             G_GNUC_UNUSED GError **error)
{
    Counting *counting = data;
    /* A filter that is refused has already been explained by its view. */
    if (!facet_count_hidden(dataset, counting->query, &counting->shown, counting->hidden, task,
                            NULL))
        g_clear_pointer(&counting->hidden, g_free);
    return TRUE;
}

static void keep_counts(Browser *browser, void *data)
{
    Counting *counting = data;
    browser->effect.shown = counting->shown;
    browser->effect.hidden = g_steal_pointer(&counting->hidden);
}

static void counting_free(void *data)
{
    Counting *counting = data;
    query_free(counting->query);
    g_free(counting->hidden);
    g_free(counting);
}

static char *identify_filter(const Query *query)
{
    GString *identity = g_string_new(NULL);
    for (guint i = 0; i < query->terms->len; i++) {
        const Term *term = query->terms->pdata[i];
        g_autofree char *values = query_join_list((const char *const *)term->values);
        g_string_append_printf(identity, "%d\n%s\n%s\n", term->off, term->key, values);
    }
    return g_string_free(identity, FALSE);
}

static void start_counting(Browser *browser)
{
    static const JobClass job = {SLOT_HIDDEN,  N_("Counting"), FALSE,
                                 count_hidden, keep_counts,    counting_free};
    const Query *query = browser_view(browser)->query;
    g_autofree char *filter = identify_filter(query);
    if (g_strcmp0(filter, browser->effect.filter) == 0)
        return;
    filter_effect_clear(&browser->effect);
    browser->effect.filter = g_steal_pointer(&filter);
    jobs_cancel(browser->jobs, SLOT_HIDDEN);
    if (!query->terms->len)
        return;
    Counting *counting = g_new(Counting, 1);
    *counting = (Counting){query_copy(query), 0, g_new0(guint64, query->terms->len)};
    jobs_add(browser->jobs, &job, counting);
}

static void draw_term(const FilterEffect *effect, Pen *pen, const Term *term, const char *text,
                      guint index)
{
    int start = pen->x;
    pen_text(pen, term->off ? STYLE_MUTED : STYLE_ACCENT, text);
    if (term->off) {
        pen_printf(pen, STYLE_MUTED, " (%s)", _("off"));
    } else if (effect->hidden) {
        g_autofree char *hidden = text_of_count(effect->hidden[index]);
        pen_printf(pen, STYLE_MUTED, " (−%s)", hidden);
    }
    pen_spot(pen, start, CLICK_TERM, index, 0);
    pen_skip(pen, TERM_GAP);
}

static guint64 count_all_errors(const Dataset *dataset)
{
    guint64 count = 0;
    for (gsize i = 0; i < dataset->corpora.count; i++)
        for (gsize j = 0; j < dataset->corpora.items[i].systems.count; j++) {
            const Totals *totals = &dataset->corpora.items[i].systems.items[j].totals;
            count += totals->sub + totals->del + totals->ins;
        }
    return count;
}

static void draw_shown(const Browser *browser, Pen *pen)
{
    guint64 count = browser->effect.shown;
    if (!browser->effect.hidden)
        return;
    g_autofree char *shown = text_of_count(count);
    g_autofree char *hidden = text_of_count(count_all_errors(browser->dataset) - count);
    g_autofree char *full = g_strdup_printf(
        ngettext("%s error passes, %s hidden", "%s errors pass, %s hidden", count), shown, hidden);
    g_autofree char *brief =
        g_strdup_printf(ngettext("%s error passes", "%s errors pass", count), shown);
    const char *text = text_columns(full) <= pen_room(pen) ? full : brief;
    if (text_columns(text) <= pen_room(pen))
        pen_text_at_end(pen, STYLE_MUTED, text);
}

void filter_line_draw(Browser *browser, Rect *area)
{
    const GPtrArray *terms = browser_view(browser)->query->terms;
    Pen pen = {0};
    start_counting(browser);
    /* Lines break as if the counts were there, so that nothing moves when they arrive. */
    for (int index = 0, lines = 0, room = 0; index < (int)terms->len; index++) {
        g_autofree char *text = filtering_describe_term(terms->pdata[index]);
        int width = text_columns(text) + COUNT_WIDTH + TERM_GAP;
        if (width > room + TERM_GAP && lines++ < MOST_LINES) {
            pen = pen_at(&browser->canvas, rect_inset(rect_take_top(area, 1), 1), 0);
            room = pen_room(&pen);
        }
        draw_term(&browser->effect, &pen, terms->pdata[index], text, index);
        room -= width;
    }
    if (terms->len)
        draw_shown(browser, &pen);
}
