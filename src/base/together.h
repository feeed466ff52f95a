/* Runs a few unlike pieces of work at the same time. */
#pragma once

#include <glib.h>

typedef struct {
    void (*run)(void *context);
    void *context;
} Chore;

/* Returns when all are done. They are begun in order, so the longest should come first. */
void run_together(const Chore *chores, gsize count);
