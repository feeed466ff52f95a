/* What the alignment view draws around the stacked words. */
#pragma once

#include "tui/views/error_timeline.h"
#include "tui/views/passage.h"

/* The `a` of spots, beside the passage's lines. `b` is a bin, or an utterance. */
#define CLICK_OF_TIMELINE G_MAXUINT
#define CLICK_OF_TURN (G_MAXUINT - 1)

enum { TIMELINE_LINES = 2, DETAIL_LINES = 3 };

/* The bins that fit in `width` columns. */
guint surroundings_timeline_bins(int width);
void surroundings_draw_timeline(Canvas *canvas, const StackedUtterance *passage,
                                const ErrorTimeline *timeline, const System *system, Rect area);
/* Fills `area` with the recording's turns before (`step` -1) or after (1) the passage. */
void surroundings_draw_turns(Browser *browser, const StackedUtterance *passage, int step,
                             Rect area);
/* What is known of the word under the cursor. */
void surroundings_draw_details(Canvas *canvas, const StackedUtterance *passage, Rect area);
/* The lines of `area` that surroundings_draw_turns() would fill. */
int surroundings_turns_height(const Dataset *dataset, const StackedUtterance *passage, int step,
                              Rect area);
