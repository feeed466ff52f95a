/* When a word was said and how sure the recogniser was. */
#pragma once

#include <math.h>

/* Seconds from the start of the recording; confidence from 0 to 1. NAN where unknown. */
typedef struct {
    float start;
    float end;
    float confidence;
} WordTime;

#define NO_WORD_TIME ((WordTime){NAN, NAN, NAN})
