/* Runs of errors: counted by the categories of their words on each side, and listed. */
#include "analyses/building/groups.h"
#include "analyses/building/listing.h"
#include "analyses/entries.h"

static const char *const side_names[] = {N_("reference"), N_("hypothesis")};

static const Field fields[] = {
    {.column = {"side", COLUMN_LABEL, N_("Whose words are looked at"), FALSE}},
    {.column = {"mix", COLUMN_LABEL, N_("The categories of those words"), FALSE}},
    {.column = {"count", COLUMN_COUNT, N_("Runs of errors"), FALSE}},
    {.column = {"share", COLUMN_RATE, N_("Their share of the runs that have words on this side"),
                FALSE}},
};

typedef struct {
    guint32 runs[2][MIX_COUNT];
} MixCounts;

static void add_rows(const Groups *groups, Table *table, guint group, const MixCounts *counts)
{
    for (guint side = 0; side < 2; side++) {
        const guint32 *runs = counts->runs[side];
        guint32 all = 0;
        for (guint mix = MIX_NONE + 1; mix < MIX_COUNT; mix++)
            all += runs[mix];
        for (guint mix = MIX_NONE + 1; mix < MIX_COUNT; mix++)
            groups_add_row(groups, table, group,
                           (Cell[]){cell_text(side_names[side]), cell_text(mix_names[mix]),
                                    cell_integer(runs[mix]), cell_ratio(runs[mix], all)});
    }
}

static void refine(const Table *table, guint row, G_GNUC_UNUSED const char *column, Query *query)
{
    gboolean of_ref = g_str_equal(table_named_text(table, row, "side"), side_names[0]);
    query_narrow(query, of_ref ? "ref_mix" : "hyp_mix", table_named_text(table, row, "mix"));
}

static Table *build_sequences(const TableRequest *request, GError **error)
{
    g_autoptr(Groups) groups = groups_by_system(request, NULL, error);
    if (!groups || !groups_check_whole_results(groups, request, error))
        return NULL;
    ARRAY_OF(MixCounts) counts = {0};
    Scan scan = request_scan(request);
    Spot *spot = &scan.spot;
    while (scan_next_result(&scan)) {
        for (spot_first_pair(spot);
             spot->corpus->has_categories && filter_next_run(request->filter, spot);) {
            guint group = groups_find(groups, spot);
            MixCounts *own = array_reach(&counts, group);
            own->runs[0][spot_mix(spot, FALSE)]++;
            own->runs[1][spot_mix(spot, TRUE)]++;
        }
    }

    Table *table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields),
                                    (Evidence){.table = "runs"});
    table_refine_evidence(table, refine);
    request_note_no_categories(request, table);
    g_autofree guint *order = groups_order(groups);
    for (gsize i = 0; i < counts.count; i++)
        add_rows(groups, table, order[i], &counts.items[order[i]]);
    array_free(&counts);
    return table;
}

LISTED_CELL(op_cell, cell_text(op_names[op_index(run_op(spot_run(&row->spot)))]))
LISTED_CELL(ref_mix_cell, cell_unless_blank(mix_names[spot_mix(&row->spot, FALSE)]))
LISTED_CELL(hyp_mix_cell, cell_unless_blank(mix_names[spot_mix(&row->spot, TRUE)]))
LISTED_CELL(length_cell, cell_integer(spot_run(&row->spot)->end - row->spot.pair))
LISTED_CELL(surprisal_cell, cell_real(spot_surprisal_difference(&row->spot)))

static const ListedColumn run_columns[] = {
    {{"op", COLUMN_LABEL, N_("S for a run of errors with words on both sides, else D or I"), FALSE},
     op_cell},
    {{"ref_mix", COLUMN_LABEL, N_("The categories of the run's reference words"), FALSE},
     ref_mix_cell},
    {{"hyp_mix", COLUMN_LABEL, N_("The categories of the run's hypothesis words"), FALSE},
     hyp_mix_cell},
    {{"surprisal", COLUMN_REAL,
      N_("Mean surprisal of the run's reference less that of its hypothesis, in bits"), FALSE},
     surprisal_cell},
    {{"length", COLUMN_COUNT, N_("Errors in the run"), FALSE}, length_cell},
    {.cell = NULL},
};

static Table *build_runs(const TableRequest *request, G_GNUC_UNUSED GError **error)
{
    Listing *listing = listing_new(request->dataset);
    Scan scan = request_scan(request);
    while (scan_next_result(&scan)) {
        for (spot_first_pair(&scan.spot); filter_next_run(request->filter, &scan.spot);) {
            const Run *run = &scan.spot.run;
            Spot start = scan.spot;
            spot_move(&start, (PairIndex){run->first, run->ref_first, run->hyp_first});
            listing_add(listing, &start,
                        (Extent){.ref_count = run->ref_count, .hyp_count = run->hyp_count});
        }
    }
    return listing_finish(listing, request,
                          "system op ref hyp left right surprisal? ref_mix? hyp_mix? speaker? "
                          "time? corpus? recording? utterance? length",
                          run_columns);
}

const TableEntry sequences_entry = {
    "sequences",
    N_("Sequences"),
    N_("A row counts the runs of errors whose words, on one side, mix categories in one way."),
    pooling_options,
    TRUE,
    PART_COUNTS | PART_WORDS,
    build_sequences,
};

const TableEntry runs_entry = {
    "runs",
    N_("Runs of errors"),
    N_("A row is an unbroken run of errors, in its context."),
    NULL,
    FALSE,
    PART_COUNTS | PART_WORDS | PART_TIMES | PART_SURPRISAL,
    build_runs,
};
