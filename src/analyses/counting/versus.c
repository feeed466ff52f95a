#include "analyses/counting/versus.h"

enum { UTTERANCES_PER_CHECK = 2048 };

void shared_scan_start(SharedScan *scan, const Corpus *corpus)
{
    scan->corpus = corpus;
    scan->parties.count = 0;
    scan->next_utterance = 0;
}

void shared_scan_add(SharedScan *scan, const System *system)
{
    if (scan->parties.count == 0)
        scan->spot = (Spot){
            .corpus = scan->corpus, .system = system, .by_hyp = scan->request->filter->by_hyp};
    array_push(&scan->parties, (Party){.system = system});
}

/* Moves the party to its result for the utterance, and says whether it has one to compare. */
static gboolean party_reach(Party *party, guint32 utterance, gboolean takes_missing)
{
    const Result *results = party->system->results.items;
    gsize count = party->system->results.count;
    while (party->next < count && results[party->next].utterance < utterance)
        party->next++;
    system_fetch_ahead(party->system, party->next);
    party->result = party->next < count ? &results[party->next] : NULL;
    return party->result && party->result->utterance == utterance &&
           (takes_missing || !(party->result->flags & RESULT_MISSING));
}

Spot shared_scan_spot(const SharedScan *scan, gsize party)
{
    const Party *own = &scan->parties.items[party];
    Spot spot = spot_at((Place){scan->corpus, own->system, own->result, NO_PAIR});
    spot.by_hyp = scan->request->filter->by_hyp;
    return spot;
}

static gboolean parties_pass(SharedScan *scan)
{
    Filter *filter = scan->request->filter;
    Groups *groups = scan->groups;
    gboolean passes = filter_passes(filter, LEVEL_RESULT, &scan->spot);
    if (groups && groups->level_end[LEVEL_RESULT] == groups->level_end[LEVEL_SYSTEM])
        groups = NULL;
    if (scan->follows_first || (!groups && filter->conditions[LEVEL_RESULT].count == 0))
        return passes;
    for (gsize i = 1; i < scan->parties.count; i++) {
        Spot other = shared_scan_spot(scan, i);
        if (filter_passes(filter, LEVEL_RESULT, &other) != passes ||
            (passes && groups && !groups_match_results(groups, &scan->spot, &other))) {
            scan->differed = TRUE;
            return FALSE;
        }
    }
    return passes;
}

gboolean shared_scan_next(SharedScan *scan)
{
    gsize count = scan->corpus->utterances.count;
    while (scan->parties.count && scan->next_utterance < count) {
        guint32 utterance = scan->next_utterance++;
        if (utterance % UTTERANCES_PER_CHECK == 0 &&
            !task_advance(scan->request->task, utterance, count, NULL))
            return FALSE;
        gboolean all = TRUE;
        for (gsize i = 0; all && i < scan->parties.count; i++)
            all = party_reach(&scan->parties.items[i], utterance, scan->takes_missing);
        scan->left_out |= !all;
        if (!all)
            continue;
        scan->spot.result = scan->parties.items[0].result;
        scan->spot.utterance = &scan->corpus->utterances.items[utterance];
        spot_leave_pairs(&scan->spot);
        if (parties_pass(scan))
            return TRUE;
    }
    return FALSE;
}

void shared_scan_note(const SharedScan *scan, Table *table)
{
    if (scan->left_out)
        table_add_note(table, _("Some systems lack output for part of a corpus; each comparison "
                                "covers only what its systems share."));
    if (scan->differed)
        table_add_note(table, _("Utterances are left out where a key of the filter or the grouping "
                                "differs between the systems that are compared."));
}

void shared_scan_clear(SharedScan *scan)
{
    array_free(&scan->parties);
    people_clear(&scan->people);
}

gboolean system_passes(const TableRequest *request, const Corpus *corpus, const System *system)
{
    return system && filter_passes(request->filter, LEVEL_SYSTEM,
                                   &(Spot){.corpus = corpus, .system = system});
}

GPtrArray *systems_passing(const TableRequest *request, const Corpus *corpus)
{
    GPtrArray *systems = g_ptr_array_new();
    for (gsize i = 0; i < corpus->systems.count; i++)
        if (system_passes(request, corpus, &corpus->systems.items[i]))
            g_ptr_array_add(systems, &corpus->systems.items[i]);
    return systems;
}

gboolean versus_split(const TableRequest *request, GStrv *names, GError **error)
{
    const char *versus = query_option(request->query, "versus");
    if (!versus)
        return TRUE;
    *names = query_split_list(versus);
    if (g_strv_length(*names) != 2 || g_str_equal((*names)[0], (*names)[1]))
        return fail_usage(
            error, _("--versus takes two different names with a comma between them, not “%s”"),
            versus);
    return TRUE;
}

gboolean versus_read(const TableRequest *request, const char *const *other_names, GStrv *names,
                     GError **error)
{
    if (!versus_split(request, names, error))
        return FALSE;
    g_autoptr(Query) lookup = query_new("summary");
    for (GStrv name = *names; name && *name; name++)
        if (!other_names || !g_strv_contains(other_names, *name))
            query_add_values(lookup, "system", (const char *const[]){*name, NULL});
    g_autoptr(Filter) filter = filter_new(request->dataset, lookup, error);
    return filter != NULL;
}

static void add_pair(GArray *pairs, GHashTable *seen, const System *a, const System *b)
{
    gboolean rising = strcmp(a->name, b->name) < 0;
    const char *const names[] = {rising ? a->name : b->name, rising ? b->name : a->name, NULL};
    SystemPair pair = {a->name, b->name};
    if (g_hash_table_add(seen, query_join_list(names)))
        g_array_append_val(pairs, pair);
}

GArray *versus_pairs(const TableRequest *request, GError **error)
{
    g_auto(GStrv) names = NULL;
    if (!versus_read(request, NULL, &names, error))
        return NULL;
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SystemPair));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scan scan = request_scan(request);
    while (scan_next_system(&scan)) {
        const Corpus *corpus = scan.spot.corpus;
        const System *a = scan.spot.system;
        for (gsize i = 0; i < corpus->systems.count; i++) {
            const System *b = &corpus->systems.items[i];
            gboolean wanted =
                names ? g_str_equal(a->name, names[0]) && g_str_equal(b->name, names[1]) : a < b;
            if (wanted && system_passes(request, corpus, b))
                add_pair(pairs, seen, a, b);
        }
    }
    return pairs;
}

gboolean shared_scan_start_pair(SharedScan *scan, const Corpus *corpus, SystemPair pair)
{
    const System *a = corpus_find_system(corpus, pair.a);
    const System *b = corpus_find_system(corpus, pair.b);
    if (!system_passes(scan->request, corpus, a) || !system_passes(scan->request, corpus, b))
        return FALSE;
    shared_scan_start(scan, corpus);
    shared_scan_add(scan, a);
    shared_scan_add(scan, b);
    return TRUE;
}

void table_note_no_pairs(Table *table)
{
    table_add_note(table,
                   _("This table compares two systems of one corpus, and no two pass the filter."));
}
