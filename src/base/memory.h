/* Allocation for buffers that may be large. */
#pragma once

#include <glib.h>

/* As g_realloc_n(), but asks for huge pages where the block is large: faulting in and addressing
 * small ones otherwise takes a quarter of the time of scoring. */
void *memory_resize(void *block, gsize count, gsize item_size);
