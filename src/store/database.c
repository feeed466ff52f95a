#include "store/database.h"

#include "base/files/overwrite.h"

gboolean database_fail_damaged(const Database *database, GError **error)
{
    return fail_at(error, database->path, 0,
                   _("this database is damaged or was altered; restore a copy or index again"));
}

gboolean database_fail_read_only(const Database *database, GError **error)
{
    return fail_at(error, database->path, 0,
                   _("cannot write: the database or its folder is read-only"));
}

gboolean database_fail(const Database *database, GError **error)
{
    const char *path = database->path;
    int cause = sqlite3_system_errno(database->handle);

    switch (sqlite3_errcode(database->handle)) {
    case SQLITE_NOTADB:
        return fail_not_database(error, path);
    case SQLITE_CORRUPT:
        return database_fail_damaged(database, error);
    case SQLITE_BUSY:
        return task_advance(database->task, 0, 0, error) &&
               fail_at(error, path, 0, _("another program keeps this database locked; try later"));
    case SQLITE_READONLY:
        return database_fail_read_only(database, error);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return fail_at(error, path, 0, _("cannot use the database: %s"),
                       cause ? g_strerror(cause) : sqlite3_errmsg(database->handle));
    default:
        return fail_at(error, path, 0, "%s", sqlite3_errmsg(database->handle));
    }
}

sqlite3_stmt *database_prepare(const Database *database, const char *sql, gint64 owner,
                               GError **error)
{
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL);
    if (status == SQLITE_ERROR) /* a table or a column is gone */
        fail_at(error, database->path, 0,
                _("this database is damaged or was altered (%s); restore a copy or index again"),
                sqlite3_errmsg(database->handle));
    else if (status != SQLITE_OK)
        database_fail(database, error);
    else if (sqlite3_bind_parameter_count(statement))
        sqlite3_bind_int64(statement, 1, owner);
    return statement;
}

gboolean database_finish(const Database *database, sqlite3_stmt *statement, GError **error)
{
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW)
        continue;
    gboolean done = status == SQLITE_DONE || database_fail(database, error);
    sqlite3_reset(statement);
    return done;
}

gboolean database_run(const Database *database, const char *sql, gint64 owner, GError **error)
{
    g_autoptr(sqlite3_stmt) statement = database_prepare(database, sql, owner, error);
    return statement && database_finish(database, statement, error);
}

gboolean database_each_row(const Database *database, const char *sql, gint64 owner, RowTaker *take,
                           void *taker, GError **error)
{
    g_autoptr(sqlite3_stmt) rows = database_prepare(database, sql, owner, error);
    GError *problem = NULL;
    int status;

    if (!rows)
        return FALSE;
    while ((status = sqlite3_step(rows)) == SQLITE_ROW) {
        if (take(taker, rows, &problem))
            continue;
        if (!problem)
            return database_fail_damaged(database, error);
        g_propagate_error(error, problem);
        return FALSE;
    }
    return status == SQLITE_DONE || database_fail(database, error);
}

gboolean database_find(const Database *database, const char *sql, gint64 owner, const char *name,
                       gint64 *found, GError **error)
{
    g_autoptr(sqlite3_stmt) row = database_prepare(database, sql, owner, error);
    if (!row)
        return FALSE;
    if (name)
        bind_text(row, 2, name);
    int status = sqlite3_step(row);
    *found = status == SQLITE_ROW ? sqlite3_column_int64(row, 0) : 0;
    return status == SQLITE_ROW || status == SQLITE_DONE || database_fail(database, error);
}

gboolean database_run_all(const Database *database, const char *const *statements, GError **error)
{
    for (; *statements; statements++)
        if (!database_run(database, *statements, 0, error))
            return FALSE;
    return TRUE;
}

void bind_text(sqlite3_stmt *statement, int parameter, const char *text)
{
    sqlite3_bind_text(statement, parameter, text, -1, SQLITE_STATIC);
}
