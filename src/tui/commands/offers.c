#include "tui/commands/offers.h"

#include "analyses/catalogue.h"

#define ALL_TURNS "1000000"

static void offer_clear(void *data)
{
    ExportOffer *offer = data;
    g_clear_pointer(&offer->query, query_free);
    g_free(offer->label);
}

static gboolean is_talk(const Query *query)
{
    return query && g_str_equal(query->table, "transcript");
}

/* These two take the query and the label. */
static void offer_file(GArray *offers, Query *query, char *label)
{
    const char *note =
        is_talk(query)
            ? _("The ending picks the format: .txt .md .tex .html .eaf .TextGrid .csv .xlsx")
            : _("The file name's ending picks the format: .csv .tsv .json .md .tex .xlsx .svg");
    g_array_append_val(offers, ((ExportOffer){query, FALSE, label, note}));
}

static void offer_clips(GArray *offers, Query *query, char *label)
{
    const char *note =
        _("The folder must be new. It gets a WAV file for each row, and their list.");
    g_array_append_val(offers, ((ExportOffer){query, TRUE, label, note}));
}

Query *offers_own_query(const Browser *browser, const View *view)
{
    Query *query = view->class->export_query(view);
    if (view->selection->len)
        query->rows = g_array_copy(view->selection);
    if (!view->exhibit && browser->as_written)
        query_set_option(query, "as-written", "");
    /* The command that repeats the export must name what the database does not remember. */
    if (browser->options->audio && !query_option(query, "audio") &&
        catalogue_takes(query->table, "audio"))
        query_set_option(query, "audio", browser->options->audio);
    return query;
}

/* Context never reaches beyond a recording, so enough of it gives exactly that. */
static void offer_transcript(GArray *offers, Query *turns)
{
    Query *recording = query_copy(turns), *turn = query_copy(turns);
    query_set_option(recording, "context", ALL_TURNS);
    query_set_option(turn, "context", "0");
    offer_file(offers, turns, g_strdup(_("Export this turn and those around it to:")));
    offer_file(offers, recording, g_strdup(_("Export the whole recording's transcript to:")));
    offer_clips(offers, turn, g_strdup(_("Export this turn's clip to the folder:")));
}

static void offer_table(GArray *offers, const View *view, Query *query)
{
    guint rows = view->selection->len;
    offer_file(
        offers, query,
        rows
            ? g_strdup_printf(
                  ngettext("Export %u selected row to:", "Export %u selected rows to:", rows), rows)
            : g_strdup(_("Export this view to:")));
    Place place;
    if (!view_locate(view, &place))
        return;
    rows = rows ? rows : table_row_count(view->exhibit->table);
    offer_clips(offers, query_copy(query),
                g_strdup_printf(ngettext("Export %u clip to the folder:",
                                         "Export %u clips to the folder:", rows),
                                rows));
}

GArray *offers_list(const Browser *browser, const View *view)
{
    GArray *offers = g_array_new(FALSE, FALSE, sizeof(ExportOffer));
    guint tables = browser->marked->len;
    g_array_set_clear_func(offers, offer_clear);
    if (tables)
        offer_file(offers, NULL,
                   g_strdup_printf(ngettext("Export %u marked table to:",
                                            "Export %u marked tables to:", tables),
                                   tables));
    else if (view->exhibit)
        offer_table(offers, view, offers_own_query(browser, view));
    else
        offer_transcript(offers, offers_own_query(browser, view));
    return offers;
}
