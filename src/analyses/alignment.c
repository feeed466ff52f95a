/* The aligned pairs in order: all of them, or the errors. */
#include "analyses/building/listing.h"
#include "analyses/entries.h"

static Listing *list_pairs(const TableRequest *request, guint ops)
{
    Listing *listing = listing_new(request->dataset);
    PairIndices pairs = {0};
    Scan scan = request_scan(request);
    while (scan_next_result(&scan)) {
        if (!filter_may_pass_pairs(request->filter, &scan.spot))
            continue;
        find_pairs(&pairs, scan.spot.result, ops & request->filter->ops);
        for (gsize i = 0; i < pairs.count; i++) {
            spot_move(&scan.spot, pairs.items[i]);
            if (filter_passes(request->filter, LEVEL_PAIR, &scan.spot))
                listing_add_pair(listing, &scan.spot);
        }
    }
    array_free(&pairs);
    return listing;
}

static Table *build_errors(const TableRequest *request, G_GNUC_UNUSED GError **error)
{
    Listing *listing = list_pairs(request, ERROR_OPS);
    return listing_finish(listing, request,
                          "system op ref hyp left right ref_phenomenon? speaker? ref_category? "
                          "time? corpus? recording? utterance? "
                          "ref_pos? hyp_pos? hyp_category? hyp_phenomenon? overlap? "
                          "previous_turn? next_turn? hyp_speaker? wrong_speaker? piece? place? "
                          "code? note? confidence?",
                          NULL);
}

static Table *build_alignment(const TableRequest *request, G_GNUC_UNUSED GError **error)
{
    Listing *listing = list_pairs(request, ALL_OPS);
    return listing_finish(listing, request,
                          "corpus? system recording? utterance speaker? op ref hyp ref_pos? "
                          "hyp_pos? ref_category hyp_category? "
                          "ref_phenomenon? hyp_phenomenon? forgiven? overlap? time? hyp_speaker? "
                          "wrong_speaker? piece? place? code? note? confidence?",
                          NULL);
}

const TableEntry errors_entry = {
    "errors",
    N_("Errors"),
    N_("A row is one substituted, deleted or inserted word, in its context."),
    NULL,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES | PART_TEXT,
    build_errors,
};

const TableEntry alignment_entry = {
    "alignment",
    N_("Alignment"),
    N_("A row is a reference word and what a system made of it, or an inserted word."),
    NULL,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES | PART_TEXT,
    build_alignment,
};
