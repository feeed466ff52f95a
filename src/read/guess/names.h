/* What the labels of speakers look like. */
#pragma once

#include "read/span.h"

enum { LONGEST_NAME_BYTES = 64, MOST_NAME_WORDS = 5 };
/* A title states its facts within so many lines. */
enum { MOST_FACT_LINES = 12 };

/* Whether it can only be a speaker, as "Speaker 2", "spk_0" and "Interviewer" can. */
gboolean is_role(Span name);
/* Whether it is a part such as "Doctor". These also head the sections of a dictated report. */
gboolean is_part(Span name);
/* Whether it is a code such as "A", "S1" or "P02". */
gboolean is_speaker_code(Span name);
/* Whether its first word opens many a sentence, as "Note" and "Well" do. "You" alone is a speaker.
 */
gboolean opens_sentences(Span name);
/* Whether no word begins with a small letter, apart from such as "van" and "de". */
gboolean is_capitalised(Span name);
/* Whether it is short, has a letter or digit, and has no punctuation of a sentence. */
gboolean could_be_name(Span name);

/* Whether it names a sound, as the "Music" of "[Music]" does. */
gboolean is_sound(Span name);
/* Whether it is an audio file, or a name such as "call7". */
gboolean names_a_recording(Span name);
/* A line without the picture, as in "![](anna.png)", that Markdown may put before a name. */
Span without_picture(Span line);
/* "A" for Switchboard's "A.12"; any other label as it is. */
Span without_turn_number(Span label);

/* Whether a line states a fact about the recording, as "Date: 4 May" does. */
gboolean states_fact(Span line);
