/* Sets of POS tags, and the tags as the tagger numbers them. */
#pragma once

#include "corpus/token.h"

#include <string.h>

/* The tagger chooses among all tags but PUNCT, which makes one vector of 16 lanes. */
enum { LANE_COUNT = 16 };

static inline guint lane_of(Pos pos)
{
    return pos == POS_PUNCT ? LANE_COUNT - 1 : pos - 1 - (pos > POS_PUNCT);
}

static inline Pos pos_of_lane(guint lane)
{
    return lane + 1 + (lane + 1 >= POS_PUNCT);
}

/* Whether the tag's words are function words, whatever the word. */
static inline gboolean pos_is_closed(Pos pos)
{
    return (1 << POS_ADP | 1 << POS_AUX | 1 << POS_CCONJ | 1 << POS_DET | 1 << POS_PART |
            1 << POS_PRON | 1 << POS_PUNCT | 1 << POS_SCONJ) >>
               pos &
           1;
}

/* The index of `name` in a list such as `pos_names`, or 0. */
static inline guint label_from_name(const char *const *names, const char *name)
{
    for (guint i = 1; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return 0;
}
