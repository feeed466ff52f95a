#include "text/equivalents.h"

#include "read/source.h"

#include <string.h>

/* A line of a list is split at the first of these that it has. */
#define SEPARATORS "\t=|;,"
#define GLM_ARROW "=>"

/* What a spreadsheet's header calls the columns. */
static const char *const column_names[] = {
    "from",    "to",       "word",      "words",      "spelling",   "spellings",   "standard",
    "variant", "variants", "canonical", "preferred",  "equivalent", "equivalents", "alternative",
    "ref",     "hyp",      "reference", "hypothesis", "original",   "replacement", NULL};

static void add_entry(Equivalents *equivalents, Equivalent entry)
{
    GStringChunk *strings = equivalents->strings;
    array_push(&equivalents->entries,
               (Equivalent){g_string_chunk_insert(strings, entry.from),
                            g_string_chunk_insert(strings, entry.to),
                            g_string_chunk_insert(strings, entry.before),
                            g_string_chunk_insert(strings, entry.after), entry.line});
}

/* Cuts `text` at `separator` and gives what follows it, or NULL if there is none. */
static char *cut_at(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

/* A GLM string without the brackets or quotes that may enclose it. */
static char *unwrap(char *text)
{
    gsize length = strlen(g_strstrip(text));
    if (length < 2 || !strchr("[\"'", *text) || text[length - 1] != (*text == '[' ? ']' : *text))
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* FROM => TO, or FROM => TO / BEFORE __ AFTER. */
static gboolean read_glm_line(Equivalents *equivalents, char *line, guint number, GError **error)
{
    cut_at(line, ";;");
    char *to = cut_at(line, GLM_ARROW);
    if (!to)
        return *g_strstrip(line) == '\0' || *line == '*' ||
               fail_at(error, equivalents->path, number,
                       _("this line is no GLM rule; write it as FROM => TO, or start it with ;;"));
    Equivalent entry = {.from = unwrap(line), .before = "", .after = "", .line = number};
    char *after = cut_at(to, "__");
    if (after) {
        char *slash = strrchr(to, '/');
        if (!slash)
            return fail_at(error, equivalents->path, number,
                           _("this rule's context has no /; write FROM => TO / BEFORE __ AFTER"));
        *slash = '\0';
        entry.before = unwrap(slash + 1);
        entry.after = unwrap(g_strdelimit(after, "[]", ' '));
    }
    entry.to = unwrap(to);
    add_entry(equivalents, entry);
    return TRUE;
}

/* The fields that are not empty. Double quotes protect a separator. */
static GPtrArray *split_fields(char *line, char separator)
{
    GPtrArray *fields = g_ptr_array_new();
    gboolean quoted = FALSE;
    for (char *start = line, *at = line; start; at++) {
        if (*at == '"') {
            quoted = !quoted;
            *at = ' ';
        } else if (*at == '\0' || (*at == separator && !quoted)) {
            char *next = *at ? at + 1 : NULL;
            *at = '\0';
            if (*g_strstrip(start))
                g_ptr_array_add(fields, start);
            start = next;
        }
    }
    return fields;
}

static gboolean is_header(const GPtrArray *fields)
{
    for (guint at = 0; at < fields->len; at++) {
        g_autofree char *name = g_ascii_strdown(fields->pdata[at], -1);
        if (!g_strv_contains(column_names, g_strstrip(g_strdelimit(name, "_0123456789", ' '))))
            return FALSE;
    }
    return TRUE;
}

/* `spaced` says that the file has no separators, so that a line is two words. */
static gboolean read_list_line(Equivalents *equivalents, char *line, guint number, gboolean spaced,
                               GError **error)
{
    const char *separator = SEPARATORS;
    while (separator[1] && !strchr(line, *separator))
        separator++;
    g_autoptr(GPtrArray) fields = split_fields(line, spaced ? ' ' : *separator);
    if (fields->len == 0 || (equivalents->entries.count == 0 && is_header(fields)))
        return TRUE;
    if (fields->len == 1 || (spaced && fields->len > 2))
        return fail_at(error, equivalents->path, number,
                       _("this line does not list equal spellings; part two or more with commas "
                         "or tabs, or start a title or comment with #"));
    for (guint at = 1; at < fields->len; at++)
        add_entry(equivalents, (Equivalent){fields->pdata[at], fields->pdata[0], "", "", number});
    return TRUE;
}

/* Empties the lines that are comments in a list or say how a spreadsheet parts its cells. */
static void drop_comments(GStrv lines)
{
    for (char **line = lines; *line; line++)
        if ((*g_strstrip(*line) == '#' && !strstr(*line, GLM_ARROW)) ||
            g_str_has_prefix(*line, "# ") || g_str_has_prefix(*line, "sep="))
            **line = '\0';
}

Equivalents *equivalents_read(const char *path, const char *text, GError **error)
{
    gsize length;
    char *content = text ? g_strdup(text) : source_load(path, NULL, &length, error);
    if (!content)
        return NULL;
    g_autoptr(Equivalents) equivalents = g_new0(Equivalents, 1);
    equivalents->path = g_strdup(path);
    equivalents->text = content;
    equivalents->strings = g_string_chunk_new(1 << 12);
    equivalents->checksum = g_compute_checksum_for_string(G_CHECKSUM_MD5, content, -1);

    g_auto(GStrv) lines = g_strsplit_set(content, "\n", -1);
    drop_comments(lines);
    gboolean spaced = TRUE;
    for (char **line = lines; *line; line++) {
        equivalents->is_glm |= strstr(*line, GLM_ARROW) || g_str_has_prefix(*line, ";; ");
        spaced &= !strpbrk(*line, SEPARATORS);
    }
    for (guint at = 0; lines[at]; at++)
        if (!(equivalents->is_glm ? read_glm_line(equivalents, lines[at], at + 1, error)
                                  : read_list_line(equivalents, lines[at], at + 1, spaced, error)))
            return NULL;
    if (equivalents->entries.count == 0) {
        fail_at(error, path, 0,
                _("this file lists no equal spellings; add some, or leave out --equivalents"));
        return NULL;
    }
    return g_steal_pointer(&equivalents);
}

void equivalents_free(Equivalents *equivalents)
{
    g_free(equivalents->path);
    g_free(equivalents->text);
    g_free(equivalents->checksum);
    array_free(&equivalents->entries);
    g_string_chunk_free(equivalents->strings);
    g_free(equivalents);
}
