#include "tui/commands/saving.h"

#include "base/comma_list.h"
#include "base/files/overwrite.h"
#include "export/clips.h"
#include "export/command_line.h"
#include "export/export.h"
#include "tui/commands/offers.h"
#include "tui/dialogs/prompt.h"
#include "tui/screen/text.h"

/* Reference-counted, as it passes from prompt to question to job. */
typedef struct {
    GPtrArray *queries;
    const ExportFormat *format;
    GPtrArray *paths; /* one for all tables, or one for each */
    guint64 rows;
    GArray *offers; /* of ExportOffer; Tab goes through them */
    guint offer;
    char *clips_report;
} Saving;

/* Steps over one word of a quoted command. */
static const char *skip_shell_word(const char *at)
{
    for (gboolean quoted = FALSE; *at && (quoted || *at != ' '); at++)
        if (*at == '\\' && !quoted)
            at++;
        else
            quoted ^= *at == '\'';
    return at;
}

/* Continues a word that is wider than a line on the next, unless quotes would keep the break. */
static int append_word(GString *command, const char *word, int width)
{
    gboolean can_break = !strchr(word, '\'') && width > 1;
    for (; can_break && (int)strlen(word) > width; word += width)
        g_string_append_printf(command, "%.*s\\\n", width, word);
    g_string_append(command, word);
    return text_columns(word);
}

char *saving_command(const Browser *browser, const Query *query, const char *path, int width)
{
    const char *database = browser->options->is_temporary ? "DATABASE" : browser->options->database;
    g_autofree char *line = export_command_line(database, query, path);
    GString *command = g_string_new(NULL);
    int used = 0;
    for (const char *start = line, *end; *start; start = end + (*end != '\0')) {
        end = skip_shell_word(start);
        g_autofree char *word = g_strndup(start, end - start);
        gboolean breaks = used && used + text_columns(word) + (*end ? 2 : 0) > width;
        g_string_append(command, breaks ? " \\\n" : used ? " " : "");
        used = (breaks ? 0 : used) + append_word(command, word, width - 2) + 1;
    }
    return g_string_free(command, FALSE);
}

static void saving_clear(void *data)
{
    Saving *saving = data;
    g_ptr_array_unref(saving->queries);
    g_ptr_array_unref(saving->paths);
    g_array_unref(saving->offers);
    g_free(saving->clips_report);
}

static void saving_unref(void *data)
{
    g_rc_box_release_full(data, saving_clear);
}

static gboolean write_files(void *data, const Dataset *dataset, Task *task, GError **error)
{
    Saving *saving = data;
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    for (guint i = 0; i < saving->queries->len; i++) {
        Table *table = catalogue_run(dataset, saving->queries->pdata[i], task, error);
        if (!table)
            return FALSE;
        g_ptr_array_add(tables, table);
        saving->rows += table_row_count(table);
    }
    for (guint i = 0; i < saving->paths->len; i++) {
        Export export = {.format = saving->format,
                         .tables = (const Table *const *)tables->pdata + i,
                         .table_count = tables->len / saving->paths->len,
                         .task = task};
        if (!export_to_file(&export, saving->paths->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

static char *list_paths(const Saving *saving)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < saving->paths->len; i++)
        comma_list_add(list, saving->paths->pdata[i]);
    return g_string_free(list, FALSE);
}

/* One command can write several tables if nothing else sets their queries apart. Else NULL. */
static Query *join_queries(const GPtrArray *queries)
{
    g_autoptr(Query) joined = query_copy(queries->pdata[0]);
    g_auto(GStrv) first = query_to_arguments(joined);
    for (guint i = 1; i < queries->len; i++) {
        g_auto(GStrv) other = query_to_arguments(queries->pdata[i]);
        if (!g_strv_equal((const char *const *)first + 1, (const char *const *)other + 1))
            return NULL;
        g_autofree char *tables = joined->table;
        joined->table = g_strconcat(tables, ",", other[0], NULL);
    }
    return g_steal_pointer(&joined);
}

static void report_written(Browser *browser, void *data)
{
    const Saving *saving = data;
    Query *joined = saving->paths->len == 1 ? join_queries(saving->queries) : NULL;
    if (joined) {
        g_ptr_array_set_size(saving->queries, 0);
        g_ptr_array_add(saving->queries, joined);
    }
    g_autofree char *paths = list_paths(saving);
    g_autofree char *rows = text_of_count(saving->rows);
    g_autoptr(GString) report = g_string_new(NULL);
    g_string_printf(report, ngettext("Wrote %s row to %s.", "Wrote %s rows to %s.", saving->rows),
                    rows, paths);
    gboolean shared = saving->paths->len < saving->queries->len;
    g_string_append_printf(report, " %s",
                           browser->options->is_temporary
                               ? _("After “misheard index DATABASE”, this gives the same:")
                           : shared ? _("These give the same tables:")
                                    : _("This gives the same:"));
    for (guint i = 0; i < saving->queries->len; i++) {
        g_autofree char *command =
            saving_command(browser, saving->queries->pdata[i],
                           shared ? NULL : saving->paths->pdata[i], canvas_size().width - 2);
        g_string_append_printf(report, "\n%s", command);
    }
    browser_say(browser, STYLE_PLAIN, "%s", report->str);
    g_ptr_array_set_size(browser->marked, 0);
}

static gboolean start_writing(Browser *browser, G_GNUC_UNUSED const char *text, void *saving,
                              G_GNUC_UNUSED GError **error)
{
    static const JobClass job = {SLOT_FRONT,  N_("Exporting"), TRUE,
                                 write_files, report_written,  saving_unref};
    jobs_add(browser->jobs, &job, g_rc_box_acquire(saving));
    return TRUE;
}

static void report_kept(Browser *browser, G_GNUC_UNUSED void *saving)
{
    browser_say(browser, STYLE_PLAIN, _("Nothing was written."));
}

/* Adds the path, and to `existing` as well if there is such a file. */
static gboolean add_target(const BrowserOptions *options, Saving *saving, char *path,
                           GString *existing, GError **error)
{
    g_ptr_array_add(saving->paths, path);
    if (!overwrite_check(path, options->inputs, error))
        return FALSE;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        comma_list_add(existing, path);
    return TRUE;
}

/* "out.csv" gives "out-errors.csv", and for a second table of errors "out-errors-2.csv". */
static char *path_of_table(const Saving *saving, const char *path, guint index)
{
    const Query *const *queries = (const Query *const *)saving->queries->pdata;
    guint number = 1;
    for (guint i = 0; i < index; i++)
        number += g_str_equal(queries[i]->table, queries[index]->table);
    const char *extension = strrchr(path, '.');
    extension = extension ? extension : path + strlen(path);
    g_autofree char *suffix = number > 1 ? g_strdup_printf("-%u", number) : g_strdup("");
    return g_strdup_printf("%.*s-%s%s%s", (int)(extension - path), path, queries[index]->table,
                           suffix, extension);
}

static gboolean write_clips(void *data, const Dataset *dataset, Task *task, GError **error)
{
    Saving *saving = data;
    g_autoptr(Table) table = catalogue_run(dataset, saving->queries->pdata[0], task, error);
    ClipRequest request = {dataset, table, NULL, task};
    saving->clips_report = table ? clips_write(&request, saving->paths->pdata[0], error) : NULL;
    return saving->clips_report != NULL;
}

static void report_clips(Browser *browser, void *saving)
{
    browser_say(browser, STYLE_PLAIN, "%s", ((const Saving *)saving)->clips_report);
}

static gboolean start_clips(Browser *browser, Saving *saving, const char *folder, GError **error)
{
    static const JobClass job = {SLOT_FRONT,  N_("Writing clips"), TRUE,
                                 write_clips, report_clips,        saving_unref};
    if (!*folder)
        return fail(error, _("Type a name for the folder."));
    if (!clips_check_folder(folder, error))
        return FALSE;
    g_ptr_array_insert(saving->paths, 0, g_strdup(folder));
    jobs_add(browser->jobs, &job, g_rc_box_acquire(saving));
    return TRUE;
}

static char *expand_name(const char *typed)
{
    g_autofree char *name = g_strstrip(g_strdup(typed));
    return g_str_has_prefix(name, "~/") ? g_build_filename(g_get_home_dir(), name + 2, NULL)
                                        : g_steal_pointer(&name);
}

static gboolean name_typed(Browser *browser, const char *text, void *data, GError **error)
{
    static const Hint hints[] = {{'y', N_("overwrite")}, {'n', N_("keep")}, {0}};
    static const PromptClass question = {hints,       TRUE,         start_writing, NULL,
                                         report_kept, saving_unref, NULL};
    Saving *saving = data;
    g_autofree char *path = expand_name(text);
    const ExportOffer *offer = &g_array_index(saving->offers, ExportOffer, saving->offer);
    if (offer->query) {
        g_ptr_array_set_size(saving->queries, 0);
        g_ptr_array_add(saving->queries, query_copy(offer->query));
    }
    if (offer->is_clips)
        return start_clips(browser, saving, path, error);
    if (!*path)
        return fail(error, _("Type a file name, such as table.csv."));
    saving->format = export_format_of_path(path, error);
    if (!saving->format)
        return FALSE;

    g_autoptr(GString) existing = g_string_new(NULL);
    guint files = export_format_holds_many(saving->format) ? 1 : saving->queries->len;
    g_ptr_array_set_size(saving->paths, 0);
    for (guint i = 0; i < files; i++) {
        char *target = files > 1 ? path_of_table(saving, path, i) : g_strdup(path);
        if (!add_target(browser->options, saving, target, existing, error))
            return FALSE;
    }
    if (!existing->len)
        return start_writing(browser, text, saving, error);
    g_autofree char *note = g_strdup_printf(_("This already exists: %s"), existing->str);
    prompt_show(browser, &question, _("Overwrite? (y/n)"), note, g_rc_box_acquire(saving));
    return TRUE;
}

static void next_offer(void *data, char **label, char **note)
{
    Saving *saving = data;
    saving->offer = (saving->offer + 1) % saving->offers->len;
    const ExportOffer *offer = &g_array_index(saving->offers, ExportOffer, saving->offer);
    *label = g_strdup(offer->label);
    *note = g_strdup(offer->note);
}

void saving_ask(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    static const Hint hints[] = {{PRESS_ENTER, N_("write")}, {PRESS_ESCAPE, N_("cancel")}, {0}};
    static const Hint more_hints[] = {{PRESS_ENTER, N_("write")},
                                      {PRESS_TAB, N_("excerpt or clips")},
                                      {PRESS_ESCAPE, N_("cancel")},
                                      {0}};
    static const PromptClass prompt = {hints, .accept = name_typed, .free = saving_unref};
    static const PromptClass choice = {more_hints, .accept = name_typed, .free = saving_unref,
                                       .tabbed = next_offer};
    Saving *saving = g_rc_box_new0(Saving);
    saving->paths = g_ptr_array_new_with_free_func(g_free);
    saving->queries = g_ptr_array_new_with_free_func((GDestroyNotify)query_free);
    saving->offers = offers_list(browser, view);
    for (guint i = 0; i < browser->marked->len; i++)
        g_ptr_array_add(saving->queries, query_copy(browser->marked->pdata[i]));
    const ExportOffer *offer = &g_array_index(saving->offers, ExportOffer, 0);
    prompt_show(browser, saving->offers->len > 1 ? &choice : &prompt, offer->label, offer->note,
                saving);
}

void saving_toggle_mark(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    g_autoptr(Query) query = offers_own_query(browser, view);
    guint index;
    if (g_ptr_array_find_with_equal_func(browser->marked, query, view_queries_equal, &index))
        g_ptr_array_remove_index(browser->marked, index);
    else
        g_ptr_array_add(browser->marked, g_steal_pointer(&query));
    saving_report_marks(browser);
}

void saving_report_marks(Browser *browser)
{
    guint count = browser->marked->len;
    if (count)
        browser_say(browser, STYLE_PLAIN,
                    ngettext("%u table is marked; e exports it.",
                             "%u tables are marked; e exports them.", count),
                    count);
    else
        browser_say(browser, STYLE_PLAIN, _("No table is marked."));
}

void saving_unselect(Browser *browser, View *view, G_GNUC_UNUSED Action action)
{
    g_ptr_array_set_size(browser->marked, 0);
    g_array_set_size(view->selection, 0);
}

gboolean saving_has_selection(const Browser *browser, const View *view)
{
    return browser->marked->len || view->selection->len;
}
