#include "export/report/report.h"
#include "base/files/overwrite.h"
#include "base/files/staged_file.h"
#include "cli/command.h"
#include "cli/index.h"
#include "cli/query_options.h"
#include "cli/watch.h"
#include "store/store.h"

static GString *compose(const char *database, const Query *filter, GError **error)
{
    g_autoptr(Watch) watch = watch_new(_("Writing the report"));
    g_autoptr(Dataset) dataset = store_load(database, PART_ALL, watch_task(watch), error);
    /* A report is passed on, and its readers need not learn the writer's folders. */
    g_autofree char *name = g_filename_display_basename(database);

    GString *page =
        dataset ? report_compose(&(Report){dataset, filter, name, watch_task(watch)}, error) : NULL;
    g_clear_pointer(&watch, watch_free);
    if (page)
        index_report_older_rules(dataset);
    return page;
}

static gboolean save(const GString *page, const char *path, GError **error)
{
    if (g_str_equal(path, "-")) {
        fputs(page->str, stdout); /* main() checks the stream */
        return TRUE;
    }
    G_GNUC_UNUSED g_autoptr(Watch) no_interruption = watch_new(NULL);
    g_autoptr(StagedFile) file = staged_file_open(path, error);
    if (!file)
        return FALSE;
    fputs(page->str, staged_file_stream(file));
    return staged_file_commit(file, error);
}

gboolean command_report(GStrv *arguments, GError **error)
{
    g_autofree char *path = NULL;
    g_autoptr(Query) filter = query_new("");
    g_autoptr(GOptionContext) parser = command_parser(
        "DB -o FILE.html",
        _("Writes the main tables, plots and settings of the database DB as one HTML page."));
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_("Write to this file"), "FILE.html"},
        G_OPTION_ENTRY_NULL,
    };

    g_option_context_add_main_entries(parser, entries, PACKAGE);
    query_options_add(parser, OPTION_FILTER, filter);
    if (!command_parse(parser, arguments, 1, 1, error))
        return FALSE;
    if (!path)
        return fail_usage(error, _("name the report's file with -o FILE.html"));
    if (!overwrite_check(path, NULL, error))
        return FALSE;
    g_autoptr(GString) page = compose(**arguments, filter, error);
    return page && save(page, path, error);
}
