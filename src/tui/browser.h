/* The interactive browser. */
#pragma once

#include "query/query.h"

typedef struct {
    const char *database;
    gboolean is_temporary; /* the database is gone afterwards, so commands cannot name it */
    const char *audio;     /* a folder of recordings in the place of those remembered; or NULL */
    const Query *query;    /* the filter to start with */
    const char *const
        *inputs; /* paths that an export must never replace, ending in NULL; or NULL */
} BrowserOptions;

/* Fails, naming `export`, unless standard input and output are a usable terminal. */
gboolean browser_check_terminal(GError **error);

/* Runs until the user quits or the terminal goes away, and leaves the terminal as it was. */
gboolean browser_run(const BrowserOptions *options, GError **error);
