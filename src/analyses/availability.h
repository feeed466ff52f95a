/* Quick checks of whether a dataset can fill a table, which read no words. Each gives the reason
 * why it cannot, marked for translation, or NULL. */
#pragma once

#include "corpus/dataset.h"

const char *lacks_categories(const Dataset *dataset);
const char *lacks_language_model(const Dataset *dataset);
const char *lacks_second_system(const Dataset *dataset);
const char *lacks_decoder_scores(const Dataset *dataset);
const char *lacks_speakers(const Dataset *dataset);
