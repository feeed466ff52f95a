/* A connection inside one transaction, with SQLite's errors turned into ours. */
#pragma once

#include "base/task.h"

#include <sqlite3.h>

typedef enum {
    OPEN_TO_READ,
    OPEN_TO_CHANGE,
    OPEN_OR_CREATE,
} OpenMode;

typedef struct Database {
    sqlite3 *handle;
    char *path;
    Task *task;
    gboolean is_new; /* the file did not exist, and nothing is committed yet */
} Database;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* Begins a transaction, waiting for other writers, and checks that the file is ours. */
Database *database_open(const char *path, OpenMode mode, Task *task, GError **error);
gboolean database_commit(Database *database, GError **error);
/* Without a commit, leaves the file as it was. */
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

/* Each sets `error`, to SQLite's last or to "damaged", and returns FALSE. */
gboolean database_fail(const Database *database, GError **error);
gboolean database_fail_damaged(const Database *database, GError **error);

/* A statement with `owner` bound to ?1, if it has one. */
sqlite3_stmt *database_prepare(const Database *database, const char *sql, gint64 owner,
                               GError **error);
/* Runs a statement to its end, and resets it. */
gboolean database_finish(const Database *database, sqlite3_stmt *statement, GError **error);
/* Prepares and finishes one statement. */
gboolean database_run(const Database *database, const char *sql, gint64 owner, GError **error);

typedef gboolean RowTaker(void *taker, sqlite3_stmt *row, GError **error);
/* Gives each row of a query to `take`. If that fails without an error, the file is damaged. */
gboolean database_each_row(const Database *database, const char *sql, gint64 owner, RowTaker *take,
                           void *taker, GError **error);

/* The first column of the only row for `owner` (?1) and `name` (?2), or 0 if there is none. */
gboolean database_find(const Database *database, const char *sql, gint64 owner, const char *name,
                       gint64 *found, GError **error);

/* The column as valid UTF-8 without NUL ("" for NULL), or NULL if it is not. */
const char *column_text(sqlite3_stmt *row, int column, gsize *length);
/* NAN for NULL, and for anything else that is not finite. */
double column_real(sqlite3_stmt *row, int column);
/* `text` must last until the parameter is bound anew or the statement is finalized. */
void bind_text(sqlite3_stmt *statement, int parameter, const char *text);
