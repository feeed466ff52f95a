#include "base/parallel.h"
#include "support/support.h"

enum { JOBS = 500 };

typedef struct {
    gsize first_bad_job;
    gsize emitted;
} Run;

static gboolean work(void *context, guint thread G_GNUC_UNUSED, gsize job, void **product,
                     GError **error)
{
    const Run *run = context;
    *product = g_memdup2(&job, sizeof job);
    g_usleep(job * 7919 % 50);
    return job < run->first_bad_job || fail(error, "job %zu", job);
}

static gboolean emit(void *context, guint thread G_GNUC_UNUSED, void *product,
                     GError **error G_GNUC_UNUSED)
{
    Run *run = context;
    g_assert_cmpuint(*(gsize *)product, ==, run->emitted);
    run->emitted++;
    return TRUE;
}

static void products_come_in_order(void)
{
    for (guint threads = 1; threads <= 5; threads++) {
        Run run = {.first_bad_job = JOBS};
        g_assert_true(parallel_run(&(ParallelPlan){JOBS, threads, work, emit, g_free, &run}, NULL));
        g_assert_cmpuint(run.emitted, ==, JOBS);
    }
}

static void the_first_failure_is_reported(void)
{
    for (guint threads = 1; threads <= 5; threads++) {
        Run run = {.first_bad_job = 100};
        g_autoptr(GError) error = NULL;
        g_assert_false(
            parallel_run(&(ParallelPlan){JOBS, threads, work, emit, g_free, &run}, &error));
        g_assert_cmpstr(error->message, ==, "job 100");
        g_assert_cmpuint(run.emitted, ==, 100);
    }
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/parallel/order", products_come_in_order);
    g_test_add_func("/parallel/failure", the_first_failure_is_reported);
    return g_test_run();
}
