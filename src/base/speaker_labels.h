/* Tells the speaker labels that start afresh in each recording, such as "speaker 1" or "B", from
 * the ids of people. The first kind names a different person in each recording. */
#pragma once

#include <glib.h>

/* Between a recording and such a label, in the name of that one person. */
#define PERSON_SEPARATOR "/"

typedef struct LabelCensus LabelCensus;

/* With `among_others`, the recordings will be set beside others that the census does not see, so
 * even a single one can have labels of its own. */
LabelCensus *label_census_new(gboolean among_others);
void label_census_free(LabelCensus *census);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LabelCensus, label_census_free)

/* Notes that the label occurs in the recording. A recording's calls must follow each other. */
void label_census_add(LabelCensus *census, guint32 recording, const char *label);
/* Whether the label starts afresh. Nothing may be added after asking. */
gboolean label_census_is_local(LabelCensus *census, const char *label);
