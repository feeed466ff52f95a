#include "base/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct StagedFile {
    char *path;
    char *hidden_path; /* NULL when written directly, and after the commit */
    FILE *stream;
};

static gboolean fail_to_write(const char *path, GError **error)
{
    return fail_at(error, path, 0, _("cannot write: %s"), g_strerror(errno ? errno : EIO));
}

/* `old` is the file to be replaced, if any; its permissions carry over. */
static FILE *open_hidden(StagedFile *file, const struct stat *old)
{
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *hidden = g_build_filename(folder, "." PACKAGE "-partial-XXXXXX", NULL);
    if (old && access(file->path, W_OK) != 0)
        return NULL;
    int descriptor =
        g_mkstemp_full(hidden, O_WRONLY | O_CLOEXEC, old ? (int)old->st_mode & 0777 : 0666);
    if (descriptor < 0)
        return NULL;
    file->hidden_path = g_steal_pointer(&hidden);
    if (old) /* past the umask, where the file system has modes */
        fchmod(descriptor, old->st_mode & 0777);
    return fdopen(descriptor, "wb");
}

StagedFile *staged_file_open(const char *path, GError **error)
{
    g_autoptr(StagedFile) file = g_new0(StagedFile, 1);
    struct stat old;
    gboolean exists = stat(path, &old) == 0;

    if (exists && !S_ISREG(old.st_mode)) {
        file->path = g_strdup(path);
        file->stream = fopen(path, "wb");
    } else {
        file->path = exists ? realpath(path, NULL) : g_strdup(path);
        file->stream = file->path ? open_hidden(file, exists ? &old : NULL) : NULL;
    }
    if (!file->stream) {
        fail_to_write(path, error);
        return NULL;
    }
    return g_steal_pointer(&file);
}

FILE *staged_file_stream(const StagedFile *file)
{
    return file->stream;
}

gboolean staged_file_commit(StagedFile *file, GError **error)
{
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (file->hidden_path && fsync(fileno(file->stream)) != 0) ||
        fclose(g_steal_pointer(&file->stream)) != 0 ||
        (file->hidden_path && rename(file->hidden_path, file->path) != 0))
        return fail_to_write(file->path, error);
    g_clear_pointer(&file->hidden_path, g_free);
    return TRUE;
}

void staged_file_free(StagedFile *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->hidden_path)
        unlink(file->hidden_path);
    g_free(file->hidden_path);
    g_free(file->path);
    g_free(file);
}
