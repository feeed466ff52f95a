#include "query/key.h"

#include "base/sorting.h"

#include <stdlib.h>

/* Keys that only filter, which filter.c reads. */
static const char *const filter_only_names[] = {"flag",     "judged_by", "shared", "right_in",
                                                "wrong_in", "scored_in", NULL};

const char *key_attribute_of(const char *name)
{
    return g_str_has_prefix(name, ATTRIBUTE_PREFIX) ? name + strlen(ATTRIBUTE_PREFIX) : name;
}

static void collect_attributes(GHashTable *names, Attributes attributes, Attributes *last)
{
    if (attributes == *last)
        return;
    *last = attributes;
    for (; attributes && *attributes; attributes += 2)
        g_hash_table_add(names, (gpointer)attributes[0]);
}

static int compare_names(const void *a, const void *b)
{
    return compare_naturally(*(const char *const *)a, *(const char *const *)b);
}

GStrv key_attribute_names(const Dataset *dataset)
{
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    Attributes last = NULL;
    for (gsize i = 0; i < dataset->corpora.count; i++) {
        const Corpus *corpus = &dataset->corpora.items[i];
        for (gsize j = 0; j < corpus->utterances.count; j++)
            collect_attributes(found, corpus->utterances.items[j].attributes, &last);
        for (gsize j = 0; j < corpus->systems.count; j++)
            for (gsize k = 0; k < corpus->systems.items[j].results.count; k++)
                collect_attributes(found, corpus->systems.items[j].results.items[k].attributes,
                                   &last);
    }
    guint count;
    GStrv names = (GStrv)g_hash_table_get_keys_as_array(found, &count);
    qsort(names, count, sizeof *names, compare_names);
    for (GStrv name = names; *name; name++) {
        gboolean taken = key_find_definition(*name)->name ||
                         g_strv_contains(filter_only_names, *name) ||
                         g_str_has_prefix(*name, ATTRIBUTE_PREFIX);
        *name = g_strconcat(taken ? ATTRIBUTE_PREFIX : "", *name, NULL);
    }
    return names;
}

GStrv key_offered_names(const Dataset *dataset)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const KeyDefinition *definition = key_definitions(); definition->name; definition++)
        if (!definition->unlisted)
            g_strv_builder_add(names, definition->name);
    g_auto(GStrv) attributes = key_attribute_names(dataset);
    g_strv_builder_addv(names, (const char **)attributes);
    return g_strv_builder_end(names);
}

char *key_match_attribute(GStrv names, const char *name)
{
    g_autofree char *wanted = g_utf8_casefold(key_attribute_of(name), -1);
    char *match = NULL;
    for (; *names; names++) {
        g_autofree char *folded = g_utf8_casefold(key_attribute_of(*names), -1);
        if (g_str_equal(key_attribute_of(*names), key_attribute_of(name)))
            return *names;
        if (!match && g_str_equal(folded, wanted))
            match = *names;
    }
    return match;
}

static char *find_attribute(const Dataset *dataset, const char *name, GError **error)
{
    if (g_strv_contains(filter_only_names, name)) {
        fail_usage(error, _("“%s” can filter a table but not group it"), name);
        return NULL;
    }
    g_auto(GStrv) attributes = key_attribute_names(dataset);
    const char *match = key_match_attribute(attributes, name);
    if (match)
        return g_strdup(key_attribute_of(match));
    g_auto(GStrv) keys = key_offered_names(dataset);
    g_autofree char *list = g_strjoinv(", ", keys);
    fail(error, _("there is no key or attribute “%s”; choose from: %s"), name, list);
    return NULL;
}

Key *key_new(const Dataset *dataset, const char *name, GError **error)
{
    const KeyDefinition *definition = key_find_definition(name);
    char *attribute = definition->name ? NULL : find_attribute(dataset, name, error);
    if (!definition->name && !attribute)
        return NULL;
    Key *key = g_new(Key, 1);
    *key = (Key){.definition = definition,
                 .dataset = dataset,
                 .name = g_strdup(name),
                 .attribute = attribute,
                 .texts = vocabulary_new(),
                 .scratch = g_string_new(NULL),
                 .last_code = NO_CODE};
    return key;
}

void key_free(Key *key)
{
    if (!key)
        return;
    g_free(key->name);
    g_free(key->attribute);
    vocabulary_free(key->texts);
    g_string_free(key->scratch, TRUE);
    g_free(key);
}

guint32 key_code_of_text(Key *key, const char *text)
{
    if (!text || !*text)
        return NO_CODE;
    if (!key->closed)
        return vocabulary_intern(key->texts, text, strlen(text));
    return MIN(vocabulary_find(key->texts, text, strlen(text)), vocabulary_count(key->texts));
}

/* What the key's codes are ids in; NULL for labels and ranges. */
static const Vocabulary *key_vocabulary(const Key *key)
{
    KeyValues values = key->definition->values;
    if (values == VALUES_WORDS || values == VALUES_NAMES)
        return values == VALUES_WORDS ? key->dataset->words : key->dataset->names;
    return values == VALUES_TEXTS ? key->texts : NULL;
}

const char *key_text(Key *key, guint32 code)
{
    const char *const *labels = key->definition->labels;
    if (code == NO_CODE)
        return "";
    if (labels)
        return *labels[code] ? labels[code] : N_("none");
    if (key_vocabulary(key))
        return vocabulary_text(key_vocabulary(key), code);
    g_autofree char *range = range_format(key_bin(key, code));
    return vocabulary_text(key->texts, key_code_of_text(key, range));
}

void key_rank_codes(const Key *key, guint64 *codes, guint count)
{
    const KeyDefinition *definition = key->definition;
    guint32 last = definition->labels && !*definition->labels[0] ? 0 : NO_CODE;
    for (guint i = 0; i < count; i++)
        codes[i] = codes[i] == last ? EMPTY_KEY : codes[i];
    if (key_vocabulary(key) && definition->level != LEVEL_SYSTEM)
        rank_texts(key_vocabulary(key), codes, count);
}

static gboolean parse_end(const char *text, double open, double *number)
{
    char *end = NULL;
    *number = *text ? g_ascii_strtod(text, &end) : open;
    return !*text || (!*end && isfinite(*number));
}

gboolean range_parse(const char *text, KeyValues values, Range *range)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    if (!ends[0] || !parse_end(ends[0], -INFINITY, &range->low))
        return FALSE;
    if (ends[1])
        return parse_end(ends[1], INFINITY, &range->high);
    range->high = range->low;
    return values == VALUES_WHOLE;
}

char *range_format(Range range)
{
    char low[G_ASCII_DTOSTR_BUF_SIZE] = "";
    char high[G_ASCII_DTOSTR_BUF_SIZE] = "";
    if (isfinite(range.low))
        g_ascii_dtostr(low, sizeof low, range.low);
    if (isfinite(range.high))
        g_ascii_dtostr(high, sizeof high, range.high);
    return range.low == range.high ? g_strdup(low) : g_strconcat(low, "..", high, NULL);
}
