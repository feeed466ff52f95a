/* Writes English numbers in digits, with the result that Whisper's normaliser gives. */
#pragma once

#include "text/whisper/traced.h"

typedef struct DigitWriter DigitWriter;

DigitWriter *digit_writer_new(void);
void digit_writer_free(DigitWriter *writer);

/* Appends the words of `text`, which is in lower case, with a space between them. Number words
 * become digits, and take in their sign, currency, per cent and ending: "-5", "$20", "3.5%",
 * "21st", "1990s". */
void digit_writer_run(DigitWriter *writer, const TracedText *text, TracedText *out);
