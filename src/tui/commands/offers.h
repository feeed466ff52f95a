/* What a view can be exported as: its rows, an excerpt of the talk, or clips. */
#pragma once

#include "tui/views/view.h"

typedef struct {
    Query *query; /* NULL for the marked tables */
    gboolean is_clips;
    char *label;      /* asks for the name */
    const char *note; /* translated */
} ExportOffer;

/* The query that gives what the view shows, or the rows that are selected in it. */
Query *offers_own_query(const Browser *browser, const View *view);
/* An array of at least one ExportOffer, with the usual one first. */
GArray *offers_list(const Browser *browser, const View *view);
