/* Named properties of an utterance, such as gender or microphone. */
#pragma once

#include "base/arena.h"

#include <string.h>

/* Key, value, key, value ... NULL; or NULL for none. Keys are distinct. */
typedef const char *const *Attributes;

/* The value, or NULL. */
static inline const char *attributes_get(Attributes attributes, const char *key)
{
    for (; attributes && *attributes; attributes += 2)
        if (strcmp(attributes[0], key) == 0)
            return attributes[1];
    return NULL;
}

/* Both sets, where `added`, which is not NULL, wins. The result may be `added` itself. */
Attributes attributes_merge(Arena *memory, Attributes old, Attributes added);
