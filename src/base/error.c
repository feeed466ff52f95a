#include "base/error.h"

GQuark misheard_error_quark(void)
{
    return g_quark_from_static_string("misheard-error");
}

gboolean fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(MISHEARD_ERROR, ERROR_FAILED, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean fail_usage(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(MISHEARD_ERROR, ERROR_USAGE, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean fail_at(GError **error, const char *path, guint line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (line == 0)
        return fail(error, "%s: %s", path, message);
    return fail(error, "%s:%u: %s", path, line, message);
}
