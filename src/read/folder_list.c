/* Finds the transcripts among the files of a folder. */
#include "read/file_names.h"
#include "read/folder.h"
#include "read/formats.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

static gboolean is_stray(const char *name)
{
    Span extension = file_extension(name), rest = span_of(name);
    return strchr(".~#", name[0]) || span_ends(rest, "~") || span_ends(rest, "\r") ||
           span_ends(rest, ":Zone.Identifier") || is_media_extension(extension) ||
           span_among(extension, "bak orig swp tmp log pfs pfsx ini db lnk png jpg jpeg gif svg "
                                 "zip glm py sh r ipynb") ||
           span_among(span_take_until(&rest, '.'),
                      "readme license licence copying notice changelog makefile __macosx");
}

typedef enum { ENTRY_OTHER, ENTRY_FILE, ENTRY_FOLDER } EntryKind;

/* Links to folders are not followed, since they may form a loop. A broken link counts as a file,
 * so that it is reported. */
static EntryKind kind_of_entry(const char *folder, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_type == DT_REG)
        return ENTRY_FILE;
    g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode))
        return ENTRY_FILE;
    return S_ISDIR(status.st_mode) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? ENTRY_FOLDER
                                                                                 : ENTRY_OTHER;
}

static gboolean list_one(const char *top, const char *below, GPtrArray *files, GPtrArray *folders,
                         GError **error)
{
    g_autofree char *path = g_build_filename(top, below, NULL);
    DIR *folder = opendir(path);
    if (!folder)
        return fail_at(error, path, 0, _("cannot open the folder: %s"), g_strerror(errno));
    for (const struct dirent *entry; (entry = readdir(folder));) {
        EntryKind kind = is_stray(entry->d_name) ? ENTRY_OTHER : kind_of_entry(path, entry);
        if (kind != ENTRY_OTHER)
            g_ptr_array_add(kind == ENTRY_FILE ? files : folders,
                            g_build_filename(below, entry->d_name, NULL));
    }
    closedir(folder);
    return TRUE;
}

static int compare_paths(gconstpointer left, gconstpointer right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Where some files have the extension of the format that the user named, drops the others. */
static void keep_format(GPtrArray *files, const char *name)
{
    const Format *format = format_named(name, NULL);
    if (!format)
        return;
    const char *extensions =
        span_among(span_of(name), format->extensions) ? name : format->extensions;
    guint kept = 0;
    for (guint i = 0; i < files->len; i++) {
        if (span_among(file_extension(files->pdata[i]), extensions)) {
            gpointer dropped = files->pdata[kept];
            files->pdata[kept++] = files->pdata[i];
            files->pdata[i] = dropped;
        }
    }
    if (kept)
        g_ptr_array_set_size(files, (gint)kept);
}

/* The first file that may be a transcript in the first of `folders` to have one; or NULL. */
static char *find_file_below(const char *path, GPtrArray *folders)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_sort(folders, compare_paths);
    for (guint i = 0; i < folders->len && !files->len; i++)
        list_one(path, folders->pdata[i], files, folders, NULL);
    g_ptr_array_sort(files, compare_paths);
    return files->len ? g_filename_display_name(files->pdata[0]) : NULL;
}

GPtrArray *folder_list(const char *path, const char *format, char **unread, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);

    /* Beside transcripts, subfolders hold other things, such as older versions. */
    if (!list_one(path, "", files, folders, error))
        return NULL;
    gboolean nested = !files->len;
    *unread = nested ? NULL : find_file_below(path, folders);
    for (guint i = 0; nested && i < folders->len; i++)
        if (!list_one(path, folders->pdata[i], files, folders, error))
            return NULL;
    if (!files->len) {
        fail_at(error, path, 0, _("the folder holds no transcripts; check the path"));
        return NULL;
    }
    if (format)
        keep_format(files, format);
    g_ptr_array_sort(files, compare_paths);
    return g_steal_pointer(&files);
}
