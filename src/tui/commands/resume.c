#include "tui/commands/resume.h"

#include "tui/commands/navigate.h"
#include "tui/views/alignment_view.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char DATABASE[] = "database";
static const char TRANSCRIPT[] = "transcript";

/* The file for the browser's database, and in `*identity` what tells that database from a later one
 * of the same name. NULL for a temporary database. */
static char *find_file(const Browser *browser, guint64 *identity)
{
    g_autofree char *database = realpath(browser->options->database, NULL);
    struct statx status;
    if (browser->options->is_temporary || !database ||
        statx(AT_FDCWD, database, 0, STATX_INO | STATX_BTIME, &status) != 0)
        return NULL;
    /* A new file often gets the inode of one that was just removed. */
    *identity =
        status.stx_ino ^ (status.stx_mask & STATX_BTIME
                              ? (guint64)status.stx_btime.tv_sec << 30 ^ status.stx_btime.tv_nsec
                              : 0);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, database, -1);
    return g_build_filename(g_get_user_state_dir(), PACKAGE, name, NULL);
}

static void note_query(GKeyFile *notes, const char *step, const char *key, const Query *query)
{
    g_auto(GStrv) arguments = query_to_arguments(query);
    g_key_file_set_string_list(notes, step, key, (const char *const *)arguments,
                               g_strv_length(arguments));
}

static Query *read_query(GKeyFile *notes, const char *step, const char *key)
{
    g_auto(GStrv) arguments = g_key_file_get_string_list(notes, step, key, NULL, NULL);
    g_autoptr(Query) query =
        arguments ? query_from_arguments((const char *const *)arguments, NULL) : NULL;
    return query && catalogue_find(query->table, NULL) ? g_steal_pointer(&query) : NULL;
}

static void note_view(GKeyFile *notes, const View *view)
{
    if (view->class != &table_view_class && view->class != &picture_view_class) {
        g_key_file_set_uint64(notes, DATABASE, TRANSCRIPT, alignment_view_utterance(view));
        return;
    }
    g_autofree char *step = g_strdup_printf("step %u", view->depth);
    note_query(notes, step, "query", view->query);
    note_query(notes, step, "scope", view->scope);
    g_key_file_set_uint64(notes, step, "row", view->row);
    g_key_file_set_boolean(notes, step, "picture", view->class == &picture_view_class);
}

GKeyFile *resume_describe(const Browser *browser)
{
    GKeyFile *notes = g_key_file_new();
    g_autoptr(GArray) trail = navigate_find_trail(browser);
    for (guint i = 0; i < trail->len; i++)
        note_view(notes, browser->history->pdata[g_array_index(trail, guint, i)]);
    return notes;
}

void resume_note(const Browser *browser)
{
    guint64 identity;
    g_autofree char *path = browser_view(browser) ? find_file(browser, &identity) : NULL;
    if (!path)
        return;
    g_autoptr(GKeyFile) notes = resume_describe(browser);
    g_key_file_set_uint64(notes, DATABASE, "identity", identity);

    /* Filters can hold words of the transcripts, so only the user may read them. */
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = g_key_file_to_data(notes, NULL, NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

static View *read_view(GKeyFile *notes, guint depth)
{
    g_autofree char *step = g_strdup_printf("step %u", depth);
    g_autoptr(Query) query = read_query(notes, step, "query");
    g_autoptr(Query) scope = read_query(notes, step, "scope");
    if (!query || !scope)
        return NULL;
    gboolean is_picture = g_key_file_get_boolean(notes, step, "picture", NULL);
    View *view = navigate_new_view(is_picture ? &picture_view_class : &table_view_class, query,
                                   scope, depth);
    view->row = (guint)g_key_file_get_uint64(notes, step, "row", NULL);
    return view;
}

gboolean resume_follow(Browser *browser, GKeyFile *notes)
{
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    for (View *view; (view = read_view(notes, views->len));)
        g_ptr_array_add(views, view);
    gboolean was_reading = g_key_file_has_key(notes, DATABASE, TRANSCRIPT, NULL);
    return navigate_restore(
        browser, views,
        was_reading ? (guint32)g_key_file_get_uint64(notes, DATABASE, TRANSCRIPT, NULL) : NO_INDEX);
}

void resume_go_back(Browser *browser)
{
    guint64 identity;
    g_autofree char *path = find_file(browser, &identity);
    g_autoptr(GKeyFile) notes = g_key_file_new();
    if (!path || !browser_view(browser) || !g_key_file_load_from_file(notes, path, 0, NULL) ||
        g_key_file_get_uint64(notes, DATABASE, "identity", NULL) != identity)
        return;
    if (resume_follow(browser, notes))
        browser_say(browser, STYLE_PLAIN,
                    _("This is where you left off. Esc goes back to the overview."));
}
