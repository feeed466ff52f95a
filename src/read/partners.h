/* Finds the hypothesis's recording for each of the reference's. */
#pragma once

#include "base/vocabulary.h"
#include "read/transcript.h"

#define NO_PARTNER G_MAXUINT32

/* For each recording of `reference`, the index of the same one in `hypothesis`, or NO_PARTNER.
 * Names agree whatever their case and whatever ending the files of a folder share. The caller
 * frees the result. */
guint32 *partners_find(const Transcript *reference, const Transcript *hypothesis);
/* The name_key() of each name by which its recordings may pair. The caller frees them. */
Vocabulary *partners_list_keys(const Transcript *transcript);

/* What is equal for names that differ only in case or Unicode form. The caller frees it. */
char *name_key(const char *name, gssize length);
/* The same for an id in a user's table. The path of an audio file stands for its name, and zeros
 * before a number do not count, since a spreadsheet turns 007 into 7. */
char *id_key(const char *id);
