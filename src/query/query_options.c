/* A query as command-line options, in both directions. */
#include "query/key_names.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PICKED_ROWS = 100000000 };

static const QueryOption options[] = {
    {"match", "PATTERN", N_("Only words that this pattern finds, such as 'PRON [be]' or 'walk*'"),
     OPTION_FILTER},
    {"terms", "FILE", N_("Only the key terms in this list, which has one on each line"),
     OPTION_FILTER},
    {"corpus", "NAMES", N_("Only these corpora"), OPTION_FILTER},
    {"lang", "CODES", N_("Only these languages"), OPTION_FILTER},
    {"system", "NAMES", N_("Only these systems"), OPTION_FILTER},
    {"kind", "asr|human", N_("Only recognisers, or only human transcribers"), OPTION_FILTER},
    {"recording", "NAMES", N_("Only these recordings"), OPTION_FILTER},
    {"speaker", "NAMES", N_("Only these speakers"), OPTION_FILTER},
    {"category", "NAMES", N_("Only function, content or conversational words"), OPTION_FILTER},
    {"phenomenon", "NAMES", N_("Only words that show these phenomena"), OPTION_FILTER},
    {"pos", "TAGS", N_("Only words with these parts of speech"), OPTION_FILTER},
    {"op", "S|D|I", N_("Only substitutions, deletions or insertions"), OPTION_FILTER},
    {"word", "WORDS", N_("Only these words"), OPTION_FILTER},
    {"where", "KEY=VALUES", N_("Only where any other key or an attribute has these values"),
     OPTION_FILTER},
    {"by", "KEYS", N_("Group by these keys in the place of corpus"), OPTION_SHAPE},
    {"sample", "N", N_("Draw this many rows at random, and show them in their usual order"),
     OPTION_SHAPE},
    {"seed", "S", N_("Another whole number draws another sample (default 1)"), OPTION_SHAPE},
    {"sort", "[-]COLUMN,…", N_("Sort by these columns; with a dash, largest first"), OPTION_SHAPE},
    {"columns", "NAMES", N_("Show only these columns, in this order"), OPTION_SHAPE},
    {"rows", "NUMBERS", N_("Show only these rows, such as 1,4-6"), OPTION_SHAPE},
    {"limit", "N", N_("Show at most this many rows"), OPTION_SHAPE},
    {"pool", NULL, N_("Add up all systems; for ngrams, all corpora and kinds of system"),
     OPTION_TABLE},
    {"versus", "A,B",
     N_("Compare these two systems; for ngrams also ref, asr or human; for contrast, two groups"),
     OPTION_TABLE},
    {"n", "SIZES", N_("Lengths of n-grams, from 1 to 4 (default 1,2)"), OPTION_TABLE},
    {"min-count", "N", N_("Leave out rarer n-grams (default 5)"), OPTION_TABLE},
    {"beta", "X", N_("Weight of frequency in the scaled F-score (default 2)"), OPTION_TABLE},
    {"all", NULL, N_("Keep the rows that the table leaves out as uninformative"), OPTION_TABLE},
    {"ngram", "WORDS", N_("The n-gram whose occurrences to list"), OPTION_TABLE},
    {"side", "a|b", N_("The side of --versus on which to look for the n-gram (default a)"),
     OPTION_TABLE},
    {"paired-by", "UNIT", N_("Pair by utterance, speaker or recording"), OPTION_TABLE},
    {"test", "NAMES", N_("Only these tests: wilcoxon, sign, mcnemar, mapsswe"), OPTION_TABLE},
    {"measure", "NAMES", N_("Only these measures: errors, sub, sub_hyp, del, ins"), OPTION_TABLE},
    {"collar", "SECONDS", N_("How far apart in time tcpWER lets two words be (default 5)"),
     OPTION_TABLE},
    {"fail-if-worse", NULL, N_("Exit with status 3 if the new system of changes is worse"),
     OPTION_TABLE},
    {"margin", "POINTS", N_("The rise in WER that does not yet count as worse (default 0)"),
     OPTION_TABLE},
    {"estimator", "FILE", N_("Estimate WER with this model from misheard train estimator"),
     OPTION_TABLE},
    {"alone", NULL, N_("Estimate WER without comparing systems"), OPTION_TABLE},
    {"predictions", "NAMES", N_("The attributes that hold predictions of WER to score"),
     OPTION_TABLE},
    {"cause", "NAMES", N_("Only errors with these causes, such as search or b_ame"), OPTION_TABLE},
    {"context", "N", N_("Quote this many turns on each side of a selected one (default 1)"),
     OPTION_TABLE},
    {"as-written", NULL, N_("Quote the texts as written, and not the aligned words"), OPTION_TABLE},
    {"pairs", "FILE", N_("A table of utterances and their repetitions"), OPTION_TABLE},
    {"audio", "DIR", N_("The recordings' folder, for repairs, ELAN files and --clips"),
     OPTION_TABLE},
    {"word-measures", "FILE", N_("A table of each word's times, level and pitch"), OPTION_TABLE},
    {"weights", "FILE", N_("Find stressed words with these weights from misheard train repairs"),
     OPTION_TABLE},
    {0},
};

const QueryOption *query_options(void)
{
    return options;
}

static const QueryOption *find_option(const char *name)
{
    for (const QueryOption *option = options; option->name; option++)
        if (g_str_equal(option->name, name))
            return option;
    return NULL;
}

/* Reads up to a plain `stop` or the end, and leaves `*text` there. */
static char *read_until(const char **text, char stop)
{
    GString *piece = g_string_new(NULL);
    const char *next = *text;
    for (; *next && *next != stop; next++) {
        if (*next == '\\' && next[1] && strchr("\\,=", next[1]))
            next++;
        g_string_append_c(piece, *next);
    }
    *text = next;
    return g_string_free(piece, FALSE);
}

static void append_escaped(GString *out, const char *text, char stop)
{
    for (; *text; text++) {
        if (*text == stop || *text == '\\')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text);
    }
}

GStrv query_split_list(const char *text)
{
    GPtrArray *values = g_ptr_array_new();
    do
        g_ptr_array_add(values, read_until(&text, ','));
    while (*text++);
    g_ptr_array_add(values, NULL);
    return (GStrv)g_ptr_array_free(values, FALSE);
}

char *query_join_list(const char *const *values)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; values[i]; i++) {
        if (i)
            g_string_append_c(list, ',');
        append_escaped(list, values[i], ',');
    }
    return g_string_free(list, FALSE);
}

/* Such a key takes one value each time that it is named. */
static gboolean takes_patterns(const char *key)
{
    return key_find_definition(key)->values == VALUES_PATTERNS;
}

static gboolean set_filter(Query *query, const char *name, const char *value, GError **error)
{
    const char *list = value;
    g_autofree char *key = NULL;
    if (g_str_equal(name, "where")) {
        key = read_until(&list, '=');
        if (!*key || *list++ != '=')
            return fail_usage(error, _("--where takes KEY=VALUE, not “%s”"), value);
    }
    g_auto(GStrv) values = takes_patterns(key ? key : name)
                               ? g_strdupv((char *[]){(char *)list, NULL})
                               : query_split_list(list);
    query_add_values(query, key ? key : name, (const char *const *)values);
    return TRUE;
}

static int compare_rows(gconstpointer a, gconstpointer b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static gboolean add_row_range(GArray *rows, const char *range)
{
    g_auto(GStrv) ends = g_strsplit(range, "-", 2);
    guint64 first = 0;
    guint64 last = 0;
    if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 1, G_MAXUINT, &first, NULL) ||
        !g_ascii_string_to_unsigned(ends[ends[1] ? 1 : 0], 10, first, G_MAXUINT, &last, NULL) ||
        rows->len + last - first >= MAX_PICKED_ROWS)
        return FALSE;
    for (guint row = first - 1; row < last; row++)
        g_array_append_val(rows, row);
    return TRUE;
}

static gboolean set_rows(Query *query, const char *value, GError **error)
{
    g_auto(GStrv) ranges = query_split_list(value);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint));
    for (GStrv range = ranges; *range; range++)
        if (!add_row_range(rows, *range))
            return fail_usage(error, _("--rows takes row numbers from 1, such as 1,4-6, not “%s”"),
                              *range);
    g_array_sort(rows, compare_rows);

    guint *numbers = (guint *)rows->data;
    guint kept = 1;
    for (guint i = 1; i < rows->len; i++)
        if (numbers[i] != numbers[kept - 1])
            numbers[kept++] = numbers[i];
    g_clear_pointer(&query->rows, g_array_unref);
    query->rows = g_array_set_size(g_steal_pointer(&rows), kept);
    return TRUE;
}

static gboolean read_whole_number(const char *name, const char *value, gint64 most, gint64 *number,
                                  GError **error)
{
    return g_ascii_string_to_signed(value, 10, 0, most, number, NULL) ||
           fail_usage(error, _("--%s takes a whole number, not “%s”"), name, value);
}

static gboolean set_shape(Query *query, const char *name, const char *value, GError **error)
{
    if (!*value)
        return fail_usage(error, _("--%s needs a value"), name);
    if (g_str_equal(name, "rows"))
        return set_rows(query, value, error);
    if (g_str_equal(name, "limit"))
        return read_whole_number(name, value, G_MAXINT64, &query->limit, error);
    if (g_str_equal(name, "sample"))
        return read_whole_number(name, value, G_MAXINT64, &query->sample, error);
    if (g_str_equal(name, "seed"))
        return read_whole_number(name, value, G_MAXUINT32, &query->seed, error);
    if (g_str_equal(name, "sort")) {
        g_free(query->sort);
        query->sort = g_strdup(value);
        return TRUE;
    }
    GStrv *names = g_str_equal(name, "by") ? &query->by : &query->columns;
    g_strfreev(*names);
    *names = query_split_list(value);
    return TRUE;
}

gboolean query_set(Query *query, const char *name, const char *value, GError **error)
{
    const QueryOption *option = find_option(name);
    if (!option)
        return fail_usage(error, _("there is no option --%s"), name);
    if (!option->argument)
        value = "";
    if (!value)
        return fail_usage(error, _("--%s needs a value"), name);
    if (!g_utf8_validate(value, -1, NULL))
        return fail_usage(error, _("the value of --%s is not UTF-8"), name);

    if (option->kind == OPTION_FILTER)
        return set_filter(query, name, value, error);
    if (option->kind == OPTION_SHAPE)
        return set_shape(query, name, value, error);
    query_set_option(query, name, value);
    return TRUE;
}

/* Takes `value`. One that could pass for an option is joined to its name. */
static void add_argument(GPtrArray *arguments, const char *name, char *value)
{
    if (*value == '-') {
        g_ptr_array_add(arguments, g_strdup_printf("--%s=%s", name, value));
        g_free(value);
        return;
    }
    g_ptr_array_add(arguments, g_strconcat("--", name, NULL));
    g_ptr_array_add(arguments, value);
}

static void add_filter(GPtrArray *arguments, const char *key, const char *list)
{
    const QueryOption *option = find_option(key);
    gboolean is_option = option && option->kind == OPTION_FILTER && !g_str_equal(key, "where");
    GString *value = g_string_new(NULL);
    if (!is_option) {
        append_escaped(value, key, '=');
        g_string_append_c(value, '=');
    }
    g_string_append(value, list);
    add_argument(arguments, is_option ? key : "where", g_string_free(value, FALSE));
}

static void add_term(GPtrArray *arguments, const Term *term)
{
    if (takes_patterns(term->key)) {
        for (GStrv pattern = term->values; *pattern; pattern++)
            add_filter(arguments, term->key, *pattern);
        return;
    }
    g_autofree char *list = query_join_list((const char *const *)term->values);
    add_filter(arguments, term->key, list);
}

static char *format_rows(const GArray *rows)
{
    const guint *numbers = (const guint *)rows->data;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++) {
        guint first = numbers[i];
        g_string_append_printf(text, "%s%u", i ? "," : "", first + 1);
        while (i + 1 < rows->len && numbers[i + 1] == numbers[i] + 1)
            i++;
        if (numbers[i] > first)
            g_string_append_printf(text, "-%u", numbers[i] + 1);
    }
    return g_string_free(text, FALSE);
}

static void add_shape(GPtrArray *arguments, const Query *query)
{
    if (query->by && *query->by)
        add_argument(arguments, "by", query_join_list((const char *const *)query->by));
    if (query->sample >= 0) {
        add_argument(arguments, "sample", g_strdup_printf("%" G_GINT64_FORMAT, query->sample));
        add_argument(arguments, "seed", g_strdup_printf("%" G_GINT64_FORMAT, query->seed));
    }
    if (query->sort)
        add_argument(arguments, "sort", g_strdup(query->sort));
    if (query->columns && *query->columns)
        add_argument(arguments, "columns", query_join_list((const char *const *)query->columns));
    if (query->rows && query->rows->len)
        add_argument(arguments, "rows", format_rows(query->rows));
    gint64 limit = query->rows && !query->rows->len ? 0 : query->limit;
    if (limit >= 0)
        add_argument(arguments, "limit", g_strdup_printf("%" G_GINT64_FORMAT, limit));
}

GStrv query_to_arguments(const Query *query)
{
    GPtrArray *arguments = g_ptr_array_new();
    g_ptr_array_add(arguments, g_strdup(query->table));
    for (guint i = 0; i < query->terms->len; i++) {
        const Term *term = query->terms->pdata[i];
        if (!term->off)
            add_term(arguments, term);
    }
    for (const QueryOption *option = options; option->name; option++) {
        const char *value = query_option(query, option->name);
        if (value && option->argument)
            add_argument(arguments, option->name, g_strdup(value));
        else if (value)
            g_ptr_array_add(arguments, g_strconcat("--", option->name, NULL));
    }
    add_shape(arguments, query);
    g_ptr_array_add(arguments, NULL);
    return (GStrv)g_ptr_array_free(arguments, FALSE);
}

Query *query_from_arguments(const char *const *arguments, GError **error)
{
    g_autoptr(Query) query = query_new(*arguments ? *arguments++ : "");
    while (*arguments) {
        const char *argument = *arguments++;
        g_auto(GStrv) parts = g_strsplit(argument + MIN(strspn(argument, "-"), 2), "=", 2);
        const char *name = *parts ? parts[0] : "", *value = *parts ? parts[1] : NULL;
        const QueryOption *option = find_option(name);
        if (!value && option && option->argument && *arguments)
            value = *arguments++;
        if (!query_set(query, name, value, error))
            return NULL;
    }
    return g_steal_pointer(&query);
}
