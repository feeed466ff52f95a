/* Changes the analyst's work in a database, each call in one transaction of its own. */
#pragma once

#include "base/task.h"
#include "corpus/annotations.h"

typedef struct {
    const char *place;
    AnnotationField field;
    const char *text; /* NULL or "" clears the field */
} AnnotationChange;

/* Fails, saying why, if the text cannot stand in that field at that place. */
gboolean annotation_change_check(const AnnotationChange *change, GError **error);

/* Makes the changes, and rescores each corpus whose amendments they change. Returns all annotations
 * as they then are, with those that others have made meanwhile. */
Annotations *store_annotate(const char *path, const AnnotationChange *changes, gsize count,
                            Task *task, GError **error);

/* Replaces the view of that name, or with NULL `arguments` removes it. */
gboolean store_save_view(const char *path, const char *name, const char *arguments, Task *task,
                         GError **error);

/* Fails, saying why, if the user may not write the database. It changes nothing. */
gboolean store_check_writable(const char *path, GError **error);
