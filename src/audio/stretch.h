/* Slows speech down without lowering its pitch. */
#pragma once

#include "audio/decoder.h"

typedef struct Stretcher Stretcher;

/* Reads the decoder's selection as if it were said at `speed`, which is at most 1. */
Stretcher *stretcher_new(AudioDecoder *decoder, double speed);
void stretcher_free(Stretcher *stretcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stretcher, stretcher_free)

/* The next 15 ms or less, which last until the next call. There are no samples after the end. */
Sound stretcher_read(Stretcher *self);
