#include "base/task.h"

gboolean task_advance(Task *task, guint64 done, guint64 total, GError **error)
{
    if (!task)
        return TRUE;
    g_atomic_int_set(&task->permille, total ? (gint)(MIN(done, total) * 1000 / total) : 0);
    if (!g_atomic_int_get(&task->cancelled))
        return TRUE;
    g_set_error_literal(error, MISHEARD_ERROR, ERROR_CANCELLED, _("cancelled"));
    return FALSE;
}

void task_tell_of_wait(const Task *task, const char *path)
{
    if (task && task->tell_of_wait)
        task->tell_of_wait(path);
}

void task_cancel(Task *task)
{
    if (task)
        g_atomic_int_set(&task->cancelled, TRUE);
}

double task_progress(const Task *task)
{
    return task ? g_atomic_int_get(&task->permille) / 1000.0 : 0;
}
