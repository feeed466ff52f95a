#include "tui/finding.h"

#include "tui/prompt.h"
#include "tui/text.h"

enum { ITEMS_PER_REPORT = 256 };

typedef struct {
    Haystack haystack;
    GRegex *pattern;
    guint64 first;
    int step;
    gboolean found;
    guint64 item;
} Search;

static gboolean run_search(void *data, G_GNUC_UNUSED const Dataset *dataset, Task *task,
                           GError **error)
{
    Search *search = data;
    const Haystack *haystack = &search->haystack;
    g_autoptr(GString) scratch = g_string_new(NULL);
    for (guint64 done = 0; done < haystack->count && !search->found; done++) {
        if (done % ITEMS_PER_REPORT == 0 && !task_advance(task, done, haystack->count, error))
            return FALSE;
        search->item = (search->first + haystack->count + search->step * done) % haystack->count;
        search->found = haystack->matches(haystack->data, search->item, search->pattern, scratch);
    }
    return TRUE;
}

static void reveal_match(Browser *browser, void *data)
{
    const Search *search = data;
    View *view = browser_view(browser);
    if (search->found)
        view->class->reveal(browser, view, search->item);
}

static void report_match(Browser *browser, void *data)
{
    const Search *search = data;
    reveal_match(browser, data);
    if (!search->found)
        browser_say(browser, STYLE_WARNING, _("Nothing here matches “%s”."),
                    g_regex_get_pattern(search->pattern));
}

static void release(Haystack haystack)
{
    if (haystack.free)
        haystack.free(haystack.data);
}

static void search_free(void *data)
{
    Search *search = data;
    release(search->haystack);
    g_regex_unref(search->pattern);
    g_free(search);
}

static const JobClass previewing = {LANE_FIND,  N_("Searching"), FALSE,
                                    run_search, reveal_match,    search_free};
static const JobClass searching = {LANE_FRONT, N_("Searching"), FALSE,
                                   run_search, report_match,    search_free};

/* Starts at `first`, or without one beside the cursor. */
static void start_search(Browser *browser, const JobClass *class, const guint64 *first, int step)
{
    const View *view = browser_view(browser);
    Haystack haystack = view->class->haystack(view);
    Search *search = g_new(Search, 1);
    *search = (Search){haystack, g_regex_ref(browser->pattern),
                       first ? *first : haystack.current + haystack.count + step, .step = step};
    jobs_add(browser->jobs, class, search);
}

/* Text that is no regular expression, or not yet one, is looked for as it stands. */
static GRegex *compile(const char *text)
{
    GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE;
    g_autofree char *plain = g_regex_escape_string(text, -1);
    GRegex *pattern = g_regex_new(text, flags, 0, NULL);
    return pattern ? pattern : g_regex_new(plain, flags, 0, NULL);
}

static void restart(Browser *browser, const JobClass *class, const char *text,
                    const guint64 *origin)
{
    View *view = browser_view(browser);
    jobs_cancel(browser->jobs, LANE_FIND);
    g_clear_pointer(&browser->pattern, g_regex_unref);
    view->class->reveal(browser, view, *origin);
    browser->pattern = *text ? compile(text) : NULL;
    if (browser->pattern)
        start_search(browser, class, origin, 1);
}

static void preview(Browser *browser, const char *text, void *origin)
{
    restart(browser, &previewing, text, origin);
}

static gboolean accept(Browser *browser, const char *text, void *origin,
                       G_GNUC_UNUSED GError **error)
{
    restart(browser, &searching, text, origin);
    return TRUE;
}

static void give_up(Browser *browser, void *origin)
{
    preview(browser, "", origin);
}

void finding_ask(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    static const Hint hints[] = {{PRESS_ENTER, N_("find")}, {PRESS_ESCAPE, N_("cancel")}, {0}};
    static const PromptClass class = {hints, FALSE, accept, preview, give_up, g_free};
    Haystack haystack = view->class->haystack(view);
    release(haystack);
    prompt_show(browser, &class, _("Find:"), NULL,
                g_memdup2(&haystack.current, sizeof haystack.current));
}

void finding_repeat(Browser *browser, G_GNUC_UNUSED View *view, Action action)
{
    start_search(browser, &searching, NULL, action == ACTION_NEXT_MATCH ? 1 : -1);
}

gboolean finding_can_repeat(const Browser *browser, G_GNUC_UNUSED const View *view)
{
    return browser->pattern != NULL;
}

gboolean finding_matches(const Browser *browser, const char *text)
{
    return browser->pattern && text_matches(text, browser->pattern);
}
