/* The program's one error domain. */
#pragma once

#include <glib.h>
#include <glib/gi18n.h>

#define MISHEARD_ERROR (misheard_error_quark())
GQuark misheard_error_quark(void);

typedef enum {
    ERROR_FAILED,    /* bad input or a failure: exit status 1 */
    ERROR_USAGE,     /* wrong usage: exit status 2 */
    ERROR_CANCELLED, /* a Task was cancelled */
    ERROR_WORSE,     /* --fail-if-worse found the new system worse: exit status 3 */
} ErrorCode;

/* Each sets `error` and returns FALSE, for `return fail(...)`. */
gboolean fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Prefixes "PATH:LINE: ", or "PATH: " where `line` is 0. */
gboolean fail_at(GError **error, const char *path, guint line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
