/* Finds the words of a dataset that a user means by what they typed. */
#pragma once

#include "corpus/dataset.h"

/* An array of WordId: the word exactly as typed if that exists, so that case and spelling count
 * wherever scoring kept them; else what normalising makes of it, and its forms in any case. With
 * `scored`, a spelling that was only ever forgiven does not exist. */
GArray *typed_word_find(const Dataset *dataset, const char *typed, gboolean scored);
