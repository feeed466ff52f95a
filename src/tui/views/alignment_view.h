/* An utterance with its systems stacked, among the turns of its recording. */
#pragma once

#include "corpus/stack.h"
#include "tui/views/view.h"

/* Opens the place in the current row of `list`. It keeps that view's filter, for the views that are
 * opened from it. */
View *alignment_view_new(const View *list, const Dataset *dataset);
/* The index in its corpus of the utterance on show. */
guint32 alignment_view_utterance(const View *view);
/* Does nothing if the corpus has no such utterance. */
void alignment_view_go_to_utterance(View *view, guint32 utterance);
