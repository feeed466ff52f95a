/* What the beginning of an id says. */
#pragma once

#include "read/transcript.h"

/* The id without the counter or the times at its end: "call7" for "call7-0001" and for
 * "call7_000120-000345". Empty if it has one field. */
Span id_beginning(Span id);

/* Where the end of an id puts its line in the talk. A line with the number n lasts from n to n + 1.
 * Times without a decimal point are taken for milliseconds, and given as seconds. */
typedef struct {
    double start; /* NAN if the id does not say */
    double end;
    gboolean is_count;
} IdPlace;

IdPlace id_place(Span id);

/* Whether the beginning of an id ends in a speaker, as "call7-A" and "doctor" do. `call` is then
 * what comes before that. */
gboolean id_names_side(Span beginning, Span *call);

/* Makes the beginning of each id its recording, and its speaker too if it is a label such as
 * "spk2". Each id is judged alone, so neither the order of rows nor sharding changes the result.
 * Ids of one field, such as "utt1", share the recording "ref"; but line numbers, and the ids of
 * a file in a folder, keep that of their file.
 * `keep_order` is for a file that only its order links to the other side: beginnings that take
 * turns are then speakers, since grouping by them would undo the conversation. */
void name_by_ids(Transcript *transcript, gboolean keep_order, gboolean in_folder);
