/* Puts the segments that readers gave into the order that pairing and scoring rely on. */
#pragma once

#include "read/transcript.h"

/* For a single file: notes whether it has ids, and its first recording and speaker. */
void arrange_file(Transcript *transcript);

/* Groups segments by recording, sorts timed ones and lists the recordings. Fails if an id stands
 * twice in a recording. */
gboolean arrange_transcript(Transcript *transcript, GError **error);

/* Lists the recordings of segments that are already grouped. */
void arrange_list_recordings(Transcript *transcript);

/* Numbers the segments that have no id. */
void arrange_give_ids(Transcript *transcript);
