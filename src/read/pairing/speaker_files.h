/* Recognises a reference that has a file for each speaker, by the names in a system's output. */
#pragma once

#include "read/transcript.h"

/* The pattern for --recording if the hypothesis's names, such as "call1", begin those of more timed
 * files, such as "call1_doctor", than they pair with; else NULL. The caller frees it. */
char *speaker_files_pattern(const Transcript *reference, const Transcript *hypothesis);
