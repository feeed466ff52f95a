/* Recordings on which a system does so much worse than usual that they move its WER. */
#pragma once

#include "table/table.h"

/* The names are the table's. */
typedef struct {
    const char *system;
    const char *recording;
    double wer;
    double with; /* the system's WER with the recording, and without it */
    double without;
} Outlier;

/* An array of Outlier, those that move a WER most first. `summary` is by system and recording. */
GArray *outliers_find(const Table *summary);
