/* The format of a database.
 *
 * A corpus owns its utterances, words and attribute sets, and a system its results. Such a row's
 * id is `owner << 32 | number`, so an owner's rows stand together and in order without an index.
 * A result has the number of its utterance. store/packing.h describes the blobs. */
#pragma once

#include <glib.h>

enum {
    SCHEMA_APPLICATION_ID = 0x4D534844, /* "MSHD" */
    SCHEMA_VERSION = 1,
};

/* The CREATE TABLE statements, ending in NULL. A database must hold exactly these. */
extern const char *const schema_tables[];
/* The CREATE VIEW statements, ending in NULL. */
extern const char *const schema_views[];

static inline gint64 schema_row_id(gint64 owner, guint32 number)
{
    return (gint64)((guint64)owner << 32 | number);
}

static inline gint64 schema_row_owner(gint64 id)
{
    return (gint64)((guint64)id >> 32);
}

/* SQL that is true of the rows of the owner bound to ?1. */
#define SQL_OWNED " id BETWEEN ?1 << 32 AND (?1 << 32) + 0xFFFFFFFF "
