/* Finds the annotations at the pairs of a dataset's results, and the pairs of its annotations. */
#pragma once

#include "corpus/annotations.h"
#include "corpus/place.h"

/* For a dataset with PART_WORDS and PART_TEXT, which must outlive it. It notices annotations that
 * are added later. Threads may share one. */
typedef struct AnnotationFinder AnnotationFinder;

AnnotationFinder *annotation_finder_new(const Dataset *dataset);
void annotation_finder_free(AnnotationFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnnotationFinder, annotation_finder_free)

/* The annotation for each pair of the result, or NULL where there is none; NULL if no pair has one.
 * It is valid as long as the finder. */
const Annotation *const *annotation_finder_list(AnnotationFinder *finder, const Corpus *corpus,
                                                const System *system, const Result *result);

/* Whether the annotation's place is still in the transcripts. */
gboolean annotation_finder_has_place(AnnotationFinder *finder, const Annotation *annotation);
/* A sentence that counts the annotations whose place is gone; NULL if there are none. */
char *dataset_lost_places_notice(const Dataset *dataset);
