#include "cli/query_options.h"

#include "analyses/catalogue.h"
#include "cli/command.h"

static gboolean set_option(const char *option, const char *value, void *query, GError **error)
{
    return query_set(query, option + strlen("--"), value, error);
}

void query_options_add_except(GOptionContext *parser, QueryOptionKind kind, Query *query,
                              const char *const *taken)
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
        if (option->kind == kind && !g_strv_contains(taken, option->name))
            g_option_group_add_entries(group, entries);
    }
    g_option_context_add_group(parser, group);
}

void query_options_add(GOptionContext *parser, QueryOptionKind kind, Query *query)
{
    query_options_add_except(parser, kind, query, (const char *[]){NULL});
}

char *describe_tables(void)
{
    GString *text = g_string_new(_("Tables:"));
    for (const TableEntry *const *entry = catalogue_entries(); *entry; entry++)
        g_string_append_printf(text, "\n  %-13s%s", (*entry)->name, _((*entry)->help));
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
