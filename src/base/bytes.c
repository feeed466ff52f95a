#include "base/bytes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

guint64 bytes_hash(Blob blob, guint64 seed)
{
    return XXH3_64bits_withSeed(blob.bytes, blob.size, seed);
}

static void copy_little_endian(guint8 *to, const guint8 *from, gsize size)
{
    for (gsize i = 0; i < size; i++)
        to[i] = from[G_BYTE_ORDER == G_LITTLE_ENDIAN ? i : size - 1 - i];
}

void bytes_put_real(ByteWriter *out, const void *real, gsize size)
{
    copy_little_endian(array_extend(out, size), real, size);
}

void bytes_put_string(ByteWriter *out, const char *text)
{
    bytes_put(out, text, strlen(text) + 1);
}

void bytes_fail(ByteReader *in)
{
    *in = (ByteReader){.failed = TRUE};
}

Blob bytes_take(ByteReader *in, gsize size)
{
    if (size > in->rest.size)
        bytes_fail(in);
    if (in->failed || size == 0)
        return (Blob){0};
    Blob taken = {in->rest.bytes, size};
    in->rest = (Blob){taken.bytes + size, in->rest.size - size};
    return taken;
}

guint64 bytes_take_number(ByteReader *in)
{
    guint64 number = 0;
    for (guint shift = 0; shift < 64 && in->rest.size; shift += 7) {
        guint8 byte = *in->rest.bytes++;
        in->rest.size--;
        number |= (guint64)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
    bytes_fail(in);
    return 0;
}

void bytes_take_real(ByteReader *in, void *real, gsize size)
{
    Blob taken = bytes_take(in, size);
    if (taken.bytes)
        copy_little_endian(real, taken.bytes, size);
    else
        memset(real, 0, size);
}

const char *bytes_take_string(ByteReader *in)
{
    const char *text = (const char *)in->rest.bytes;
    const char *end = in->rest.size ? memchr(text, '\0', in->rest.size) : NULL;
    if (end && g_utf8_validate_len(text, end - text, NULL))
        return (const char *)bytes_take(in, end - text + 1).bytes;
    bytes_fail(in);
    return "";
}
