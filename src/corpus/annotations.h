/* What the analyst has made: codes, notes, corrections and labels, each at a named place. */
#pragma once

#include "corpus/place_name.h"

typedef enum {
    ANNOTATION_CODE,
    ANNOTATION_NOTE,
    /* The last two change the scores. They are called amendments. */
    ANNOTATION_CORRECTION, /* the right text for the word, or NO_WORD_SAID */
    ANNOTATION_LABEL,      /* a tag, a category or a phenomenon, or several with spaces */
    ANNOTATION_FIELD_COUNT,
} AnnotationField;

#define NO_WORD_SAID "-"

/* The fields' names as columns, ending in NULL. */
extern const char *const annotation_field_names[];

typedef struct {
    const char *place;
    PlaceName name;
    const char *fields[ANNOTATION_FIELD_COUNT]; /* read them with annotation_get() */
    const char *context; /* of the correction, as correction_context() gave it; or NULL */
} Annotation;

/* One thread may change it while others read it. No annotation or text is freed before the set. */
typedef struct Annotations Annotations;

Annotations *annotations_new(void);
void annotations_free(Annotations *annotations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Annotations, annotations_free)

/* An empty or NULL `text` clears the field. Fails if `place` is no place's name. */
gboolean annotations_set(Annotations *annotations, const char *place, AnnotationField field,
                         const char *text, GError **error);
/* For a place that has an annotation, while no other thread reads the set. NULL or "" clears it. */
void annotations_set_context(Annotations *annotations, const char *place, const char *context);
/* Makes the codes and notes those of `newer`. Amendments stay, as the scores rest on them. */
void annotations_take_codes(Annotations *annotations, Annotations *newer);

/* Annotations are numbered in the order in which they were made. `annotations` may be NULL. */
guint annotations_count(Annotations *annotations);
const Annotation *annotations_at(Annotations *annotations, guint index);
/* NULL if the place has never had one. */
const Annotation *annotations_find(Annotations *annotations, const char *place);

/* NULL if the field is empty, or `annotation` is NULL. */
static inline const char *annotation_get(const Annotation *annotation, AnnotationField field)
{
    return annotation ? __atomic_load_n(&annotation->fields[field], __ATOMIC_ACQUIRE) : NULL;
}

gboolean annotation_is_empty(const Annotation *annotation);
gboolean annotation_amends(const Annotation *annotation);
guint annotations_count_amending(Annotations *annotations, const char *corpus);
