#include "base/vocabulary.h"

#include "base/arena.h"
#include "base/array.h"

#include <string.h>

/* Open addressing. Nearly all words fit in a key, so a look-up reads one slot and no text. */
typedef struct {
    guint64 ends;   /* the first and the last four bytes */
    guint32 middle; /* four more */
    guint32 tag;    /* the word's id above its length, which is capped; FREE in a free slot */
} HashSlot;

#define FREE G_MAXUINT32

typedef struct {
    const char *text;
    gsize length;
} VocabularyEntry;

struct Vocabulary {
    HashSlot *slots;
    guint slot_bits;
    ARRAY_OF(VocabularyEntry) entries;
    Arena texts;
};

enum {
    FIRST_SLOT_BITS = 8,
    FAST_GROWTH_BELOW = 1 << 14,
    KEY_BYTES = 12,
    LENGTH_BITS = 4,
    LENGTH_MASK = (1 << LENGTH_BITS) - 1
};

static inline guint32 load_four(const char *bytes)
{
    guint32 four;
    memcpy(&four, bytes, sizeof four);
    return four;
}

/* A slot without an id, which identifies a string of up to KEY_BYTES. It masks rather than
 * branches, as word lengths are unpredictable. */
static inline HashSlot key_of(const char *text, gsize length)
{
    static const char zeros[4];
    if (G_UNLIKELY(length == 0))
        return (HashSlot){0};
    const char *const sources[] = {zeros, text};
    const char *wide = sources[length >= 4];
    gsize is_wide = -(gsize)(length >= 4);
    gsize last = (length - 4) & is_wide;
    const guchar *bytes = (const guchar *)text;
    guint32 narrow = bytes[0] | bytes[length / 2] << 8 | bytes[length - 1] << 16;

    return (HashSlot){(guint64)load_four(wide + last) << 32 | load_four(wide),
                      load_four(wide + last / 2) | (narrow & ~is_wide), MIN(length, LENGTH_MASK)};
}

static inline guint64 mix(guint64 hash, guint64 more)
{
    return (hash ^ hash >> 32 ^ more) * 0x9E3779B97F4A7C15U;
}

static inline gboolean has_text(const Vocabulary *vocabulary, const HashSlot *slot,
                                const char *text, gsize length)
{
    const VocabularyEntry *entry = &vocabulary->entries.items[slot->tag >> LENGTH_BITS];
    return entry->length == length && memcmp(entry->text, text, length) == 0;
}

typedef struct {
    HashSlot key;
    guint64 hash;
} Probe;

__attribute__((always_inline)) static inline Probe probe_for(const char *text, gsize length)
{
    HashSlot key = key_of(text, length);
    guint64 hash = mix(mix(key.ends, 0), (guint64)key.middle << LENGTH_BITS | key.tag);
    for (gsize at = 4; G_UNLIKELY(length > KEY_BYTES) && at + 4 < length; at += 4)
        hash = mix(hash, load_four(text + at));
    return (Probe){key, hash};
}

static inline gsize home_of(const Vocabulary *vocabulary, Probe probe)
{
    return probe.hash >> (64 - vocabulary->slot_bits);
}

/* The slot that holds the string, or the free one where it belongs. */
__attribute__((always_inline)) static inline HashSlot *
find_slot(const Vocabulary *vocabulary, Probe probe, const char *text, gsize length)
{
    gsize mask = ((gsize)1 << vocabulary->slot_bits) - 1;
    for (gsize at = home_of(vocabulary, probe);; at = (at + 1) & mask) {
        HashSlot *slot = &vocabulary->slots[at];
        guint64 difference = (slot->ends ^ probe.key.ends) | (slot->middle ^ probe.key.middle) |
                             ((slot->tag & LENGTH_MASK) ^ probe.key.tag);
        if (slot->tag == FREE ||
            (G_LIKELY(!difference) &&
             (length <= KEY_BYTES || has_text(vocabulary, slot, text, length))))
            return slot;
    }
}

static void place(Vocabulary *vocabulary, WordId word)
{
    const VocabularyEntry *entry = &vocabulary->entries.items[word];
    Probe probe = probe_for(entry->text, entry->length);
    HashSlot *slot = find_slot(vocabulary, probe, entry->text, entry->length);
    *slot = probe.key;
    slot->tag |= word << LENGTH_BITS;
}

static void make_slots(Vocabulary *vocabulary, guint bits)
{
    g_free(vocabulary->slots);
    vocabulary->slot_bits = bits;
    vocabulary->slots = memory_resize(NULL, (gsize)1 << bits, sizeof(HashSlot));
    memset(vocabulary->slots, 0xFF, sizeof(HashSlot) << bits);
    for (WordId word = 0; word < vocabulary->entries.count; word++)
        place(vocabulary, word);
}

Vocabulary *vocabulary_new(void)
{
    Vocabulary *vocabulary = g_new0(Vocabulary, 1);
    make_slots(vocabulary, FIRST_SLOT_BITS);
    return vocabulary;
}

void vocabulary_free(Vocabulary *vocabulary)
{
    g_free(vocabulary->slots);
    array_free(&vocabulary->entries);
    arena_clear(&vocabulary->texts);
    g_free(vocabulary);
}

G_GNUC_NO_INLINE static WordId add(Vocabulary *vocabulary, const char *text, gsize length)
{
    WordId word = (WordId)vocabulary->entries.count;
    g_assert(word < FREE >> LENGTH_BITS);
    array_push(&vocabulary->entries,
               (VocabularyEntry){arena_string(&vocabulary->texts, text, length), length});
    if (vocabulary->entries.count * 2 > (gsize)1 << vocabulary->slot_bits)
        make_slots(vocabulary, vocabulary->slot_bits + (word < FAST_GROWTH_BELOW ? 2 : 1));
    else
        place(vocabulary, word);
    return word;
}

__attribute__((always_inline)) static inline WordId intern(Vocabulary *vocabulary, Probe probe,
                                                           const char *text, gsize length)
{
    guint32 tag = find_slot(vocabulary, probe, text, length)->tag;
    return G_LIKELY(tag != FREE) ? tag >> LENGTH_BITS : add(vocabulary, text, length);
}

WordId vocabulary_intern(Vocabulary *vocabulary, const char *text, gsize length)
{
    return intern(vocabulary, probe_for(text, length), text, length);
}

void vocabulary_intern_group(Vocabulary *vocabulary, const char *text, WordGroup *group)
{
    Probe probes[WORD_GROUP_SIZE];
    for (guint i = 0; i < group->count; i++) {
        probes[i] = probe_for(text + group->starts[i], group->lengths[i]);
        __builtin_prefetch(&vocabulary->slots[home_of(vocabulary, probes[i])]);
    }
    for (guint i = 0; i < group->count; i++)
        group->ids[i] = intern(vocabulary, probes[i], text + group->starts[i], group->lengths[i]);
}

WordId vocabulary_find(const Vocabulary *vocabulary, const char *text, gsize length)
{
    guint32 tag = find_slot(vocabulary, probe_for(text, length), text, length)->tag;
    return tag != FREE ? tag >> LENGTH_BITS : NO_WORD;
}

const char *vocabulary_text(const Vocabulary *vocabulary, WordId word)
{
    return vocabulary->entries.items[word].text;
}

gsize vocabulary_length(const Vocabulary *vocabulary, WordId word)
{
    return vocabulary->entries.items[word].length;
}

guint32 vocabulary_count(const Vocabulary *vocabulary)
{
    return (guint32)vocabulary->entries.count;
}
