/* What the beginning of an id says. */
#pragma once

#include "read/transcript.h"

/* The id without the counter or the times at its end: "call7" for "call7-0001" and for
 * "call7_000120-000345". Empty if it has one field. */
Span id_beginning(Span id);

/* Makes the beginning of each id its recording, and its speaker too if it is a label such as
 * "spk2". Each id is judged alone, so neither the order of rows nor sharding changes the result.
 * `keep_order` is for a file that only its order links to the other side: beginnings that take
 * turns are then speakers, since grouping by them would undo the conversation. */
void name_by_ids(Transcript *transcript, gboolean keep_order);
