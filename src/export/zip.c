/* The records are those of section 4.3 of PKWARE's APPNOTE.TXT. */
#include "export/zip.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    LOCAL_HEADER = 0x04034B50,
    DATA_DESCRIPTOR = 0x08074B50,
    CENTRAL_HEADER = 0x02014B50,
    END_OF_DIRECTORY = 0x06054B50,
    FORMAT_VERSION = 20,
    SIZES_FOLLOW_DATA = 1 << 3,
    FIRST_OF_JANUARY_1980 = 1 << 5 | 1,
    MEMORY_LEVEL = 8, /* zlib's default */
};

struct Zip {
    const Sink *out;
    Sink in;
    z_stream deflater;
    guint64 written;
    GString *directory;
    guint member_count;
    char *name; /* of the open member; or NULL */
    guint32 member_start;
    guint32 checksum;
};

static void append_little_endian(GString *out, guint64 value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        g_string_append_c(out, (char)(value >> 8 * i));
}

static gboolean put(Zip *zip, const char *bytes, gsize length, GError **error)
{
    zip->written += length;
    if (MAX(zip->written, zip->deflater.total_in) >= G_MAXUINT32)
        return fail(error, _("the table needs more than 4 GB as xlsx; filter it or use tsv"));
    return zip->out->write(zip->out->target, bytes, length, error);
}

static gboolean run_deflater(Zip *zip, int flush, GError **error)
{
    char packed[1 << 15];
    do {
        zip->deflater.next_out = (Bytef *)packed;
        zip->deflater.avail_out = sizeof packed;
        deflate(&zip->deflater, flush);
        if (!put(zip, packed, sizeof packed - zip->deflater.avail_out, error))
            return FALSE;
    } while (zip->deflater.avail_out == 0);
    return TRUE;
}

static gboolean write_content(void *target, const char *bytes, gsize length, GError **error)
{
    Zip *zip = target;
    zip->checksum = crc32_z(zip->checksum, (const Bytef *)bytes, length);
    for (gsize done = 0; done < length; done += G_MAXINT32) {
        zip->deflater.next_in = (const Bytef *)bytes + done;
        zip->deflater.avail_in = MIN(length - done, G_MAXINT32);
        if (!run_deflater(zip, Z_NO_FLUSH, error))
            return FALSE;
    }
    return TRUE;
}

Zip *zip_new(const Sink *out)
{
    Zip *zip = g_new0(Zip, 1);
    zip->out = out;
    zip->in = (Sink){.write = write_content, .target = zip, .task = out->task};
    zip->directory = g_string_new(NULL);
    int status = deflateInit2(&zip->deflater, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                              Z_DEFAULT_STRATEGY);
    if (status != Z_OK) /* out of memory, which GLib treats alike */
        g_error("zlib: %s", zError(status));
    return zip;
}

void zip_free(Zip *zip)
{
    deflateEnd(&zip->deflater);
    g_string_free(zip->directory, TRUE);
    g_free(zip->name);
    g_free(zip);
}

const Sink *zip_sink(const Zip *zip)
{
    return &zip->in;
}

static void append_sums(GString *record, const Zip *zip)
{
    append_little_endian(record, zip->checksum, 4);
    append_little_endian(record, zip->deflater.total_out, 4);
    append_little_endian(record, zip->deflater.total_in, 4);
}

/* The fields that the local and the central header share. */
static void append_description(GString *record, const Zip *zip)
{
    const guint16 fields[] = {FORMAT_VERSION, SIZES_FOLLOW_DATA, Z_DEFLATED, 0 /* midnight */,
                              FIRST_OF_JANUARY_1980};
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        append_little_endian(record, fields[i], 2);
    append_sums(record, zip);
    append_little_endian(record, strlen(zip->name), 2);
    append_little_endian(record, 0, 2); /* no extra field */
}

static gboolean end_member(Zip *zip, GError **error)
{
    if (!zip->name)
        return TRUE;
    if (!run_deflater(zip, Z_FINISH, error))
        return FALSE;

    append_little_endian(zip->directory, CENTRAL_HEADER, 4);
    append_little_endian(zip->directory, FORMAT_VERSION, 2);
    append_description(zip->directory, zip);
    append_little_endian(zip->directory, 0, 4); /* no comment, on the first disk */
    append_little_endian(zip->directory, 0, 6); /* no attributes */
    append_little_endian(zip->directory, zip->member_start, 4);
    g_string_append(zip->directory, zip->name);
    zip->member_count++;
    g_clear_pointer(&zip->name, g_free);

    g_autoptr(GString) record = g_string_new(NULL);
    append_little_endian(record, DATA_DESCRIPTOR, 4);
    append_sums(record, zip);
    return put(zip, record->str, record->len, error);
}

gboolean zip_add(Zip *zip, const char *name, GError **error)
{
    if (!end_member(zip, error))
        return FALSE;
    deflateReset(&zip->deflater);
    zip->name = g_strdup(name);
    zip->member_start = zip->written;
    zip->checksum = 0;

    g_autoptr(GString) record = g_string_new(NULL);
    append_little_endian(record, LOCAL_HEADER, 4);
    append_description(record, zip);
    g_string_append(record, name);
    return put(zip, record->str, record->len, error);
}

gboolean zip_finish(Zip *zip, GError **error)
{
    if (!end_member(zip, error))
        return FALSE;

    GString *directory = zip->directory;
    gsize size = directory->len;
    append_little_endian(directory, END_OF_DIRECTORY, 4);
    append_little_endian(directory, 0, 4);                 /* on the first disk */
    append_little_endian(directory, zip->member_count, 2); /* on this disk */
    append_little_endian(directory, zip->member_count, 2); /* in all */
    append_little_endian(directory, size, 4);
    append_little_endian(directory, zip->written, 4);
    append_little_endian(directory, 0, 2); /* no comment */
    return put(zip, directory->str, directory->len, error);
}
