/* An utterance with its systems stacked, among the turns of its recording. */
#pragma once

#include "tui/views/view.h"

/* It keeps the filter of `parent`, for the views that are opened from it. */
View *alignment_view_new(const View *parent, Place place, const Dataset *dataset);
