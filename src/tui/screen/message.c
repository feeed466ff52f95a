#include "tui/screen/message.h"

#include "query/query.h"

static const QueryOption *find_option(const char *name, gsize length)
{
    for (const QueryOption *option = query_options(); option->name; option++)
        if (strncmp(option->name, name, length) == 0 && !option->name[length])
            return option->kind == OPTION_SHAPE ? NULL : option;
    return NULL;
}

char *message_for_browser(const char *text)
{
    GString *message = g_string_new(NULL);
    gboolean names_option = FALSE, names_filter = FALSE;
    gboolean names_command = strstr(text, PACKAGE " ") || strstr(text, "index --");
    for (const char *dashes; !names_command && (dashes = strstr(text, "--"));) {
        const char *name = dashes + strlen("--");
        gsize length = strspn(name, "abcdefghijklmnopqrstuvwxyz-");
        const QueryOption *option = find_option(name, length);
        gboolean groups = length == strlen("by") && g_str_has_prefix(name, "by");
        g_string_append_len(message, text, (option || groups ? dashes : name + length) - text);
        if (groups) {
            g_string_append(message, _("the key b"));
        } else if (option) {
            gboolean is_filter = option->kind == OPTION_FILTER;
            g_string_append_printf(message, is_filter ? _("the filter “%s”") : _("the option “%s”"),
                                   option->name);
            *(is_filter ? &names_filter : &names_option) = TRUE;
        }
        text = name + length;
    }
    g_string_append(message, text);
    if (names_option || names_filter)
        g_string_append_printf(message, " (%s)",
                               names_option ? _("o sets options") : _("f sets filters"));
    return g_string_free(message, FALSE);
}
