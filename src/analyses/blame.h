/* What the tables blame and verdicts share. */
#pragma once

#include "analyses/building/request.h"
#include "blame/blame.h"

/* Visits the results that pass the filter, of the systems that have decoder scores. */
typedef struct {
    Scan scan;
    const System *system;
    guint possible; /* the causes that the system's scores can give */
    guint causes;   /* of the result; 0 if it has no error */
} BlameScan;

gboolean blame_scan_next(BlameScan *scan);
/* Notes each system under the filter that has no scores, or else that none has. */
void blame_note_systems(const TableRequest *request, Table *table);
