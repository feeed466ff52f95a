#include "store/merging/merge.h"
#include "base/files/overwrite.h"
#include "cli/command.h"
#include "cli/index.h"
#include "cli/watch.h"
#include "store/open.h"
#include "store/store.h"

static gboolean merge_one(Merger *merger, const Database *database, const char *path,
                          GError **error)
{
    if (is_same_file(path, database->path))
        return fail_at(error, path, 0, _("a database cannot be merged into itself"));
    g_autoptr(Dataset) other = store_load(path, PART_ALL | PART_INPUT, database->task, error);
    if (!other)
        return FALSE;
    if (merger_add(merger, other, error))
        return TRUE;
    g_prefix_error(error, _("merging %s: "), path);
    return FALSE;
}

static gboolean merge_all(GStrv paths, const char *corpus, MergeOutcome *outcome, GError **error)
{
    g_autoptr(Watch) watch = watch_new(_("Merging"));
    g_autoptr(Database) database = database_open(*paths, OPEN_OR_CREATE, watch_task(watch), error);
    if (!database)
        return FALSE;
    g_autoptr(Merger) merger = merger_new(database, corpus);
    for (GStrv other = paths + 1; *other; other++)
        if (!merge_one(merger, database, *other, error))
            return FALSE;
    return merger_finish(merger, outcome, error) && database_commit(database, error);
}

gboolean command_merge(GStrv *arguments, GError **error)
{
    g_autofree char *corpus = NULL;
    GOptionEntry entries[] = {
        {"corpus", 0, 0, G_OPTION_ARG_STRING, &corpus,
         N_("Put all that the others hold into this corpus"), "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser = command_parser(
        "DB OTHER…", _("Adds the corpora, systems and recordings of the other databases to DB, "
                       "which need not exist yet."));
    MergeOutcome outcome = {0};

    g_option_context_add_main_entries(parser, entries, PACKAGE);
    if (!command_parse(parser, arguments, 2, G_MAXUINT, error))
        return FALSE;
    if (corpus && !*corpus)
        return fail_usage(error, _("--corpus needs a name"));
    if (!merge_all(*arguments, corpus, &outcome, error))
        return FALSE;
    index_report_uneven(outcome.uneven);
    index_report_lost_places(**arguments);
    if (outcome.corpora > 1)
        command_tell(
            _("the databases name %u corpora, which stay apart; if they are shards of one, "
              "merge them with --corpus NAME"),
            outcome.corpora);
    return TRUE;
}
