#include "store/packing.h"

#include <jansson.h>
#include <math.h>

G_STATIC_ASSERT(sizeof(Token) == PACKED_TOKEN && sizeof(Forgiven) == PACKED_FORGIVEN);

static const double time_scales[] = {1e3, 1e3, 1e6};

Blob pack_tokens(const Token *tokens, gsize count, const Renumbering *numbers, Arena *memory)
{
    Token *packed = arena_copy(memory, tokens, count * PACKED_TOKEN);
    for (gsize i = 0; i < count; i++) {
        packed[i].word = GUINT32_TO_LE(numbers->items[packed[i].word]);
        packed[i].surprisal = GUINT16_TO_LE(packed[i].surprisal);
    }
    return (Blob){(const guint8 *)packed, count * PACKED_TOKEN};
}

static WordId unpack_word(guint32 packed, const Renumbering *ids)
{
    guint32 number = GUINT32_FROM_LE(packed);
    return number < ids->count ? ids->items[number] : NO_WORD;
}

const Token *unpack_tokens(Blob blob, gsize count, const Renumbering *ids, Arena *memory)
{
    if (blob.size != count * PACKED_TOKEN)
        return NULL;
    Token *tokens = arena_copy(memory, blob.bytes, blob.size);
    for (gsize i = 0; i < count; i++) {
        tokens[i].word = unpack_word(tokens[i].word, ids);
        tokens[i].surprisal = GUINT16_FROM_LE(tokens[i].surprisal);
        if (tokens[i].word == NO_WORD || tokens[i].pos >= POS_COUNT)
            return NULL;
    }
    return tokens;
}

const char *unpack_ops(Blob blob, Counts counts, Arena *memory)
{
    Counts found = {0};
    for (gsize i = 0; i < blob.size; i++) {
        found.correct += blob.bytes[i] == 'C';
        found.sub += blob.bytes[i] == 'S';
        found.del += blob.bytes[i] == 'D';
        found.ins += blob.bytes[i] == 'I';
    }
    if (blob.size != counts_pairs(found) || memcmp(&found, &counts, sizeof counts) != 0)
        return NULL;
    return arena_copy(memory, blob.bytes, blob.size);
}

Blob pack_forgiven(const Forgiven *stretches, gsize count, const Renumbering *numbers,
                   Arena *memory)
{
    if (count == 0)
        return (Blob){0};
    Forgiven *packed = arena_alloc(memory, count * PACKED_FORGIVEN);
    for (gsize i = 0; i < count; i++)
        packed[i] = (Forgiven){GUINT32_TO_LE(stretches[i].pair),
                               GUINT32_TO_LE(numbers->items[stretches[i].rule]),
                               GUINT32_TO_LE(numbers->items[stretches[i].ref]),
                               GUINT32_TO_LE(numbers->items[stretches[i].hyp])};
    return (Blob){(const guint8 *)packed, count * PACKED_FORGIVEN};
}

const Forgiven *unpack_forgiven(Blob blob, gsize count, guint32 pair_count, const Renumbering *ids,
                                Arena *memory)
{
    if (blob.size != count * PACKED_FORGIVEN)
        return NULL;
    Forgiven *stretches = arena_copy(memory, blob.bytes, blob.size);
    for (Forgiven *at = stretches; at < stretches + count; at++) {
        *at = (Forgiven){GUINT32_FROM_LE(at->pair), unpack_word(at->rule, ids),
                         unpack_word(at->ref, ids), unpack_word(at->hyp, ids)};
        if (at->pair > pair_count || at->rule == NO_WORD || at->ref == NO_WORD ||
            at->hyp == NO_WORD)
            return NULL;
    }
    return stretches;
}

Blob pack_times(const WordTime *times, gsize count, Arena *memory)
{
    if (!times)
        return (Blob){0};
    guint32 *packed = arena_alloc(memory, count * PACKED_TIME);
    for (gsize i = 0, at = 0; i < count; i++) {
        float values[] = {times[i].start, times[i].end, times[i].confidence};
        for (gsize field = 0; field < G_N_ELEMENTS(values); field++) {
            double scaled = values[field] * time_scales[field] + 0.5;
            guint32 number = scaled >= 0 && scaled < G_MAXUINT32 ? (guint32)scaled : G_MAXUINT32;
            packed[at++] = GUINT32_TO_LE(number);
        }
    }
    return (Blob){(const guint8 *)packed, count * PACKED_TIME};
}

static float unpack_time_field(const guint8 *record, gsize field)
{
    guint32 number;
    memcpy(&number, record + field * sizeof number, sizeof number);
    return number == G_MAXUINT32 ? NAN : (float)(GUINT32_FROM_LE(number) / time_scales[field]);
}

const WordTime *unpack_times(Blob blob, gsize count, Arena *memory)
{
    if (blob.size != count * PACKED_TIME)
        return NULL;
    WordTime *times = arena_alloc(memory, count * sizeof *times);
    for (gsize i = 0; i < count; i++) {
        const guint8 *record = blob.bytes + i * PACKED_TIME;
        times[i] = (WordTime){unpack_time_field(record, 0), unpack_time_field(record, 1),
                              unpack_time_field(record, 2)};
    }
    return times;
}

static void add_attributes(json_t *object, Attributes attributes)
{
    for (; attributes && *attributes; attributes += 2)
        json_object_set_new(object, attributes[0], json_string(attributes[1]));
}

char *pack_attributes(Attributes first, Attributes second)
{
    json_auto_t *object = json_object();
    add_attributes(object, first);
    add_attributes(object, second);
    /* GLib frees with the system's free(), as jansson expects. */
    return json_dumps(object, JSON_COMPACT | JSON_SORT_KEYS);
}

Attributes unpack_attributes(const char *text, Arena *memory)
{
    json_auto_t *object = json_loads(text, 0, NULL);
    if (!json_is_object(object))
        return NULL;
    const char **attributes =
        arena_alloc(memory, (2 * json_object_size(object) + 1) * sizeof *attributes);
    const char **next = attributes;

    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const char *value = json_string_value(json_object_iter_value(at));
        if (!value)
            return NULL;
        *next++ = arena_string(memory, key, strlen(key));
        *next++ = arena_string(memory, value, strlen(value));
    }
    *next = NULL;
    return attributes;
}
