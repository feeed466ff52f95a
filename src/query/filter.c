#include "query/filter.h"

static gboolean code_is_accepted(const Condition *condition, guint32 code)
{
    guint32 slot = code + 1;
    return slot < condition->accepts.count && condition->accepts.items[slot];
}

static gboolean has_accepted_code(Condition *condition, Spot *spot)
{
    return code_is_accepted(condition, key_code(condition->key, spot));
}

static gboolean is_in_range(Condition *condition, Spot *spot)
{
    const KeyDefinition *definition = condition->key->definition;
    double number = definition->number(spot);
    for (gsize i = 0; i < condition->ranges.count; i++) {
        Range range = condition->ranges.items[i];
        if (number >= range.low &&
            (number < range.high || (number == range.high && definition->values == VALUES_WHOLE)))
            return TRUE;
    }
    return isnan(number) && code_is_accepted(condition, NO_CODE);
}

static gboolean has_flag(Condition *condition, Spot *spot)
{
    return (spot->result->flags & condition->flags) != 0;
}

static const System *other_system(Condition *condition, const Spot *spot)
{
    if (condition->other_corpus != spot->corpus)
        condition->other_system = corpus_find_system(spot->corpus, condition->other_name);
    condition->other_corpus = spot->corpus;
    return condition->other_system;
}

static gboolean is_shared(Condition *condition, Spot *spot)
{
    const System *other = other_system(condition, spot);
    return !other || system_find_output(other, spot->result->utterance);
}

/* What the other system did with the spot's reference word; 0 if it did not have that word. */
static char other_op(Condition *condition, const Spot *spot)
{
    Spot *other = &condition->other;
    if (condition->other_for != spot->result || other->ref_index > spot->ref_index) {
        const System *system = other_system(condition, spot);
        condition->other_for = spot->result;
        *other =
            (Spot){.result = system ? system_find_output(system, spot->result->utterance) : NULL};
        if (other->result && results_share_reference(spot->result, other->result))
            spot_first_pair(other);
    }
    if (!spot->op || spot->op == 'I')
        return 0;
    while (other->op == 'I' || (other->op && other->ref_index < spot->ref_index))
        spot_next_pair(other);
    return other->op;
}

static gboolean is_right_in_other(Condition *condition, Spot *spot)
{
    return other_op(condition, spot) == 'C';
}

static gboolean is_wrong_in_other(Condition *condition, Spot *spot)
{
    char op = other_op(condition, spot);
    return op == 'S' || op == 'D';
}

static gboolean is_scored_in_other(Condition *condition, Spot *spot)
{
    return other_op(condition, spot) != 0;
}

Level filter_key_level(const char *key)
{
    if (g_str_equal(key, "judged_by"))
        return LEVEL_SYSTEM;
    if (g_str_equal(key, "op"))
        return LEVEL_RESULT;
    if (g_str_equal(key, "right_in") || g_str_equal(key, "wrong_in") ||
        g_str_equal(key, "scored_in"))
        return LEVEL_PAIR;
    return key_find_definition(key)->level;
}

static Condition *add_condition(Filter *filter, const Term *term)
{
    Level level = filter_key_level(term->key);
    array_push(&filter->conditions[level], (Condition){0});
    return &filter->conditions[level].items[filter->conditions[level].count - 1];
}

static void condition_clear(Condition *condition)
{
    key_free(condition->key);
    array_free(&condition->accepts);
    array_free(&condition->ranges);
    g_free(condition->other_name);
}

/* Each of the term's systems gets a condition of its own, as all must hold. */
static gboolean add_other_systems(Filter *filter, const Dataset *dataset, const Term *term,
                                  gboolean (*holds)(Condition *, Spot *), GError **error)
{
    Condition check = {.key = key_new(dataset, "system", NULL)};
    gboolean exist = condition_accept_list(&check, term, error);
    condition_clear(&check);
    for (GStrv name = term->values; exist && *name; name++)
        *add_condition(filter, term) = (Condition){.holds = holds, .other_name = g_strdup(*name)};
    return exist;
}

/* Sets a bit for each of the term's values, by its index in `labels`. */
static gboolean read_bits(const Term *term, const char *const *labels, guint *bits, GError **error)
{
    *bits = 0;
    for (GStrv value = term->values; *value; value++) {
        int index = find_label(labels, term->key, *value, error);
        if (index < 0)
            return FALSE;
        *bits |= 1U << index;
    }
    return TRUE;
}

/* "none" is what a drill-down asks for where two filters on `op` have nothing in common. */
static gboolean read_ops(const Term *term, guint *ops, GError **error)
{
    static const char *const labels[] = {"C", "S", "D", "I", "", NULL};
    gboolean ok = read_bits(term, labels, ops, error);
    *ops &= ALL_OPS;
    return ok;
}

guint filter_ops_of(const Query *query)
{
    const Term *term = query_find_term(query, "op");
    guint ops = ALL_OPS;
    if (term)
        read_ops(term, &ops, NULL);
    return ops;
}

static gboolean add_term(Filter *filter, const Dataset *dataset, const Term *term, GError **error)
{
    if (g_str_equal(term->key, "op"))
        return read_ops(term, &filter->ops, error);
    if (g_str_equal(term->key, "judged_by")) {
        static const char *const sides[] = {"ref", "hyp", NULL};
        guint bits;
        gboolean ok = read_bits(term, sides, &bits, error);
        filter->by_hyp = bits >> 1 & 1;
        return ok;
    }
    if (g_str_equal(term->key, "shared"))
        return add_other_systems(filter, dataset, term, is_shared, error);
    if (g_str_equal(term->key, "right_in"))
        return add_other_systems(filter, dataset, term, is_right_in_other, error);
    if (g_str_equal(term->key, "wrong_in"))
        return add_other_systems(filter, dataset, term, is_wrong_in_other, error);

    if (g_str_equal(term->key, "scored_in"))
        return add_other_systems(filter, dataset, term, is_scored_in_other, error);

    Condition *condition = add_condition(filter, term);
    if (g_str_equal(term->key, "flag")) {
        condition->holds = has_flag;
        return read_bits(term, result_flag_names, &condition->flags, error);
    }
    condition->key = key_new(dataset, term->key, error);
    if (!condition->key)
        return FALSE;
    condition->holds = condition->key->definition->number ? is_in_range : has_accepted_code;
    return condition_accept_values(condition, term, error);
}

Filter *filter_new(const Dataset *dataset, const Query *query, GError **error)
{
    g_autoptr(Filter) filter = g_new0(Filter, 1);
    filter->ops = ALL_OPS;
    for (guint i = 0; i < query->terms->len; i++) {
        const Term *term = query->terms->pdata[i];
        if (!term->off && !add_term(filter, dataset, term, error))
            return NULL;
    }
    return g_steal_pointer(&filter);
}

void filter_free(Filter *filter)
{
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (gsize i = 0; i < filter->conditions[level].count; i++)
            condition_clear(&filter->conditions[level].items[i]);
        array_free(&filter->conditions[level]);
    }
    g_free(filter);
}

gboolean filter_accepts_code(const Filter *filter, const char *key, guint32 code)
{
    Level level = filter_key_level(key);
    for (gsize i = 0; i < filter->conditions[level].count; i++) {
        const Condition *condition = &filter->conditions[level].items[i];
        if (condition->key && g_str_equal(condition->key->name, key) &&
            !code_is_accepted(condition, code))
            return FALSE;
    }
    return TRUE;
}

const Run *filter_next_run(Filter *filter, Spot *spot)
{
    for (guint32 done = spot->run.end; spot->pair < done;)
        spot_next_pair(spot);
    for (spot_skip_correct(spot); spot->op; spot_next_error(spot))
        if (filter_passes_pair(filter, spot))
            return spot_run(spot);
    return NULL;
}

const Forgiven *filter_next_forgiven(Filter *filter, Spot *spot)
{
    const Alignment *alignment = spot->result->alignment;
    guint32 next = spot->forgiven ? spot->forgiven - alignment->forgiven + 1 : 0;
    guint32 pairs = counts_pairs(spot->result->counts);
    for (; next < alignment->forgiven_count; next++) {
        spot->forgiven = &alignment->forgiven[next];
        while (spot->pair < spot->forgiven->pair && spot->pair + 1 < pairs)
            spot_next_pair(spot);
        if (filter_passes_pair(filter, spot))
            return spot->forgiven;
    }
    return spot->forgiven = NULL;
}
