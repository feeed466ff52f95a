/* What the fuzz harnesses share. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Each harness defines this; libFuzzer or replay.c calls it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes the bytes to a scratch file called `name` and gives its path, valid until the next call.
 */
const char *fuzz_file(const char *name, const uint8_t *data, size_t size);
/* Likewise, but gives a model file the checksum of its bytes, so that changes get past that. */
const char *fuzz_model_file(const char *name, const uint8_t *data, size_t size);
