/* How each word of a repetition differs from the first time that it was said. */
#pragma once

#include "audio/prosody.h"
#include "corpus/dataset.h"

typedef enum {
    CUE_DURATION, /* the logarithm of the ratio */
    CUE_PAUSE_BEFORE,
    CUE_PAUSE_AFTER,
    CUE_NEW_PAUSE_BEFORE, /* 1 where only the repetition has one */
    CUE_NEW_PAUSE_AFTER,
    CUE_PEAK_LEVEL,
    CUE_MEAN_LEVEL,
    CUE_PEAK_PITCH,
    CUE_MEAN_PITCH,
    CUE_RISE_FALL,
    CUE_COUNT,
} RepairCue;

/* Untranslated, ending in NULL. */
extern const char *const cue_names[];

/* A cue is weighed for the word itself, for its two neighbours, and as the mean of all earlier
 * and all later words: stress also flattens what follows it. */
typedef enum { OF_WORD, OF_PREVIOUS, OF_NEXT, OF_EARLIER, OF_LATER, NEIGHBOURHOOD } Neighbour;
enum { REPAIR_FEATURES = CUE_COUNT * NEIGHBOURHOOD };

/* A word that stands in both utterances. */
typedef struct {
    guint32 first_index; /* among each one's reference words */
    guint32 index;
    double cues[CUE_COUNT]; /* NAN where unknown */
    /* By cue, then neighbour: the cues less the utterance's mean, limited, and 0 where unknown. */
    double features[REPAIR_FEATURES];
    gboolean corrected; /* what training should find */
} RepeatedWord;

/* An utterance's reference words, and how each was said. */
typedef struct {
    const Token *tokens;
    const Prosody *words;
    guint32 count;
} Saying;

/* An array of RepeatedWord, in order, without the words of which nothing was measured. */
GArray *compare_sayings(Saying first, Saying repetition);
