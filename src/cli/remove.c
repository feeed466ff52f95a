#include "store/remove.h"
#include "cli/command.h"
#include "cli/index.h"
#include "cli/watch.h"
#include "store/open.h"

gboolean command_remove(GStrv *arguments, GError **error)
{
    g_auto(GStrv) corpora = NULL;
    g_auto(GStrv) systems = NULL;
    GOptionEntry entries[] = {
        {"corpus", 0, 0, G_OPTION_ARG_STRING_ARRAY, &corpora, N_("The corpus (repeatable)"),
         "NAME"},
        {"system", 0, 0, G_OPTION_ARG_STRING_ARRAY, &systems,
         N_("Remove only this system of it (repeatable)"), "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser = command_parser(
        "DB --corpus NAME", _("Takes a corpus, or a system of one, out of the database DB."));

    g_option_context_add_main_entries(parser, entries, PACKAGE);
    if (!command_parse(parser, arguments, 1, 1, error))
        return FALSE;
    if (!corpora)
        return fail_usage(error, _("--corpus needs a name"));

    g_autoptr(Watch) watch = watch_new(NULL);
    g_autoptr(Database) database =
        database_open(**arguments, OPEN_TO_CHANGE, watch_task(watch), error);
    gboolean done = database != NULL;
    for (GStrv corpus = corpora; done && *corpus; corpus++)
        done = store_remove(database, *corpus, (const char *const *)systems, error);
    if (!done || !database_commit(database, error))
        return FALSE;
    index_report_lost_places(**arguments);
    return TRUE;
}
