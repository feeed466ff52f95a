/* Places where most systems make the same error, which is then often the reference's. */
#include "analyses/building/listing.h"
#include "analyses/counting/versus.h"
#include "analyses/entries.h"

/* One system's error. Of words inserted together, the first stands for all. */
typedef struct {
    guint64 site; /* twice the reference words before it, plus 1 unless it is an insertion */
    WordId heard;
    guint32 pair;
    guint32 hyp_index;
    const System *system;
    const Result *result;
} Vote;

typedef struct {
    const TableRequest *request;
    Listing *listing;
    ARRAY_OF(Vote) votes;
    guint32 voters;
    gboolean any_poll;
    gboolean left_out;
} Poll;

/* What an extent's numbers hold. */
enum { AGREEING, VOTERS };

static void add_votes(Poll *poll, Spot *spot)
{
    guint64 last_site = G_MAXUINT64;
    poll->voters++;
    for (spot_first_error(spot); spot->op; spot_next_error(spot)) {
        guint64 site = 2 * (guint64)spot->ref_index + (spot->op != 'I');
        if (site != last_site)
            array_push(&poll->votes, (Vote){site, spot_hyp(spot).word, spot->pair, spot->hyp_index,
                                            spot->system, spot->result});
        last_site = site;
    }
}

static int compare_votes(const void *a, const void *b)
{
    const Vote *x = a;
    const Vote *y = b;
    if (x->site != y->site)
        return x->site < y->site ? -1 : 1;
    if (x->heard != y->heard)
        return x->heard < y->heard ? -1 : 1;
    return x->system < y->system ? -1 : 1;
}

/* Lists the place with the first of the agreeing systems under which it passes the filter. */
static void list_place(Poll *poll, const Corpus *corpus, const Vote *votes, guint32 count)
{
    Filter *filter = poll->request->filter;
    for (const Vote *vote = votes; vote < votes + count; vote++) {
        Spot spot = spot_at((Place){corpus, vote->system, vote->result, NO_PAIR});
        spot.by_hyp = filter->by_hyp;
        spot.pair = vote->pair;
        spot.ref_index = vote->site / 2;
        spot.hyp_index = vote->hyp_index;
        spot_read_op(&spot);
        if (!filter_passes(filter, LEVEL_RESULT, &spot) || !filter_passes_pair(filter, &spot))
            continue;
        if (token_is_talk(spot_ref(&spot)) && !query_option(poll->request->query, "all"))
            poll->left_out = TRUE;
        else
            listing_add(poll->listing, &spot,
                        (Extent){spot.op != 'I', spot.op != 'D', {count, poll->voters}});
        return;
    }
}

static void poll_utterance(Poll *poll, const Corpus *corpus, const GPtrArray *systems,
                           guint32 utterance)
{
    const Result *first = NULL;
    poll->votes.count = poll->voters = 0;
    for (guint i = 0; i < systems->len; i++) {
        const Result *result = system_find_output(systems->pdata[i], utterance);
        first = first ? first : result;
        if (!result || !results_share_reference(first, result))
            continue;
        Spot spot = spot_at((Place){corpus, systems->pdata[i], result, NO_PAIR});
        add_votes(poll, &spot);
    }
    if (poll->votes.count < 2)
        return;
    Vote *votes = poll->votes.items;
    qsort(votes, poll->votes.count, sizeof *votes, compare_votes);
    for (gsize start = 0, end = 0; start < poll->votes.count; start = end) {
        while (end < poll->votes.count && votes[end].site == votes[start].site &&
               votes[end].heard == votes[start].heard)
            end++;
        if (end - start >= 2 && 2 * (end - start) > poll->voters)
            list_place(poll, corpus, votes + start, end - start);
    }
}

static void poll_corpus(Poll *poll, const Corpus *corpus)
{
    g_autoptr(GPtrArray) systems = systems_passing(poll->request, corpus);
    poll->any_poll |= systems->len > 1;
    gsize count = corpus->utterances.count;
    for (gsize i = 0;
         systems->len > 1 && i < count && task_advance(poll->request->task, i, count, NULL); i++)
        poll_utterance(poll, corpus, systems, i);
}

LISTED_CELL(agreeing_cell, cell_integer(row->extent.numbers[AGREEING]))
LISTED_CELL(voters_cell, cell_integer(row->extent.numbers[VOTERS]))

static const ListedColumn columns[] = {
    {{"agreeing", COLUMN_COUNT, N_("Systems that make this same error"), FALSE}, agreeing_cell},
    {{"systems", COLUMN_COUNT, N_("Systems that have output here"), FALSE}, voters_cell},
    {.cell = NULL},
};

static Table *build(const TableRequest *request, GError **error)
{
    Poll poll = {request, .listing = listing_new(request->dataset)};
    for (gsize i = 0; i < request->dataset->corpora.count; i++)
        poll_corpus(&poll, &request->dataset->corpora.items[i]);
    array_free(&poll.votes);

    g_autoptr(Table) table = listing_finish(
        poll.listing, request,
        "agreeing systems? op ref hyp left right speaker? time? corpus? recording? utterance?",
        columns);
    if (!poll.any_poll)
        table_note_no_pairs(table);
    if (poll.left_out)
        table_add_note(table, _("Conversational and repeated words are left out, as systems drop "
                                "them by design; --all keeps them."));
    if (!table_sort(table, "-op", request->task, error) ||
        !table_sort(table, "-agreeing", request->task, error))
        return NULL;
    return g_steal_pointer(&table);
}

static const char *const options[] = {"all", NULL};

const TableEntry suspects_entry = {
    "suspects",
    N_("Suspect references"),
    N_("A row is a place where most systems agree against the reference."),
    options,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES,
    build,
};
