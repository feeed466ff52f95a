#include "base/attributes.h"

Attributes attributes_merge(Arena *memory, Attributes old, Attributes added)
{
    if (!old)
        return added;
    gsize count = g_strv_length((GStrv)added);
    const char **pairs = arena_alloc(memory, (count + g_strv_length((GStrv)old) + 1) * sizeof *old);
    memcpy(pairs, added, count * sizeof *pairs);
    for (; *old; old += 2) {
        if (!attributes_get(added, old[0])) {
            pairs[count++] = old[0];
            pairs[count++] = old[1];
        }
    }
    pairs[count] = NULL;
    return pairs;
}
