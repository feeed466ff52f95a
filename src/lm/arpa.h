/* N-gram models in the ARPA back-off format, as SRILM, IRSTLM and KenLM write and read them. */
#pragma once

#include "lm/model.h"

/* Fills a zeroed model from a file that may be gzipped. */
gboolean arpa_read(LanguageModel *model, const char *path, GError **error);

/* Writes the model's n-grams. The file appears whole or not at all. */
gboolean arpa_write(const LanguageModel *model, const char *path, GError **error);
