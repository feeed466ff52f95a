#include "query/choices.h"

enum { MAX_LISTED = 30 };

gboolean choices_add(GPtrArray *choices, const char *value)
{
    if (choices->len <= MAX_LISTED && *value &&
        !g_ptr_array_find_with_equal_func(choices, value, g_str_equal, NULL))
        g_ptr_array_add(choices, (gpointer)(choices->len < MAX_LISTED ? value : "…"));
    return choices->len <= MAX_LISTED;
}

gboolean choices_fail(GError **error, const char *key, const char *value, GPtrArray *choices)
{
    if (choices->len == 0)
        return fail(error, _("there is no %s “%s”, nor any other in these transcripts"), key,
                    value);
    g_ptr_array_add(choices, NULL);
    g_autofree char *list = g_strjoinv(", ", (GStrv)choices->pdata);
    return fail(error, _("there is no %s “%s”; choose from: %s"), key, value, list);
}

int find_label(const char *const *labels, const char *key, const char *value, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; labels[i]; i++) {
        const char *name = *labels[i] ? labels[i] : "none";
        if (g_ascii_strcasecmp(name, value) == 0 || g_str_equal(labels[i], value))
            return i;
        choices_add(names, name);
    }
    choices_fail(error, key, value, names);
    return -1;
}

gboolean find_label_bits(const char *const *labels, const char *key, GStrv values, guint *bits,
                         GError **error)
{
    *bits = 0;
    for (; *values; values++) {
        int index = find_label(labels, key, *values, error);
        if (index < 0)
            return FALSE;
        *bits |= 1U << index;
    }
    return TRUE;
}
