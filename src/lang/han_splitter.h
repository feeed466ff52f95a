/* Finds the words in a run of Han characters, with ICU's dictionary. */
#pragma once

#include <glib.h>

typedef struct HanSplitter HanSplitter;

HanSplitter *han_splitter_new(void);
void han_splitter_free(HanSplitter *splitter);

/* Adds a character to the run; the first after a split begins a new one. */
void han_splitter_add(HanSplitter *splitter, gunichar character);
/* The number of characters in the run's next word, at least 1. Call only while some are left. */
gsize han_splitter_next(HanSplitter *splitter);
