/* Keywords in context: a row for each place in the reference, for all systems at once. */
#include "analyses/counting/hearings.h"
#include "analyses/counting/versus.h"
#include "analyses/entries.h"
#include "base/pair_map.h"
#include "query/keys/match.h"

enum { UTTERANCES_PER_CHECK = 256 };

typedef struct {
    const TableRequest *request;
    Hearings hearings;
    HitFinder *finder; /* of the filter's pattern for the reference; or NULL */
    /* By reference word of the utterance at hand: whether it passes in some system, and how many
     * words the row that begins there has. */
    ARRAY_OF(guint8) passes;
    ARRAY_OF(guint32) lengths;
} Concordance;

/* Marks the reference words that pass in this system, and says whether any does. */
static gboolean mark_words(Concordance *concordance, Spot spot)
{
    Filter *filter = concordance->request->filter;
    gboolean any = FALSE;
    if (!filter_may_pass_pairs(filter, &spot))
        return FALSE;
    for (; spot.op; spot_next_pair(&spot))
        if (spot.op != 'I' && filter_passes_pair(filter, &spot))
            any = *array_reach(&concordance->passes, spot.ref_index) = TRUE;
    return any;
}

/* What a pattern finds is one row, however many words it has. */
static void mark_rows(Concordance *concordance)
{
    const HitList *found = concordance->finder ? hits_find(concordance->finder,
                                                           concordance->hearings.spots.items, FALSE)
                                               : NULL;
    concordance->lengths.count = 0;
    for (gsize i = 0; found && i < found->hits.count; i++) {
        Hit hit = found->hits.items[i];
        guint32 *length = array_reach(&concordance->lengths, hit.first);
        for (guint32 word = hit.first; !hit.continued && word < hit.first + hit.count; word++)
            if (*array_reach(&concordance->passes, word))
                *length = MAX(*length, hit.count);
    }
    for (gsize word = 0; word < concordance->passes.count; word++)
        if (concordance->passes.items[word] &&
            !(found && found->hits.count && found->covering.items[word]))
            *array_reach(&concordance->lengths, word) = 1;
}

static void list_utterance(Concordance *concordance, const Corpus *corpus, const GPtrArray *systems,
                           guint32 utterance)
{
    Filter *filter = concordance->request->filter;
    Hearings *hearings = &concordance->hearings;
    hearings_restart(hearings);
    for (guint i = 0; i < systems->len; i++) {
        const Result *result = system_find_output(systems->pdata[i], utterance);
        if (result)
            hearings_add(hearings, spot_at((Place){corpus, systems->pdata[i], result, NO_PAIR}));
    }
    gboolean any = FALSE;
    concordance->passes.count = 0;
    for (gsize i = 0; i < hearings->spots.count; i++) {
        Spot spot = hearings->spots.items[i];
        spot.by_hyp = filter->by_hyp;
        any |= filter_passes(filter, LEVEL_RESULT, &spot) && mark_words(concordance, spot);
    }
    if (!any)
        return;
    mark_rows(concordance);
    for (guint32 word = 0; word < concordance->lengths.count; word++)
        if (concordance->lengths.items[word])
            hearings_list(hearings, word, concordance->lengths.items[word]);
}

static void list_corpus(Concordance *concordance, const Corpus *corpus)
{
    g_autoptr(GPtrArray) systems = systems_passing(concordance->request, corpus);
    for (guint32 i = 0; systems->len && i < corpus->utterances.count; i++) {
        if (i % UTTERANCES_PER_CHECK == 0 &&
            !task_advance(concordance->request->task, i, corpus->utterances.count, NULL))
            return;
        list_utterance(concordance, corpus, systems, i);
    }
}

static Table *build(const TableRequest *request, G_GNUC_UNUSED GError **error)
{
    Concordance concordance = {request, .hearings.listing = listing_new(request->dataset)};
    Key *pattern = filter_find_key(request->filter, "match");
    pattern = pattern ? pattern : filter_find_key(request->filter, "ref_match");
    concordance.finder = pattern ? match_finder(pattern) : NULL;
    for (gsize i = 0; i < request->dataset->corpora.count; i++)
        list_corpus(&concordance, &request->dataset->corpora.items[i]);
    hearings_clear(&concordance.hearings);
    array_free(&concordance.passes);
    array_free(&concordance.lengths);
    return listing_finish(
        concordance.hearings.listing, request,
        "left ref right wrong_systems systems heard_as lost_systems? speaker? time? "
        "ref_pos? ref_category? ref_phenomenon? overlap? corpus? recording? "
        "utterance? previous_turn? next_turn? place? code? note?",
        hearing_columns);
}

const TableEntry concordance_entry = {
    "concordance",
    N_("Concordance"),
    N_("A row is a place in the reference, in its context, with what all systems made of it."),
    NULL,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES | PART_TEXT,
    build,
};
