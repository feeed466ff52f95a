/* Progress and cancellation of long work, shared between threads. */
#pragma once

#include "base/error.h"

/* Starts zeroed. Every function takes NULL for work that nobody watches. */
typedef struct {
    gint cancelled;
    gint permille;
    void (*tell_of_wait)(const char *path); /* or NULL; any thread may call it */
} Task;

/* Records progress. Returns FALSE with ERROR_CANCELLED once the task is cancelled. */
gboolean task_advance(Task *task, guint64 done, guint64 total, GError **error);
/* Says that the work waits for another program to let go of a file. */
void task_tell_of_wait(const Task *task, const char *path);
/* Safe in a signal handler. */
void task_cancel(Task *task);
/* From 0 to 1. */
double task_progress(const Task *task);
