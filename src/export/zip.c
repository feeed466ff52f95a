/* libzip reads a member only when it packs the archive, so each waits in a temporary file that has
 * no name. The packed archive is small enough to be built in memory. */
#include "export/zip.h"

#include "base/files/libzip.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { FASTEST = 1, MIDNIGHT = 0, FIRST_OF_JANUARY_1980 = 1 << 5 | 1 };

struct Zip {
    const LibZip *lib;
    const Sink *out;
    Sink in;
    zip_source_t *packed;
    zip_t *archive;
    char *name; /* of the open member; or NULL */
    FILE *content;
};

static gboolean fail_temporary(GError **error)
{
    return fail(error, _("cannot write a temporary file in %s: %s"), g_get_tmp_dir(),
                g_strerror(errno));
}

static gboolean fail_packing(const Zip *zip, GError **error)
{
    return task_advance(zip->out->task, 1, 1, error) &&
           fail(error, _("cannot pack the workbook: %s"), zip->lib->strerror(zip->archive));
}

static gboolean write_content(void *target, const char *bytes, gsize length, GError **error)
{
    const Zip *zip = target;
    return fwrite(bytes, 1, length, zip->content) == length || fail_temporary(error);
}

static int is_cancelled(zip_t *archive G_GNUC_UNUSED, void *task)
{
    return !task_advance(task, 1, 1, NULL);
}

Zip *zip_new(const Sink *out, GError **error)
{
    const LibZip *lib = libzip_load(error);
    if (!lib)
        return NULL;
    Zip *zip = g_new0(Zip, 1);
    *zip = (Zip){.lib = lib,
                 .out = out,
                 .in = {.write = write_content, .target = zip, .task = out->task},
                 .packed = lib->source_buffer_create(NULL, 0, 0, NULL)};
    zip->archive = lib->open_from_source(zip->packed, ZIP_TRUNCATE, NULL);
    if (!zip->archive) /* out of memory, which GLib treats alike */
        g_error("libzip: %s", g_strerror(ENOMEM));
    lib->source_keep(zip->packed);
    lib->register_cancel_callback_with_state(zip->archive, is_cancelled, NULL, out->task);
    return zip;
}

void zip_free(Zip *zip)
{
    zip->lib->discard(zip->archive);
    zip->lib->source_free(zip->packed);
    if (zip->content)
        (void)fclose(zip->content);
    g_free(zip->name);
    g_free(zip);
}

const Sink *zip_sink(const Zip *zip)
{
    return &zip->in;
}

static gboolean end_member(Zip *zip, GError **error)
{
    const LibZip *lib = zip->lib;
    if (!zip->content)
        return TRUE;
    if (fseek(zip->content, 0, SEEK_SET) != 0)
        return fail_temporary(error);
    zip_source_t *source = lib->source_filep(zip->archive, zip->content, 0, -1);
    if (!source)
        return fail_packing(zip, error);
    zip->content = NULL; /* the source closes it */
    zip_int64_t index = lib->file_add(zip->archive, zip->name, source, 0);
    if (index < 0)
        lib->source_free(source);
    return (index >= 0 &&
            lib->set_file_compression(zip->archive, index, ZIP_CM_DEFLATE, FASTEST) == 0 &&
            lib->file_set_dostime(zip->archive, index, MIDNIGHT, FIRST_OF_JANUARY_1980, 0) == 0) ||
           fail_packing(zip, error);
}

gboolean zip_begin_member(Zip *zip, const char *name, GError **error)
{
    if (!end_member(zip, error))
        return FALSE;
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "misheard-XXXXXX", NULL);
    int descriptor = g_mkstemp(path);
    if (descriptor < 0)
        return fail_temporary(error);
    unlink(path);
    g_free(zip->name);
    zip->name = g_strdup(name);
    zip->content = fdopen(descriptor, "w+b");
    if (zip->content)
        return TRUE;
    close(descriptor);
    return fail_temporary(error);
}

gboolean zip_finish(Zip *zip, GError **error)
{
    char piece[1 << 15];
    if (!end_member(zip, error))
        return FALSE;
    if (zip->lib->close(zip->archive) != 0)
        return fail_packing(zip, error);
    zip->archive = NULL;
    zip->lib->source_open(zip->packed);
    for (zip_int64_t length;
         (length = zip->lib->source_read(zip->packed, piece, sizeof piece)) > 0;)
        if (!zip->out->write(zip->out->target, piece, (gsize)length, error))
            return FALSE;
    return TRUE;
}
