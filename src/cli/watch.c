#include "cli/watch.h"

#include "cli/command.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { REDRAW_MS = 100, BAR_WIDTH = 24 };

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

struct Watch {
    const char *label;
    struct sigaction old_actions[G_N_ELEMENTS(stop_signals)];
    gboolean draws;
    pthread_t drawer;
    int done_pipe[2]; /* closed to stop the drawer */
};

static void tell_of_wait(const char *path)
{
    if (isatty(STDERR_FILENO)) /* the progress bar may have begun a line */
        fputc('\r', stderr);
    command_tell(_("%s: waiting for another program to finish with this database"), path);
}

/* Static, as a signal handler can reach nothing else. */
static Task task = {.tell_of_wait = tell_of_wait};
static gint held_signal;

static void hold_signal(int number)
{
    g_atomic_int_set(&held_signal, number);
    task_cancel(&task);
}

static void *draw_progress(void *data)
{
    const Watch *watch = data;
    struct pollfd done = {.fd = watch->done_pipe[0], .events = POLLIN};
    int width;

    do {
        double progress = task_progress(&task);
        g_autofree char *bar = g_strnfill((gsize)(progress * BAR_WIDTH), '#');
        width =
            fprintf(stderr, "\r%s [%-*s] %3.0f%%", watch->label, BAR_WIDTH, bar, progress * 100);
    } while (poll(&done, 1, REDRAW_MS) <= 0);
    fprintf(stderr, "\r%*s\r", width, "");
    return NULL;
}

Watch *watch_new(const char *label)
{
    Watch *watch = g_new0(Watch, 1);
    struct sigaction holding = {.sa_handler = hold_signal, .sa_flags = (int)SA_RESETHAND};

    watch->label = label;
    task_advance(&task, 0, 0, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        sigaction(stop_signals[i], NULL, &watch->old_actions[i]);
        if (watch->old_actions[i].sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &holding, NULL);
    }
    watch->draws = label && isatty(STDERR_FILENO) && pipe(watch->done_pipe) == 0 &&
                   pthread_create(&watch->drawer, NULL, draw_progress, watch) == 0;
    return watch;
}

Task *watch_task(Watch *watch G_GNUC_UNUSED)
{
    return &task;
}

void watch_free(Watch *watch)
{
    if (watch->draws) {
        close(watch->done_pipe[1]);
        pthread_join(watch->drawer, NULL);
        close(watch->done_pipe[0]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        sigaction(stop_signals[i], &watch->old_actions[i], NULL);
    g_free(watch);
}

void watch_pass_on_signal(void)
{
    if (g_atomic_int_get(&held_signal))
        raise(g_atomic_int_get(&held_signal));
}
