/* What was found, the summary of all corpora, then a chapter for each: words and rates of different
 * corpora and languages do not belong in one list. */
#include "export/report/report.h"

#include "analyses/catalogue.h"
#include "export/command_line.h"
#include "export/markup.h"
#include "export/report/findings.h"
#include "export/report/html.h"
#include "export/svg/svg.h"

typedef struct {
    const char *table;
    guint most_rows;
    gboolean pooled;    /* over the systems, or the first rows would all be the first system's */
    gboolean folded;    /* the plot says more than the rows */
    gboolean optional;  /* it is left out, without a word, where it has no rows */
    guint most_systems; /* with more, it is left out too; 0 for any number */
} Section;

static const Section overview = {"summary", .most_rows = 200};

static const Section chapter[] = {
    {"ranking", .most_rows = 200},
    {"terms", .most_rows = 60, .optional = TRUE},
    {"attribution", .most_rows = 60, .optional = TRUE},
    {"categories", .most_rows = 60},
    {"phenomena", .most_rows = 100, .folded = TRUE},
    {"ngrams", .most_rows = 20},
    {"words", .most_rows = 20, .pooled = TRUE},
    {"confusions", .most_rows = 20, .pooled = TRUE},
    {"frequency", .most_rows = 100, .folded = TRUE},
    {"surprisal", .most_rows = 100, .folded = TRUE},
    {"tests", .most_rows = 30, .most_systems = 8},
    {"forgiven", .most_rows = 15, .pooled = TRUE},
};

typedef struct {
    const Report *report;
    GString *out;
    guint plot_count;
} Page;

static void append_plot(Page *page, const Table *table)
{
    g_autoptr(Chart) chart = table_chart(table);
    g_autofree char *id = g_strdup_printf("plot%u", page->plot_count++);
    if (chart)
        svg_append_chart(page->out, chart, id);
}

static void append_results(Page *page, const Section *section, const Query *query,
                           const Table *table)
{
    GString *out = page->out;
    g_autofree char *command = export_command_line(page->report->database, query, NULL);

    append_plot(page, table);
    if (table_row_count(table)) {
        if (section->folded)
            markup_append_element(g_string_append(out, "<details>"), "summary", _("The numbers"));
        html_append_table(out, table, section->most_rows, section == &overview ? NULL : "corpus");
        g_string_append(out, section->folded ? "</details>\n" : "");
    }
    for (const char *const *note = table_notes(table); *note; note++)
        markup_append_element(out, "p class='note'", *note);
    markup_append_element(out, "pre", command);
}

static void append_heading(Page *page, const char *tag, const Section *section)
{
    const TableEntry *entry = catalogue_find(section->table, NULL);
    markup_append_element(page->out, tag, entry ? _(entry->title) : section->table);
    if (entry)
        markup_append_element(page->out, "p", _(entry->help));
}

static void append_section(Page *page, const Section *section, const Corpus *corpus)
{
    g_autoptr(Query) query = query_with_filter(section->table, page->report->filter);
    g_autoptr(GError) reason = NULL;

    const Term *named = query_find_term(query, "system");
    if (section->most_systems &&
        (named ? g_strv_length(named->values) : corpus->systems.count) > section->most_systems)
        return;
    query_set_term(query, "corpus", (const char *[]){corpus->name, NULL});
    if (section->pooled)
        query_set_option(query, "pool", "");
    g_autoptr(Table) table = catalogue_run(page->report->dataset, query, NULL, &reason);

    if (section->optional && table && table_row_count(table) == 0)
        return;
    append_heading(page, "h3", section);
    if (table) {
        append_results(page, section, query, table);
    } else {
        g_autofree char *note = g_strdup_printf(_("Left out: %s"), reason->message);
        markup_append_element(page->out, "p class='note'", note);
    }
}

static void append_settings(GString *out, const Corpus *corpus)
{
    const Column columns[] = {{.name = _("setting")}, {.name = _("value")}};
    g_autoptr(Table) table = table_new("settings", columns, G_N_ELEMENTS(columns));

    for (Attributes pair = corpus->settings; pair && *pair; pair += 2)
        table_add_row(table, (Cell[]){cell_text(pair[0]), cell_text(pair[1])});
    for (gsize i = 0; i < corpus->systems.count; i++) {
        const System *system = &corpus->systems.items[i];
        g_autofree char *key = g_strdup_printf("pair (%s)", system->name);
        table_add_row(table, (Cell[]){cell_text(key), cell_text(system->pairing)});
    }
    markup_append_element(out, "h3", _("Settings"));
    markup_append_element(out, "p", _("The options and models that produced this corpus."));
    html_append_table(out, table, G_MAXUINT, NULL);
}

static gboolean append_chapter(Page *page, const GPtrArray *corpora, guint index, GError **error)
{
    const Corpus *corpus = corpora->pdata[index];
    g_autofree char *tag = g_strdup_printf("h2 id='corpus%u'", index);
    gsize length = G_N_ELEMENTS(chapter);

    markup_append_element(page->out, tag, corpus->name);
    for (gsize i = 0; i < length; i++) {
        if (!task_advance(page->report->task, index * length + i, corpora->len * length, error))
            return FALSE;
        append_section(page, &chapter[i], corpus);
    }
    append_settings(page->out, corpus);
    return TRUE;
}

/* The corpora that pass the filter are those that the summary has rows for. */
static GPtrArray *list_corpora(const Dataset *dataset, const Table *summary)
{
    GPtrArray *corpora = g_ptr_array_new();
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint column = table_find_column(summary, "corpus");

    for (guint row = 0; row < table_row_count(summary); row++)
        g_hash_table_add(names, g_strdup(table_cell(summary, row, column, scratch).text));
    for (gsize i = 0; i < dataset->corpora.count; i++)
        if (g_hash_table_contains(names, dataset->corpora.items[i].name))
            g_ptr_array_add(corpora, &dataset->corpora.items[i]);
    return corpora;
}

static void append_introduction(GString *out, const Query *query, const GPtrArray *corpora)
{
    g_auto(GStrv) arguments = query_to_arguments(query);
    g_autofree char *options = g_strjoinv(" ", arguments + 1);
    g_autofree char *filter =
        g_strdup_printf(_("Everything below is under this filter: %s"), options);
    g_autofree char *origin = g_strdup_printf(
        _("Written by %s. The command under each table gives all its rows and columns."),
        PACKAGE_STRING);

    markup_append_element(out, "p", origin);
    if (*options)
        markup_append_element(out, "p", filter);
    g_string_append(out, "<nav>\n");
    for (guint i = 0; i < corpora->len; i++) {
        g_autofree char *link = g_strdup_printf("a href='#corpus%u'", i);
        markup_append_element(out, link, ((const Corpus *)corpora->pdata[i])->name);
    }
    g_string_append(out, "</nav>\n");
}

static void append_opening(GString *out, const Report *report, const GPtrArray *corpora)
{
    if (corpora->len)
        markup_append_element(out, "h2", _("What was found"));
    for (guint i = 0; i < corpora->len; i++) {
        const Corpus *corpus = corpora->pdata[i];
        if (corpora->len > 1)
            markup_append_element(out, "h3", corpus->name);
        findings_append(out, report, corpus);
    }
}

GString *report_compose(const Report *report, GError **error)
{
    g_autoptr(Query) query = query_with_filter(overview.table, report->filter);
    g_autoptr(Table) summary = catalogue_run(report->dataset, query, report->task, error);
    if (!summary)
        return NULL;

    g_autoptr(GPtrArray) corpora = list_corpora(report->dataset, summary);
    g_autofree char *title = g_strdup_printf(_("Transcription errors in %s"), report->database);
    g_autoptr(GString) out = g_string_new(NULL);
    Page page = {.report = report, .out = out};

    html_open_page(out, title);
    append_introduction(out, query, corpora);
    append_opening(out, report, corpora);
    append_heading(&page, "h2", &overview);
    append_results(&page, &overview, query, summary);
    for (guint i = 0; i < corpora->len; i++)
        if (!append_chapter(&page, corpora, i, error))
            return NULL;
    html_close_page(out);
    return g_steal_pointer(&out);
}
