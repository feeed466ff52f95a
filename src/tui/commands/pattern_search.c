#include "tui/commands/pattern_search.h"

#include "query/filter.h"
#include "tui/commands/filtering.h"
#include "tui/commands/navigate.h"
#include "tui/dialogs/prompt.h"

/* Catches a mistake while the prompt can still show it. Before the words are loaded, the table
 * says what is wrong instead. */
static gboolean check_filter(const Browser *browser, const char *key, const char *value,
                             GError **error)
{
    g_autoptr(Query) query = query_new("");
    if (!query_set(query, key, value, error))
        return FALSE;
    g_autoptr(Filter) filter = browser->dataset ? filter_new(browser->dataset, query, error) : NULL;
    return filter || !browser->dataset;
}

static gboolean list_places(Browser *browser, const char *pattern, G_GNUC_UNUSED void *data,
                            GError **error)
{
    if (!*pattern)
        return TRUE;
    if (!check_filter(browser, "match", pattern, error))
        return FALSE;
    g_autoptr(Query) scope = query_copy(browser_view(browser)->scope);
    query_set_term(scope, "match", (const char *[]){pattern, NULL});
    navigate_open_filtered(browser, "concordance", scope);
    return TRUE;
}

static gboolean narrow_view(Browser *browser, const char *value, void *key, GError **error)
{
    if (*value && !check_filter(browser, key, value, error))
        return FALSE;
    filtering_set_term(browser, key, *value ? (const char *[]){value, NULL} : NULL);
    return TRUE;
}

static const Hint hints[] = {{PRESS_ENTER, N_("search")}, {PRESS_ESCAPE, N_("cancel")}, {0}};

static void ask(Browser *browser, const PromptClass *class)
{
    prompt_show(browser, class, _("Pattern:"),
                _("they be       these words, one after the other\n"
                  "walk*         any letters for the star\n"
                  "PRON [be]     “be” after a pronoun; only the word in brackets counts\n"
                  "^ [like]      at the start of a turn; $ is its end\n"
                  "@hesitation   any word with that label; a|b is either word"),
                (char *)"match");
}

void pattern_search_ask(Browser *browser, G_GNUC_UNUSED View *view, G_GNUC_UNUSED Action action)
{
    static const PromptClass class = {hints, .accept = list_places};
    ask(browser, &class);
}

void pattern_search_ask_filter(Browser *browser)
{
    static const PromptClass class = {hints, .accept = narrow_view};
    ask(browser, &class);
}

void pattern_search_ask_terms(Browser *browser)
{
    static const PromptClass class = {hints, .accept = narrow_view};
    prompt_show(browser, &class, _("File of key terms:"),
                _("It has a word or phrase on each line, perhaps with a tab and its class."),
                (char *)"terms");
}
