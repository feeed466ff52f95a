#include "lang/model_file.h"

#include "base/files/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stddef.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    char magic[8];
    guint32 checksum;
    guint32 byte_order;
    char kind[16];
    guint32 version;
    guint32 section_count;
} ModelFileHeader;

struct ModelFile {
    char *path;
    GMappedFile *mapping;
    ModelSection *sections;
    guint32 checksum;
};

enum {
    ALIGNMENT = 64,
    BYTE_ORDER_MARK = 0x01020304,
    CHECKED_FROM = offsetof(ModelFileHeader, byte_order)
};

static ModelFileHeader header_for(const ModelFormat *format)
{
    ModelFileHeader header = {.magic = "MISHEARD",
                              .byte_order = BYTE_ORDER_MARK,
                              .version = format->version,
                              .section_count = format->section_count};
    g_strlcpy(header.kind, format->kind, sizeof header.kind);
    return header;
}

static gsize padding_after(gsize size)
{
    return -size % ALIGNMENT;
}

static guint32 checksum_of(const char *bytes, gsize size)
{
    return (guint32)crc32_z(0, (const Bytef *)bytes + CHECKED_FROM, size - CHECKED_FROM);
}

gboolean model_file_write(const char *path, const ModelFormat *format, const ModelSection *sections,
                          GError **error)
{
    static const char zeros[ALIGNMENT];
    ModelFileHeader header = header_for(format);
    g_autoptr(GString) image = g_string_new_len((const char *)&header, sizeof header);
    for (guint i = 0; i < format->section_count; i++) {
        guint64 size = sections[i].size;
        g_string_append_len(image, (const char *)&size, sizeof size);
    }
    for (guint i = 0; i < format->section_count; i++) {
        g_string_append_len(image, zeros, padding_after(image->len));
        if (sections[i].size)
            g_string_append_len(image, sections[i].bytes, sections[i].size);
    }
    header.checksum = checksum_of(image->str, image->len);
    memcpy(image->str, &header, sizeof header);

    g_autoptr(StagedFile) file = staged_file_open(path, error);
    if (!file)
        return FALSE;
    fwrite(image->str, 1, image->len, staged_file_stream(file));
    return staged_file_commit(file, error);
}

gboolean model_file_has_kind(const char *path, const char *kind)
{
    ModelFileHeader wanted = header_for(&(ModelFormat){.kind = kind});
    ModelFileHeader found;
    /* Reading a pipe would use up its start. */
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return FALSE;
    gboolean whole = fread(&found, sizeof found, 1, stream) == 1;
    fclose(stream);
    return whole && memcmp(found.magic, wanted.magic, sizeof found.magic) == 0 &&
           memcmp(found.kind, wanted.kind, sizeof found.kind) == 0;
}

gboolean model_file_damaged(const ModelFile *file, GError **error)
{
    return fail_at(error, file->path, 0,
                   _("this model is truncated or altered; install it or train it again"));
}

static gboolean check_header(ModelFile *file, const ModelFormat *format, GError **error)
{
    const char *bytes = g_mapped_file_get_contents(file->mapping);
    gsize size = g_mapped_file_get_length(file->mapping);
    const ModelFileHeader *found = (const ModelFileHeader *)bytes;
    ModelFileHeader wanted = header_for(format);

    if (size < sizeof wanted.magic || memcmp(bytes, wanted.magic, sizeof wanted.magic) != 0)
        return fail_at(error, file->path, 0,
                       _("this is not a model; make one with 'misheard train %s'"), format->kind);
    if (size < sizeof wanted)
        return model_file_damaged(file, error);
    if (found->byte_order == GUINT32_SWAP_LE_BE(BYTE_ORDER_MARK))
        return fail_at(error, file->path, 0,
                       _("this model is for processors of another byte order; train it again"));
    if (found->checksum != checksum_of(bytes, size))
        return model_file_damaged(file, error);
    if (memcmp(found->kind, wanted.kind, sizeof wanted.kind) != 0)
        return fail_at(error, file->path, 0,
                       _("this is another kind of model; give one from 'misheard train %s'"),
                       format->kind);
    if (found->version > wanted.version)
        return fail_at(error, file->path, 0,
                       _("a newer misheard made this model; upgrade, or train it again"));
    if (found->version < wanted.version)
        return fail_at(error, file->path, 0,
                       _("an older misheard made this model; train it again"));
    file->checksum = found->checksum;
    return found->section_count == wanted.section_count || model_file_damaged(file, error);
}

static gboolean find_sections(ModelFile *file, guint count, GError **error)
{
    const char *bytes = g_mapped_file_get_contents(file->mapping);
    gsize size = g_mapped_file_get_length(file->mapping);
    const guint64 *sizes = (const guint64 *)(bytes + sizeof(ModelFileHeader));
    gsize offset = sizeof(ModelFileHeader) + count * sizeof *sizes;

    file->sections = g_new(ModelSection, count);
    for (guint i = 0; i < count; i++) {
        offset += padding_after(offset);
        if (offset > size || sizes[i] > size - offset)
            return model_file_damaged(file, error);
        file->sections[i] = (ModelSection){bytes + offset, sizes[i]};
        offset += sizes[i];
    }
    return offset == size || model_file_damaged(file, error);
}

static gboolean map(ModelFile *file, GError **error)
{
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail_at(error, file->path, 0, _("cannot open this model: %s"), g_strerror(errno));
    file->mapping = g_mapped_file_new_from_fd(descriptor, FALSE, NULL);
    g_close(descriptor, NULL);
    return file->mapping ||
           fail_at(error, file->path, 0, _("cannot map this model; it must be an ordinary file"));
}

ModelFile *model_file_open(const char *path, const ModelFormat *format, GError **error)
{
    g_autoptr(ModelFile) file = g_new0(ModelFile, 1);
    file->path = g_strdup(path);
    if (!map(file, error) || !check_header(file, format, error) ||
        !find_sections(file, format->section_count, error))
        return NULL;
    return g_steal_pointer(&file);
}

void model_file_free(ModelFile *file)
{
    g_clear_pointer(&file->mapping, g_mapped_file_unref);
    g_free(file->sections);
    g_free(file->path);
    g_free(file);
}

ModelSection model_file_section(const ModelFile *file, guint index)
{
    return file->sections[index];
}

guint32 model_file_checksum(const ModelFile *file)
{
    return file->checksum;
}
