#include "export/command_line.h"

#include "base/printable.h"

#include <string.h>

/* A word that cannot be shown as it is gets $'...', so that the command on show still works. */
static char *quote(const char *word)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    printable_append(shown, word);
    if (g_str_equal(shown->str, word))
        return g_shell_quote(word);

    GString *quoted = g_string_new("$'");
    for (; *word; word++)
        g_string_append_printf(quoted, g_ascii_isalnum(*word) ? "%c" : "\\%03o", (guchar)*word);
    return g_string_free(g_string_append_c(quoted, '\''), FALSE);
}

static void append_word(GString *line, const char *word)
{
    gboolean plain = *word != '\0';
    for (const char *at = word; *at; at++)
        plain &= g_ascii_isalnum(*at) || strchr("-_.,/=:+@", *at);

    g_autofree char *quoted = plain ? NULL : quote(word);
    g_string_append_printf(line, " %s", plain ? word : quoted);
}

static void append_path(GString *line, const char *path)
{
    g_autofree char *no_option = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    append_word(line, no_option);
}

char *export_command_line(const char *database, const Query *query, const char *path)
{
    GString *line = g_string_new(PACKAGE " export");
    g_auto(GStrv) arguments = query_to_arguments(query);

    append_path(line, database);
    for (GStrv argument = arguments; *argument; argument++)
        append_word(line, *argument);
    if (path) {
        append_word(line, "-o");
        append_path(line, path);
    }
    return g_string_free(line, FALSE);
}
