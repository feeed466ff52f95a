/* Improves an alignment of overlapping speakers by searching for better orders near its errors. */
#pragma once

#include "align/edit.h"
#include "align/streams.h"

/* `path` holds every word of `sides`, each side in an order that its turns allow, and still does
 * afterwards. Words of the side `moving` change places only where that gives more correct words. */
void rearrange_side(EditAligner *aligner, const SpokenText sides[SIDES], guint moving, Steps *path);
