#include "text/numbers/numerals.h"

#include "text/numbers/spellout.h"
#include "text/patterns.h"

#include <string.h>

enum { MOST_REMEMBERED = 1 << 15, MAX_DEPTH = 4 * LONGEST_READABLE_TEXT };

struct Numerals {
    const TextRules *rules;
    Patterns *patterns;
    Spellout *spellout;
    GHashTable *remembered; /* readings by limit, rule and text */
    GHashTable *rule_lines; /* by a rule's name, the indexes of its lines */
    guint depth;
};

/* A template that is being filled in. */
typedef struct {
    Numerals *numerals;
    const char *at;
    const PatternMatch *match;
    guint limit;
} TemplateFilling;

static GPtrArray *readings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

/* Takes `reading`, which may be NULL. */
static GPtrArray *readings_of(char *reading)
{
    GPtrArray *readings = readings_new();
    if (reading)
        g_ptr_array_add(readings, reading);
    return readings;
}

/* Lists of readings that are to be merged. */
static GPtrArray *lists_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

/* Takes `readings`. Returns whether no further list can matter. */
static gboolean lists_add(GPtrArray *lists, GPtrArray *readings, guint limit)
{
    if (readings->len > 0)
        g_ptr_array_add(lists, readings);
    else
        g_ptr_array_unref(readings);
    return limit == DEFAULT_READING && lists->len > 0;
}

/* Takes a reading from each list in turn, so that a long list cannot crowd out the next. */
static GPtrArray *merge(const GPtrArray *lists, guint limit)
{
    if (lists->len == 1)
        return g_ptr_array_ref(lists->pdata[0]);
    GPtrArray *readings = readings_new();
    for (guint rank = 0, left = lists->len; left > 0; rank++) {
        for (guint at = 0; at < lists->len && readings->len < limit; at++) {
            const GPtrArray *list = lists->pdata[at];
            left -= rank == list->len;
            if (rank < list->len &&
                !g_ptr_array_find_with_equal_func(readings, list->pdata[rank], g_str_equal, NULL))
                g_ptr_array_add(readings, g_strdup(list->pdata[rank]));
        }
        left = readings->len < limit ? left : 0;
    }
    return readings;
}

/* Each head followed by each tail, the earlier of both first. Takes both. */
static GPtrArray *combine(GPtrArray *heads, GPtrArray *tails, guint limit)
{
    GPtrArray *readings = readings_new();
    for (guint sum = 0; sum < heads->len + tails->len; sum++)
        for (guint head = 0; head <= sum && head < heads->len && readings->len < limit; head++)
            if (sum - head < tails->len)
                g_ptr_array_add(readings,
                                g_strconcat(heads->pdata[head], tails->pdata[sum - head], NULL));
    g_ptr_array_unref(heads);
    g_ptr_array_unref(tails);
    return readings;
}

Numerals *numerals_new(const TextRules *rules)
{
    Numerals *numerals = g_new0(Numerals, 1);
    numerals->rules = rules;
    numerals->patterns = patterns_new(&rules->number_grammar);
    numerals->spellout = spellout_new(rules->lang);
    numerals->remembered =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    numerals->rule_lines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return numerals;
}

void numerals_free(Numerals *numerals)
{
    patterns_free(numerals->patterns);
    spellout_free(numerals->spellout);
    g_hash_table_unref(numerals->remembered);
    g_hash_table_unref(numerals->rule_lines);
    g_free(numerals);
}

/* {1}, {1:rule} or {12:rule}, from just after the brace. */
static GPtrArray *fill_reference(TemplateFilling *filling)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (; g_ascii_isdigit(*filling->at); filling->at++) {
        Span group = filling->match->groups[g_ascii_digit_value(*filling->at)];
        g_string_append_len(text, group.text, (gssize)group.length);
    }
    filling->at += *filling->at == ':';
    g_autofree char *rule = g_strndup(filling->at, strcspn(filling->at, "}"));
    filling->at += strlen(rule);
    filling->at += *filling->at == '}';
    return *rule ? numerals_read(filling->numerals, rule, text->str, filling->limit)
                 : readings_of(g_strdup(text->str));
}

static void skip_sequence(TemplateFilling *filling)
{
    for (int depth = 0; *filling->at && (depth > 0 || !strchr("|)", *filling->at)); filling->at++)
        depth += (*filling->at == '(') - (*filling->at == ')');
}

static GPtrArray *fill_choice(TemplateFilling *filling);

static GPtrArray *fill_sequence(TemplateFilling *filling)
{
    GPtrArray *readings = NULL;
    while (*filling->at && !strchr("|)", *filling->at)) {
        gsize length = strcspn(filling->at, "{(|)");
        GPtrArray *part;
        if (length) {
            part = readings_of(g_strndup(filling->at, length));
            filling->at += length;
        } else if (*filling->at++ == '{') {
            part = fill_reference(filling);
        } else {
            part = fill_choice(filling);
            filling->at += *filling->at == ')';
        }
        readings = readings ? combine(readings, part, filling->limit) : part;
    }
    return readings ? readings : readings_of(g_strdup(""));
}

static GPtrArray *fill_choice(TemplateFilling *filling)
{
    GPtrArray *first = fill_sequence(filling);
    if (*filling->at != '|')
        return first;
    g_autoptr(GPtrArray) lists = lists_new();
    for (gboolean done = lists_add(lists, first, filling->limit); *filling->at == '|';) {
        filling->at++;
        if (done)
            skip_sequence(filling);
        else
            done = lists_add(lists, fill_sequence(filling), filling->limit);
    }
    return merge(lists, filling->limit);
}

/* A unit's readings; its second is the one that follows "one". */
static GPtrArray *read_unit(Numerals *numerals, const char *text, gboolean singular, guint limit)
{
    const char *names = rules_find(numerals->rules, LIST_UNITS, text);
    if (!names)
        return readings_new();
    if (singular && strchr(names, '|'))
        names = strchr(names, '|') + 1;
    PatternMatch match = {{{text, strlen(text)}}};
    return fill_choice(&(TemplateFilling){numerals, names, &match, limit});
}

static const GArray *lines_of_rule(Numerals *numerals, const char *rule)
{
    GArray *indexes = g_hash_table_lookup(numerals->rule_lines, rule);
    if (indexes)
        return indexes;
    const PatternLines *lines = &numerals->rules->number_grammar;
    gsize length = strlen(rule);
    indexes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint at = 0; at < lines->count; at++)
        if (strncmp(lines->items[at].key, rule, length) == 0 &&
            strchr("?", lines->items[at].key[length]))
            g_array_append_val(indexes, at);
    g_hash_table_insert(numerals->rule_lines, g_strdup(rule), indexes);
    return indexes;
}

static GPtrArray *read_by_lines(Numerals *numerals, const char *rule, const char *text, guint limit)
{
    const GArray *indexes = lines_of_rule(numerals, rule);
    g_autoptr(GPtrArray) lists = lists_new();
    gsize length = strlen(rule);
    for (guint number = 0; number < indexes->len; number++) {
        guint at = g_array_index(indexes, guint, number);
        const PatternLine *line = &numerals->rules->number_grammar.items[at];
        if (line->key[length] == '?' && lists->len > 0)
            continue;
        PatternMatch match;
        TemplateFilling filling = {numerals, line->result, &match, limit};
        if (patterns_match(numerals->patterns, at, text, &match) &&
            lists_add(lists, fill_choice(&filling), limit))
            break;
    }
    return merge(lists, limit);
}

static GPtrArray *read_anew(Numerals *numerals, const char *rule, const char *text, guint limit)
{
    if (*rule == '%') {
        GPtrArray *readings = readings_new();
        spellout_read(numerals->spellout, rule, text, readings);
        g_ptr_array_set_size(readings, (int)MIN(readings->len, limit));
        return readings;
    }
    if (strcmp(rule, "unit") == 0 || strcmp(rule, "one-unit") == 0)
        return read_unit(numerals, text, *rule == 'o', limit);
    return read_by_lines(numerals, rule, text, limit);
}

GPtrArray *numerals_read(Numerals *numerals, const char *rule, const char *text, ReadingLimit limit)
{
    if (strlen(text) > LONGEST_READABLE_TEXT || numerals->depth == MAX_DEPTH)
        return readings_new();
    if (numerals->depth == 0 && g_hash_table_size(numerals->remembered) > MOST_REMEMBERED)
        g_hash_table_remove_all(numerals->remembered);

    gboolean single = limit == DEFAULT_READING;
    g_autofree char *key = g_strconcat(single ? "" : "+", rule, " ", text, NULL);
    GPtrArray *readings = g_hash_table_lookup(numerals->remembered, key);
    if (!readings) {
        numerals->depth++;
        readings = read_anew(numerals, rule, text, limit);
        numerals->depth--;
        g_hash_table_replace(numerals->remembered, g_steal_pointer(&key), readings);
    }
    return g_ptr_array_ref(readings);
}
