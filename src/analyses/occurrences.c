/* The places where one side has an n-gram. */
#include "analyses/building/listing.h"
#include "analyses/counting/sides.h"
#include "analyses/entries.h"
#include "query/typed_word.h"

typedef struct {
    Sides sides;
    guint side;
    ARRAY_OF(WordId) words;
    Listing *listing;
} OccurrenceSearch;

static void search_clear(OccurrenceSearch *search)
{
    sides_clear(&search->sides);
    array_free(&search->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OccurrenceSearch, search_clear)

static gboolean begins_with_ngram(const OccurrenceSearch *search, const Token *tokens)
{
    for (gsize i = 0; i < search->words.count; i++)
        if (tokens[i].word != search->words.items[i])
            return FALSE;
    return TRUE;
}

/* Moves the spot on to the pair that holds one side's word `index`. */
static void move_to_word(Spot *spot, gboolean in_ref, guint32 index)
{
    while (in_ref ? spot->ref_index < index || spot->op == 'I'
                  : spot->hyp_index < index || spot->op == 'D')
        spot_next_pair(spot);
}

static void search_passage(void *context, SideUtterance passage, gsize party)
{
    OccurrenceSearch *search = context;
    gboolean in_ref = search->sides.is_reference[search->side];
    Spot spot = {0};
    for (guint32 i = 0; passage.side == search->side && i + search->words.count <= passage.count;
         i++) {
        if (!begins_with_ngram(search, &passage.tokens[i]))
            continue;
        if (!spot.result) {
            spot = shared_scan_spot(&search->sides.scan, party);
            spot_first_pair(&spot);
        }
        move_to_word(&spot, in_ref, i);
        Spot end = spot;
        move_to_word(&end, in_ref, i + search->words.count - 1);
        spot_next_pair(&end);
        listing_add(search->listing, &spot,
                    (Extent){.ref_count = end.ref_index - spot.ref_index,
                             .hyp_count = end.hyp_index - spot.hyp_index});
    }
}

static void read_words(OccurrenceSearch *search, const Dataset *dataset, const char *ngram)
{
    g_auto(GStrv) parts = g_strsplit(ngram, " ", -1);
    for (GStrv part = parts; *part; part++) {
        if (!**part)
            continue;
        g_autoptr(GArray) meant = typed_word_find(dataset, *part, TRUE);
        array_push(&search->words, meant->len ? g_array_index(meant, WordId, 0) : NO_WORD);
    }
}

static Table *build(const TableRequest *request, GError **error)
{
    static const char *const side_names[] = {"a", "b", NULL};
    g_auto(OccurrenceSearch) search = {0};
    guint side_bits = 1;
    if (!request_labels(request, "side", side_names, &side_bits, error) ||
        !sides_init(&search.sides, request, error))
        return NULL;
    const char *ngram = query_option(request->query, "ngram");
    read_words(&search, request->dataset, ngram ? ngram : "");

    search.listing = listing_new(request->dataset);
    for (search.side = 0; search.side < 2 && search.words.count; search.side++)
        if (side_bits >> search.side & 1)
            sides_visit(&search.sides, search_passage, &search);
    Table *table = listing_finish(
        search.listing, request,
        "system left ref right hyp speaker? time? corpus? recording? utterance?", NULL);
    shared_scan_note(&search.sides.scan, table);
    if (search.words.count == 0)
        table_add_note(table, _("Name the words with --ngram, or open a row of the n-gram table."));
    return table;
}

static const char *const options[] = {"ngram", "side", "versus", NULL};

const TableEntry occurrences_entry = {
    "occurrences",
    N_("Occurrences"),
    N_("A row is one occurrence of an n-gram, in its context."),
    options,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES,
    build,
};
