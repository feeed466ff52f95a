/* The hashes by which a tagger's file knows words and features. Changing one changes its format. */
#pragma once

#include <glib.h>

static inline guint64 hash_join(guint64 hash, guint64 more)
{
    hash = (hash ^ more) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* Continues `hash` over more text; 0 is the hash of none. */
static inline guint64 hash_text(guint64 hash, const char *text, gsize length)
{
    for (gsize i = 0; i < length; i++)
        hash = hash_join(hash, (guchar)text[i]);
    return hash;
}

/* An index below `count`, from the high half of `hash`. */
static inline gsize hash_place(guint64 hash, guint32 count)
{
    return (hash >> 32) * count >> 32;
}
