/* The options that say how files are read. */
#pragma once

#include "read/transcript.h"

/* A group that fills `options`, which start zeroed. */
GOptionGroup *read_options_group(ReadOptions *options);
void read_options_clear(ReadOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReadOptions, read_options_clear)
