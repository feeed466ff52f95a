#include "tables/pair_map.h"

#include <string.h>

enum { FIRST_BITS = 10 };

static void put(PairMap *map, guint32 id)
{
    NumberPair pair = map->pairs.items[id];
    *pair_map_slot(map, pair.first, pair.second) = (PairSlot){pair, id + 1};
}

guint32 pair_map_add(PairMap *map, guint32 first, guint32 second)
{
    guint32 id = map->pairs.count;
    array_push(&map->pairs, (NumberPair){first, second});
    if (2 * map->pairs.count > (gsize)1 << map->bits) {
        map->bits = MAX(map->bits + 1, FIRST_BITS);
        g_free(map->slots);
        map->slots = g_new0(PairSlot, (gsize)1 << map->bits);
        for (guint32 older = 0; older < id; older++)
            put(map, older);
    }
    put(map, id);
    return id;
}

void pair_map_clear(PairMap *map)
{
    array_free(&map->pairs);
    g_clear_pointer(&map->slots, g_free);
    map->bits = 0;
}

void *extend_with_zeros(void *items, gsize *count, gsize *capacity, gsize index, gsize item_size)
{
    if (index >= *capacity)
        items = array_grow(items, capacity, index + 1, item_size);
    memset((char *)items + *count * item_size, 0, (index + 1 - *count) * item_size);
    *count = index + 1;
    return items;
}
