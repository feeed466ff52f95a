/* Looks up the values of a term, and says what exists where one matches nothing. */
#include "base/pair_map.h"
#include "query/filter.h"
#include "query/scan.h"
#include "query/typed_word.h"

enum { MAX_LISTED = 30 };

static void accept(Condition *condition, guint32 code)
{
    guint32 slot = code + 1;
    *array_reach(&condition->accepts, slot) = TRUE;
}

/* Adds to a list of what exists. Returns FALSE once it is long enough. */
static gboolean list_value(GPtrArray *values, const char *value)
{
    if (*value && !g_ptr_array_find_with_equal_func(values, value, g_str_equal, NULL))
        g_ptr_array_add(values, (gpointer)(values->len < MAX_LISTED ? value : "…"));
    return values->len <= MAX_LISTED;
}

static gboolean fail_unknown(GError **error, const char *key, const char *value, GPtrArray *values)
{
    if (values->len == 0)
        return fail(error, _("there is no %s “%s”, nor any other in these transcripts"), key,
                    value);
    g_ptr_array_add(values, NULL);
    g_autofree char *list = g_strjoinv(", ", (GStrv)values->pdata);
    return fail(error, _("there is no %s “%s”; choose from: %s"), key, value, list);
}

int find_label(const char *const *labels, const char *key, const char *value, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; labels[i]; i++) {
        const char *name = *labels[i] ? labels[i] : "none";
        if (g_ascii_strcasecmp(name, value) == 0 || g_str_equal(labels[i], value))
            return i;
        list_value(names, name);
    }
    fail_unknown(error, key, value, names);
    return -1;
}

/* Lists the words that share the longest beginning with `form`. */
static gboolean fail_unknown_word(const Key *key, const char *value, const char *form,
                                  GError **error)
{
    const Vocabulary *words = key->dataset->words;
    g_autoptr(GPtrArray) near = g_ptr_array_new();
    gsize longest = 0;
    for (WordId word = 0; word < vocabulary_count(words); word++) {
        const char *text = vocabulary_text(words, word);
        gsize length = 0;
        while (form[length] && form[length] == text[length])
            length++;
        if (length > longest)
            g_ptr_array_set_size(near, 0);
        longest = MAX(longest, length);
        if (length == longest && near->len <= MAX_LISTED)
            list_value(near, text);
    }
    return fail_unknown(error, key->name, value, near);
}

static gboolean accept_word(Condition *condition, const char *value, GError **error)
{
    const Key *key = condition->key;
    gboolean of_tokens = g_str_has_suffix(key->name, "word");
    g_autoptr(GArray) meant = typed_word_find(key->dataset, value, of_tokens);
    for (guint i = 0; i < meant->len; i++)
        accept(condition, g_array_index(meant, WordId, i));
    if (!*value)
        accept(condition, NO_CODE);
    if (meant->len || !*value)
        return TRUE;
    g_autofree char *lower = g_utf8_strdown(value, -1);
    return fail_unknown_word(key, value, lower, error);
}

static gboolean accept_range(Condition *condition, const char *value, GError **error)
{
    Range range;
    if (!*value)
        accept(condition, NO_CODE);
    else if (range_parse(value, condition->key->definition->values, &range))
        array_push(&condition->ranges, range);
    else
        return fail_usage(error, _("%s takes a range such as 2..5, ..5 or 2.., not “%s”"),
                          condition->key->name, value);
    return TRUE;
}

static guint32 code_of_name(Key *key, const char *value)
{
    if (key->definition->labels)
        return find_label(key->definition->labels, key->name, value, NULL);
    if (key->definition->values == VALUES_NAMES)
        return vocabulary_find(key->dataset->names, value, strlen(value));
    return key_code_of_text(key, value);
}

static gboolean accept_value(Condition *condition, const char *value, GError **error)
{
    Key *key = condition->key;
    if (key->definition->number)
        return accept_range(condition, value, error);
    if (key->definition->values == VALUES_WORDS)
        return accept_word(condition, value, error);
    if (!key->definition->labels) {
        accept(condition, code_of_name(key, value));
        return TRUE;
    }
    int index = find_label(key->definition->labels, key->name, value, error);
    if (index >= 0)
        accept(condition, index);
    return index >= 0;
}

static gboolean next_at_level(Scan *scan, const Key *key)
{
    return key->definition->level == LEVEL_SYSTEM ? scan_next_system(scan) : scan_next_result(scan);
}

static gboolean fail_unknown_name(const Key *wanted, const char *value, GError **error)
{
    g_autoptr(Key) key = key_new(wanted->dataset, wanted->name, NULL);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    Filter everything = {.ops = ALL_OPS};
    Scan scan = scan_dataset(key->dataset, &everything, NULL);
    while (next_at_level(&scan, key))
        if (!list_value(values, key_text(key, key_code(key, &scan.spot))))
            break;
    return fail_unknown(error, key->name, value, values);
}

/* Checks that some system or result has each of the values, which `condition` accepts. */
static gboolean check_names_exist(const Condition *condition, const Term *term, GError **error)
{
    Key *key = condition->key;
    g_autofree guint8 *sought = g_memdup2(condition->accepts.items, condition->accepts.count);
    gsize left = 0;
    for (gsize slot = 0; slot < condition->accepts.count; slot++)
        left += sought[slot];

    Filter everything = {.ops = ALL_OPS};
    Scan scan = scan_dataset(key->dataset, &everything, NULL);
    while (left && next_at_level(&scan, key)) {
        guint32 slot = key_code(key, &scan.spot) + 1;
        if (slot < condition->accepts.count && sought[slot]) {
            sought[slot] = FALSE;
            left--;
        }
    }
    for (GStrv value = term->values; *value; value++)
        if (sought[(guint32)(code_of_name(key, *value) + 1)])
            return fail_unknown_name(key, *value, error);
    return TRUE;
}

gboolean condition_accept_list(Condition *condition, const Term *term, GError **error)
{
    for (GStrv value = term->values; *value; value++)
        if (!accept_value(condition, *value, error))
            return FALSE;
    const KeyDefinition *definition = condition->key->definition;
    condition->key->closed = TRUE;
    if (definition->level == LEVEL_PAIR || definition->number ||
        (definition->labels && definition->level != LEVEL_SYSTEM))
        return TRUE;
    return check_names_exist(condition, term, error);
}

gboolean condition_accept_values(Condition *condition, const Term *term, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (condition_accept_list(condition, term, &problem))
        return TRUE;

    /* What looked like a list may be one name with commas in it. */
    g_autofree char *whole = g_strjoinv(",", term->values);
    condition->accepts.count = 0;
    condition->key->closed = FALSE;
    condition->key->last_source = NULL;
    condition->key->last_code = NO_CODE;
    if (g_strv_length(term->values) > 1 &&
        condition_accept_list(condition, &(Term){.values = (char *[]){whole, NULL}}, NULL))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
}
