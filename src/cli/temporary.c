#include "cli/temporary.h"

#include "cli/watch.h"
#include "tui/browser.h"

#include <unistd.h>

gboolean browse_temporary(DatabaseFiller *fill, const void *filler, const char *const *inputs,
                          GError **error)
{
    if (!browser_check_terminal(error))
        return FALSE;
    /* So that Ctrl-C leaves nothing behind, even while the transcripts are still being read. */
    g_autoptr(Watch) watch = watch_new(NULL);
    g_autofree char *folder = g_dir_make_tmp(PACKAGE "-XXXXXX", error);
    if (!folder)
        return FALSE;

    g_autofree char *database = g_build_filename(folder, "temporary.db", NULL);
    g_autoptr(Query) query = query_new("summary");
    BrowserOptions options = {
        .database = database, .is_temporary = TRUE, .query = query, .inputs = inputs};
    gboolean done = fill(database, filler, error) && task_advance(watch_task(watch), 0, 0, error);
    g_clear_pointer(&watch, watch_free);
    done = done && browser_run(&options, error);
    unlink(database);
    rmdir(folder);
    return done;
}
