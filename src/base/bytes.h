/* Writes and reads compact records of bytes, the same on every machine. */
#pragma once

#include "base/arena.h"
#include "base/array.h"

#include <string.h>

typedef struct {
    const guint8 *bytes; /* NULL for none at all, as SQL's NULL */
    gsize size;
} Blob;

static inline Blob bytes_of(const char *text)
{
    return (Blob){(const guint8 *)text, strlen(text)};
}

/* XXH3, the same in every release, so it may be stored. A `seed` chains one hash to another. */
guint64 bytes_hash(Blob blob, guint64 seed);

typedef ARRAY_OF(guint8) ByteWriter;

static inline void bytes_put(ByteWriter *out, const void *bytes, gsize size)
{
    if (size)
        memcpy(array_extend(out, size), bytes, size);
}

/* Seven bits to a byte, lowest first (LEB128), so that small numbers take one byte. */
static inline void bytes_put_number(ByteWriter *out, guint64 number)
{
    for (; number >= 0x80; number >>= 7)
        array_push(out, (guint8)(number | 0x80));
    array_push(out, (guint8)number);
}

/* Numbers 0, -1, 1, -2 ... as 0, 1, 2, 3 ..., so that a small difference is a small number. */
static inline guint64 zigzag(gint64 number)
{
    return (guint64)number << 1 ^ (number < 0 ? G_MAXUINT64 : 0);
}

static inline gint64 unzigzag(guint64 number)
{
    return (gint64)(number >> 1 ^ (number & 1 ? G_MAXUINT64 : 0));
}

/* A float or a double, bit for bit. */
void bytes_put_real(ByteWriter *out, const void *real, gsize size);
void bytes_put_string(ByteWriter *out, const char *text);

/* Reading past the end, or anything malformed, sets `failed` and gives zeros or "" from then on. */
typedef struct {
    Blob rest;
    gboolean failed;
} ByteReader;

void bytes_fail(ByteReader *in);
Blob bytes_take(ByteReader *in, gsize size);
guint64 bytes_take_number(ByteReader *in);
void bytes_take_real(ByteReader *in, void *real, gsize size);
/* Valid UTF-8, which lies in the bytes being read. */
const char *bytes_take_string(ByteReader *in);
