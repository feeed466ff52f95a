#include "store/database.h"

#include "store/packing.h"
#include "store/schema.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WAIT_STEP_MS = 10, LONGEST_WAIT_MS = 120 * 1000 };

gboolean database_fail_damaged(const Database *database, GError **error)
{
    return fail_at(error, database->path, 0,
                   _("this database is damaged or was altered; restore a copy or index again"));
}

gboolean database_fail(const Database *database, GError **error)
{
    const char *path = database->path;
    int cause = sqlite3_system_errno(database->handle);

    switch (sqlite3_errcode(database->handle)) {
    case SQLITE_NOTADB:
        return fail_at(error, path, 0, _("this is not a misheard database; name another file"));
    case SQLITE_CORRUPT:
        return database_fail_damaged(database, error);
    case SQLITE_BUSY:
        return task_advance(database->task, 0, 0, error) &&
               fail_at(error, path, 0, _("another program keeps this database locked; try later"));
    case SQLITE_READONLY:
        return fail_at(error, path, 0, _("cannot write: the database or its folder is read-only"));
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
    if (sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL) != SQLITE_OK)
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

/* Much quicker than validating, and true of most text. */
static gboolean is_plain_ascii(const guchar *text, gsize length)
{
    guchar odd = 0;
    for (gsize i = 0; i < length; i++)
        odd |= text[i] | (guchar)(text[i] - 1);
    return odd < 0x80;
}

const char *column_text(sqlite3_stmt *row, int column, gsize *length)
{
    const guchar *text = sqlite3_column_text(row, column);
    *length = text ? sqlite3_column_bytes(row, column) : 0;
    if (!text)
        return "";
    return is_plain_ascii(text, *length) || g_utf8_validate_len((const char *)text, *length, NULL)
               ? (const char *)text
               : NULL;
}

double column_real(sqlite3_stmt *row, int column)
{
    double value =
        sqlite3_column_type(row, column) == SQLITE_NULL ? NAN : sqlite3_column_double(row, column);
    return isfinite(value) ? value : NAN;
}

void bind_text(sqlite3_stmt *statement, int parameter, const char *text)
{
    sqlite3_bind_text(statement, parameter, text, -1, SQLITE_STATIC);
}

static gboolean run_all(const Database *database, const char *const *statements, GError **error)
{
    for (; *statements; statements++)
        if (!database_run(database, *statements, 0, error))
            return FALSE;
    return TRUE;
}

static gboolean write_labels(const Database *database, GError **error)
{
    g_autoptr(sqlite3_stmt) insert = database_prepare(
        database, "INSERT INTO label VALUES (?1, nullif(?2, ''), nullif(?3, ''), nullif(?4, ''))",
        0, error);
    gboolean done = insert != NULL;

    for (guint id = 0; done && id < POS_COUNT * (TOKEN_LABEL_BITS + 1); id++) {
        Token token = {.pos = id / (TOKEN_LABEL_BITS + 1), .traits = id & TOKEN_LABEL_BITS};
        if (token_category(token) >= CATEGORY_COUNT || token_phenomenon(token) >= PHENOMENON_COUNT)
            continue;
        sqlite3_bind_int64(insert, 1, (pack_labels(token) & 0xFF) * 32 + (pack_labels(token) >> 8));
        bind_text(insert, 2, pos_names[token.pos]);
        bind_text(insert, 3, category_names[token_category(token)]);
        bind_text(insert, 4, phenomenon_names[token_phenomenon(token)]);
        done = database_finish(database, insert, error);
    }
    return done;
}

static gboolean create_schema(const Database *database, GError **error)
{
    g_autofree char *id = g_strdup_printf("PRAGMA application_id = %d", SCHEMA_APPLICATION_ID);
    g_autofree char *version = g_strdup_printf("PRAGMA user_version = %d", SCHEMA_VERSION);
    return run_all(database, (const char *[]){id, version, NULL}, error) &&
           run_all(database, schema_tables, error) && run_all(database, schema_views, error) &&
           write_labels(database, error);
}

static gboolean check_tables(const Database *database, GError **error)
{
    for (const char *const *table = schema_tables; *table; table++) {
        gint64 found;
        if (!database_find(database, "SELECT 1 FROM sqlite_schema WHERE sql = ?2", 0, *table,
                           &found, error))
            return FALSE;
        if (!found)
            return database_fail_damaged(database, error);
    }
    return TRUE;
}

static gboolean check_or_create(const Database *database, OpenMode mode, GError **error)
{
    gint64 objects, id, version, page_size;
    struct stat file;

    if (!database_find(database, "SELECT count(*) FROM sqlite_schema", 0, NULL, &objects, error) ||
        !database_find(database, "PRAGMA application_id", 0, NULL, &id, error) ||
        !database_find(database, "PRAGMA user_version", 0, NULL, &version, error) ||
        !database_find(database, "PRAGMA page_size", 0, NULL, &page_size, error))
        return FALSE;
    if (stat(database->path, &file) != 0)
        return fail_at(error, database->path, 0, "%s", g_strerror(errno));
    /* SQLite takes a one-byte file for an empty database, and a cut last page for a whole one. */
    gboolean is_whole = page_size > 0 && file.st_size % page_size == 0;
    if (objects == 0 && id == 0 && is_whole)
        return mode == OPEN_OR_CREATE
                   ? create_schema(database, error)
                   : fail_at(error, database->path, 0,
                             _("this database is empty; fill it with “misheard index”"));
    if (id != SCHEMA_APPLICATION_ID)
        return fail_at(error, database->path, 0,
                       _("this is not a misheard database; name another file"));
    if (version > SCHEMA_VERSION)
        return fail_at(error, database->path, 0,
                       _("a newer misheard wrote this database (format %d, not %d); upgrade"),
                       (int)version, SCHEMA_VERSION);
    if (version < 1 || !is_whole)
        return database_fail_damaged(database, error);
    return check_tables(database, error);
}

static int keep_waiting(void *data, int tries)
{
    const Database *database = data;
    g_usleep(WAIT_STEP_MS * 1000);
    return tries < LONGEST_WAIT_MS / WAIT_STEP_MS && task_advance(database->task, 0, 0, NULL);
}

static gboolean begin(Database *database, OpenMode mode, GError **error)
{
    static const char *const to_read[] = {"PRAGMA query_only = ON", "BEGIN", NULL};
    static const char *const to_create[] = {"PRAGMA page_size = 16384",
                                            "PRAGMA auto_vacuum = INCREMENTAL", NULL};
    /* Others can go on reading the old content until the cache spills. */
    static const char *const to_spare_readers[] = {"PRAGMA cache_size = -196608", NULL};
    static const char *const to_change[] = {"PRAGMA secure_delete = ON", "BEGIN IMMEDIATE", NULL};

    /* As mktemp leaves one, or as SQLite has just made it. */
    struct stat file;
    gboolean is_blank =
        mode == OPEN_OR_CREATE && stat(database->path, &file) == 0 && file.st_size == 0;

    sqlite3_busy_handler(database->handle, keep_waiting, database);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DEFENSIVE, TRUE, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, FALSE, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, FALSE, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DQS_DML, FALSE, NULL);
    return database_run(database, "PRAGMA cell_size_check = ON", 0, error) &&
           (mode == OPEN_TO_READ ||
            run_all(database, is_blank ? to_create : to_spare_readers, error)) &&
           run_all(database, mode == OPEN_TO_READ ? to_read : to_change, error);
}

Database *database_open(const char *path, OpenMode mode, Task *task, GError **error)
{
    g_autoptr(Database) database = g_new0(Database, 1);
    /* Absolute, so that SQLite takes no name for ":memory:" or a URI. */
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *name =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    /* A reader needs write access to roll back a killed writer; SQLite drops it if refused. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                (mode == OPEN_OR_CREATE ? SQLITE_OPEN_CREATE : 0);

    database->path = g_strdup(path);
    database->task = task;
    database->is_new = mode == OPEN_OR_CREATE && !g_file_test(path, G_FILE_TEST_EXISTS);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        fail_at(error, path, 0, _("this is not a misheard database; name another file"));
        return NULL;
    }
    if (sqlite3_open_v2(name, &database->handle, flags, NULL) != SQLITE_OK) {
        database_fail(database, error);
        return NULL;
    }
    if (!begin(database, mode, error) || !check_or_create(database, mode, error))
        return NULL;
    return g_steal_pointer(&database);
}

gboolean database_commit(Database *database, GError **error)
{
    if (!database_run(database, "PRAGMA incremental_vacuum", 0, error) ||
        !task_advance(database->task, 1, 1, error) || !database_run(database, "COMMIT", 0, error))
        return FALSE;
    database->is_new = FALSE;
    return TRUE;
}

/* Takes away a file that we made and nobody has filled, under a lock so that nobody is about to. */
static void remove_if_unused(const Database *database)
{
    gint64 objects;
    sqlite3_busy_handler(database->handle, NULL, NULL);
    if (!sqlite3_get_autocommit(database->handle))
        database_run(database, "ROLLBACK", 0, NULL);
    if (database_run(database, "BEGIN IMMEDIATE", 0, NULL) &&
        database_find(database, "SELECT count(*) FROM sqlite_schema", 0, NULL, &objects, NULL) &&
        objects == 0)
        unlink(database->path);
}

void database_close(Database *database)
{
    if (database->is_new && database->handle)
        remove_if_unused(database);
    sqlite3_close(database->handle);
    g_free(database->path);
    g_free(database);
}
