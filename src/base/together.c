#include "base/together.h"

#include "base/parallel.h"

static gboolean run_chore(void *context, G_GNUC_UNUSED guint thread, gsize job,
                          G_GNUC_UNUSED void **product, G_GNUC_UNUSED GError **error)
{
    const Chore *chore = (const Chore *)context + job;
    chore->run(chore->context);
    return TRUE;
}

void run_together(const Chore *chores, gsize count)
{
    parallel_run(&(ParallelPlan){count, .work = run_chore, .context = (void *)chores}, NULL);
}
