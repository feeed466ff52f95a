#include "query/saved_view.h"

#include "base/comma_list.h"

char *saved_view_arguments(const Query *query)
{
    g_auto(GStrv) arguments = query_to_arguments(query);
    for (GStrv argument = arguments; *argument; argument++) {
        g_autofree char *plain = *argument;
        *argument =
            !*plain || strpbrk(plain, " \t\n'\"\\#") ? g_shell_quote(plain) : g_strdup(plain);
    }
    return g_strjoinv(" ", arguments);
}

Query *saved_view_find(const Dataset *dataset, const char *name, GError **error)
{
    const char *text = dataset_find_view(dataset, name);
    g_auto(GStrv) arguments = NULL;
    if (text)
        return g_shell_parse_argv(text, NULL, &arguments, error)
                   ? query_from_arguments((const char *const *)arguments, error)
                   : NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    for (gsize i = 0; i < dataset->views.count; i++)
        comma_list_add(names, dataset->views.items[i].name);
    if (names->len)
        fail_usage(error, _("there is no saved view “%s”; choose from: %s"), name, names->str);
    else
        fail_usage(error, _("no view has been saved in this database"));
    return NULL;
}
