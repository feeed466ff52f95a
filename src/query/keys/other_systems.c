#include "query/keys/other_systems.h"

#include "query/choices.h"

typedef struct {
    const char *name; /* NULL ends a list of these */
    const Corpus *corpus;
    const System *system; /* in `corpus`; or NULL */
    const Result *beside; /* the result that `spot` keeps step with */
    Spot spot;
} OtherSystem;

/* The name as the dataset holds it. */
static const char *find_name(const Dataset *dataset, const char *name, GError **error)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    for (gsize i = 0; i < dataset->corpora.count; i++) {
        const Corpus *corpus = &dataset->corpora.items[i];
        for (gsize j = 0; j < corpus->systems.count; j++) {
            if (g_str_equal(corpus->systems.items[j].name, name))
                return corpus->systems.items[j].name;
            choices_add(choices, corpus->systems.items[j].name);
        }
    }
    choices_fail(error, "system", name, choices);
    return NULL;
}

gboolean other_systems_open(Key *key, const Query *query, GError **error)
{
    GStrv names = query_find_term(query, key->name)->values;
    OtherSystem *other = key->state = g_new0(OtherSystem, g_strv_length(names) + 1);
    for (; *names; names++, other++)
        if (!(other->name = find_name(key->dataset, *names, error)))
            return FALSE;
    return TRUE;
}

static const System *find_system(OtherSystem *other, const Spot *spot)
{
    if (other->corpus != spot->corpus)
        other->system = corpus_find_system(spot->corpus, other->name);
    other->corpus = spot->corpus;
    return other->system;
}

guint32 others_have_output(Key *key, Spot *spot)
{
    for (OtherSystem *other = key->state; other->name; other++)
        if (find_system(other, spot) && !system_find_output(other->system, spot->result->utterance))
            return FALSE;
    return TRUE;
}

/* What the other system did with the spot's reference word; 0 if it did not have that word. */
static char other_op(OtherSystem *other, const Spot *spot)
{
    Spot *own = &other->spot;
    if (other->beside != spot->result || own->ref_index > spot->ref_index) {
        const System *system = find_system(other, spot);
        other->beside = spot->result;
        *own =
            (Spot){.result = system ? system_find_output(system, spot->result->utterance) : NULL};
        if (own->result && results_share_reference(spot->result, own->result))
            spot_first_pair(own);
    }
    if (!spot->op || spot->op == 'I')
        return 0;
    while (own->op == 'I' || (own->op && own->ref_index < spot->ref_index))
        spot_next_pair(own);
    return own->op;
}

static gboolean all_have_op(Key *key, const Spot *spot, const char *ops)
{
    for (OtherSystem *other = key->state; other->name; other++) {
        char op = other_op(other, spot);
        if (!op || !strchr(ops, op))
            return FALSE;
    }
    return TRUE;
}

guint32 others_have_word_right(Key *key, Spot *spot)
{
    return all_have_op(key, spot, "C");
}

guint32 others_have_word_wrong(Key *key, Spot *spot)
{
    return all_have_op(key, spot, "SD");
}

guint32 others_have_word_scored(Key *key, Spot *spot)
{
    return all_have_op(key, spot, "CSD");
}
