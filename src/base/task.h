/* Progress and cancellation of long work, shared between threads. */
#pragma once

#include "base/error.h"

/* Starts zeroed. Every function takes NULL for work that nobody watches. */
typedef struct {
    gint cancelled;
    gint permille;
} Task;

/* Records progress. Returns FALSE with ERROR_CANCELLED once the task is cancelled. */
gboolean task_advance(Task *task, guint64 done, guint64 total, GError **error);
/* Safe in a signal handler. */
void task_cancel(Task *task);
/* From 0 to 1. */
double task_progress(const Task *task);
