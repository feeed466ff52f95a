/* The places where words were merged, split or regrouped. */
#include "analyses/building/listing.h"
#include "analyses/entries.h"

LISTED_CELL(shape_cell, cell_text(piece_shape(row->extent.ref_count, row->extent.hyp_count)))

static const ListedColumn own_columns[] = {
    {{"shape", COLUMN_LABEL, PIECE_SHAPE_HELP, FALSE}, shape_cell},
    {.cell = NULL},
};

static Table *build(const TableRequest *request, G_GNUC_UNUSED GError **error)
{
    Listing *listing = listing_new(request->dataset);
    Scan scan = request_scan(request);
    while (scan_next_result(&scan)) {
        for (Piece piece = {0}; filter_next_piece(request->filter, &scan.spot, &piece);) {
            Spot start = scan.spot;
            spot_move(&start, piece.first);
            listing_add(listing, &start,
                        (Extent){.ref_count = piece.ref.count, .hyp_count = piece.hyp.count});
        }
    }
    Table *table =
        listing_finish(listing, request,
                       "system shape ref hyp left right piece? speaker? time? corpus? recording? "
                       "utterance?",
                       own_columns);
    request_note_no_pieces(request, table);
    return table;
}

const TableEntry pieces_entry = {
    "pieces",
    N_("Merged and split words"),
    N_("A row is one stretch of speech that the reference and a system divide into words "
       "differently."),
    NULL,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES,
    build,
};
