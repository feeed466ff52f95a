#include "store/annotations.h"

#include "store/rows.h"

enum { ANNOTATED_CONTEXT = ANNOTATED_FIELDS + ANNOTATION_FIELD_COUNT };

typedef struct {
    Annotations *annotations;
    Arena memory;
} AnnotationLoader;

static gboolean take_annotation(void *taker, const StoredValue *row, GError **error G_GNUC_UNUSED)
{
    AnnotationLoader *loader = taker;
    const char *place = value_copy(row[ANNOTATED_PLACE], &loader->memory);
    for (AnnotationField field = 0; field < ANNOTATION_FIELD_COUNT; field++) {
        const char *text = value_copy(row[ANNOTATED_FIELDS + field], &loader->memory);
        if (!place || !text || !annotations_set(loader->annotations, place, field, text, NULL))
            return FALSE;
    }
    annotations_set_context(loader->annotations, place,
                            value_copy(row[ANNOTATED_CONTEXT], &loader->memory));
    return TRUE;
}

Annotations *annotations_load(const Database *database, GError **error)
{
    AnnotationLoader loader = {.annotations = annotations_new()};
    if (!rows_scan(database, (RowSelection){.table = STORED_ANNOTATIONS}, take_annotation, &loader,
                   error))
        g_clear_pointer(&loader.annotations, annotations_free);
    arena_clear(&loader.memory);
    return loader.annotations;
}

static gboolean are_equal(const Annotation *a, const Annotation *b)
{
    for (AnnotationField field = 0; field < ANNOTATION_FIELD_COUNT; field++)
        if (g_strcmp0(annotation_get(a, field), annotation_get(b, field)) != 0)
            return FALSE;
    return !b || g_strcmp0(a->context, b->context) == 0;
}

gboolean annotations_save(const Database *database, Annotations *annotations, GError **error)
{
    static const char *const changes[] = {
        "DELETE FROM packed_annotation WHERE place = ?1",
        "INSERT INTO packed_annotation (place, code, note, correction, label, context)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        "UPDATE packed_annotation SET code = ?2, note = ?3, correction = ?4, label = ?5,"
        " context = ?6 WHERE place = ?1",
    };
    g_autoptr(Annotations) stored = annotations_load(database, error);
    for (guint i = 0; stored && i < annotations_count(annotations); i++) {
        const Annotation *annotation = annotations_at(annotations, i);
        const Annotation *old = annotations_find(stored, annotation->place);
        if (are_equal(annotation, old))
            continue;
        gboolean is_empty = annotation_is_empty(annotation);
        g_autoptr(sqlite3_stmt) change = database_prepare(database,
                                                          changes[is_empty ? 0
                                                                  : old    ? 2
                                                                           : 1],
                                                          0, error);
        if (!change)
            return FALSE;
        bind_text(change, 1, annotation->place);
        for (AnnotationField field = 0; field < ANNOTATION_FIELD_COUNT && !is_empty; field++)
            bind_text(change, 2 + field, annotation_get(annotation, field));
        if (!is_empty)
            bind_text(change, ANNOTATED_CONTEXT, annotation->context);
        if (!database_finish(database, change, error))
            return FALSE;
    }
    return stored != NULL;
}

static gboolean take_view(void *taker, const StoredValue *row, GError **error G_GNUC_UNUSED)
{
    Dataset *dataset = taker;
    SavedView view = {value_copy(row[SAVED_VIEW_NAME], &dataset->memory),
                      value_copy(row[SAVED_VIEW_ARGUMENTS], &dataset->memory)};
    array_push(&dataset->views, view);
    return view.name && view.arguments;
}

gboolean saved_views_load(const Database *database, Dataset *dataset, GError **error)
{
    return rows_scan(database, (RowSelection){.table = STORED_SAVED_VIEWS}, take_view, dataset,
                     error);
}

static gboolean change_view(const Database *database, const char *sql, const char *name,
                            const char *arguments, GError **error)
{
    g_autoptr(sqlite3_stmt) change = database_prepare(database, sql, 0, error);
    if (!change)
        return FALSE;
    bind_text(change, 1, name);
    if (arguments)
        bind_text(change, 2, arguments);
    return database_finish(database, change, error);
}

gboolean saved_view_save(const Database *database, const char *name, const char *arguments,
                         GError **error)
{
    return change_view(database, "DELETE FROM packed_view WHERE name = ?1", name, NULL, error) &&
           (!arguments ||
            change_view(database, "INSERT INTO packed_view (name, arguments) VALUES (?1, ?2)", name,
                        arguments, error));
}
