/* Recognises a reference that has a file for each speaker, by the names in a system's output. */
#pragma once

#include "read/transcript.h"

/* The pattern for --recording if no names pair, but most of the hypothesis's, such as "call1",
 * begin those of timed files, such as "call1_doctor"; else NULL. The caller frees it. */
char *speaker_files_pattern(const Transcript *reference, const Transcript *hypothesis);
