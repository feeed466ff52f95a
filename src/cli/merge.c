#include "base/overwrite.h"
#include "cli/command.h"
#include "cli/watch.h"
#include "store/change.h"
#include "store/store.h"

static gboolean merge_one(const Database *database, const char *path, GError **error)
{
    if (is_same_file(path, database->path))
        return fail_at(error, path, 0, _("a database cannot be merged into itself"));
    g_autoptr(Dataset) other = store_load(path, PART_ALL, database->task, error);
    if (!other)
        return FALSE;
    if (store_merge(database, other, error))
        return TRUE;
    g_prefix_error(error, _("merging %s: "), path);
    return FALSE;
}

gboolean command_merge(GStrv *arguments, GError **error)
{
    g_autoptr(GOptionContext) parser = command_parser(
        "DB OTHER…", _("Adds the corpora, systems and recordings of the other databases to DB, "
                       "which need not exist yet."));
    if (!command_parse(parser, arguments, 2, G_MAXUINT, error))
        return FALSE;

    g_autoptr(Watch) watch = watch_new(_("Merging"));
    g_autoptr(Database) database = database_open(**arguments, OPEN_OR_CREATE, watch_task(watch), error);
    gboolean done = database != NULL;
    for (GStrv other = *arguments + 1; done && *other; other++)
        done = merge_one(database, *other, error);
    return done && database_commit(database, error);
}
