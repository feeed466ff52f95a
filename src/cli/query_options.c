#include "cli/query_options.h"

#include "cli/command.h"

static gboolean set_option(const char *option, const char *value, void *query, GError **error)
{
    return query_set(query, option + strlen("--"), value, error);
}

void query_options_add(GOptionContext *parser, QueryOptionKind kind, Query *query)
{
    static const char *const groups[][2] = {
        [OPTION_FILTER] = {"filter", N_("Filter (each takes a comma list):")},
        [OPTION_SHAPE] = {"shape", N_("Rows and columns:")},
        [OPTION_TABLE] = {"table", N_("Options of single tables:")},
    };
    GOptionGroup *group = command_option_group(groups[kind][0], groups[kind][1], query);

    for (const QueryOption *option = query_options(); option->name; option++) {
        GOptionEntry entries[] = {
            {option->name, 0, option->argument ? 0 : G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK,
             (void *)set_option, option->help, option->argument},
            G_OPTION_ENTRY_NULL,
        };
        if (option->kind == kind)
            g_option_group_add_entries(group, entries);
    }
    g_option_context_add_group(parser, group);
}
