/* The profile `whisper`: the words that the text normalisers of Radford and others (2022), "Robust
 * speech recognition via large-scale weak supervision", leave of a text. */
#pragma once

#include "text/rules.h"

/* One thread's. Both arguments must outlive it. */
typedef struct WhisperNormalizer WhisperNormalizer;

WhisperNormalizer *whisper_normalizer_new(const TextRules *rules, Vocabulary *vocabulary);
void whisper_normalizer_free(WhisperNormalizer *normalizer);

/* Appends the words of the bytes [start, end) of `text`. */
void whisper_normalizer_append(WhisperNormalizer *normalizer, const char *text, gsize start,
                               gsize end, Wording *wording);
