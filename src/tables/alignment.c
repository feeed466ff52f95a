/* The aligned pairs in order: all of them, or the errors. */
#include "tables/entries.h"
#include "tables/listing.h"

static Table *build_errors(const TableRequest *request, G_GNUC_UNUSED GError **error)
{
    Listing *listing = listing_new(request->dataset);
    Scan scan = request_scan(request);
    Spot *spot = &scan.spot;
    while (scan_next_result(&scan))
        for (spot_first_error(spot); spot->op; spot_next_error(spot))
            if (filter_passes_pair(request->filter, spot))
                listing_add_pair(listing, spot);
    return listing_finish(listing, request,
                          "system op ref hyp left right ref_phenomenon? speaker? ref_category? "
                          "time? corpus? recording? utterance? "
                          "ref_pos? hyp_pos? hyp_category? hyp_phenomenon? overlap?",
                          NULL);
}

static Table *build_alignment(const TableRequest *request, G_GNUC_UNUSED GError **error)
{
    Listing *listing = listing_new(request->dataset);
    Scan scan = request_scan(request);
    Spot *spot = &scan.spot;
    while (scan_next_result(&scan))
        for (spot_first_pair(spot); spot->op; spot_next_pair(spot))
            if (filter_passes_pair(request->filter, spot))
                listing_add_pair(listing, spot);
    return listing_finish(listing, request,
                          "corpus? system recording? utterance speaker? op ref hyp ref_pos? "
                          "hyp_pos? ref_category hyp_category? "
                          "ref_phenomenon? hyp_phenomenon? forgiven? overlap? time?",
                          NULL);
}

const TableEntry errors_entry = {
    "errors",
    N_("Errors"),
    N_("A row is one substituted, deleted or inserted word, in its context."),
    NULL,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES,
    build_errors,
};

const TableEntry alignment_entry = {
    "alignment",
    N_("Alignment"),
    N_("A row is a reference word and what a system made of it, or an inserted word."),
    NULL,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES,
    build_alignment,
};
