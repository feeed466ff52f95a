#include "base/vocabulary.h"

#include "base/arena.h"
#include "base/array.h"

#include <string.h>

/* Open addressing. Most words fit in `head`, so a look-up reads one slot and no text. */
typedef struct {
    guint64 head;
    guint32 length;
    WordId word; /* NO_WORD in a free slot */
} Slot;

typedef struct {
    const char *text;
    gsize length;
} Entry;

struct Vocabulary {
    Slot *slots;
    guint slot_bits;
    ARRAY_OF(Entry) entries;
    Arena texts;
};

enum { FIRST_SLOT_BITS = 8, HEAD_BYTES = sizeof(guint64) };

/* Together with the length, identifies a string of up to 8 bytes. Reads none beyond it. */
static inline guint64 head_of(const char *text, gsize length)
{
    if (length >= 4) {
        guint32 first;
        guint32 last;
        memcpy(&first, text, 4);
        memcpy(&last, text + MIN(length, HEAD_BYTES) - 4, 4);
        return (guint64)last << 32 | first;
    }
    const guchar *bytes = (const guchar *)text;
    return length ? bytes[0] | bytes[length / 2] << 8 | bytes[length - 1] << 16 : 0;
}

static inline guint64 mix(guint64 hash, guint64 more)
{
    return (hash ^ hash >> 32 ^ more) * 0x9E3779B97F4A7C15U;
}

/* The slot that holds the string, or the free one where it belongs. */
static inline Slot *find_slot(const Vocabulary *vocabulary, const char *text, gsize length)
{
    guint64 head = head_of(text, length);
    guint64 hash = mix(head, length);
    for (gsize at = HEAD_BYTES; at < length; at += HEAD_BYTES)
        hash = mix(hash, head_of(text + MIN(at, length - HEAD_BYTES), HEAD_BYTES));

    gsize mask = ((gsize)1 << vocabulary->slot_bits) - 1;
    for (gsize at = hash >> (64 - vocabulary->slot_bits);; at = (at + 1) & mask) {
        Slot *slot = &vocabulary->slots[at];
        if (slot->word == NO_WORD ||
            (slot->head == head && slot->length == length &&
             (length <= HEAD_BYTES ||
              memcmp(vocabulary->entries.items[slot->word].text, text, length) == 0)))
            return slot;
    }
}

static void place(Vocabulary *vocabulary, WordId word)
{
    const Entry *entry = &vocabulary->entries.items[word];
    *find_slot(vocabulary, entry->text, entry->length) =
        (Slot){head_of(entry->text, entry->length), (guint32)entry->length, word};
}

static void make_slots(Vocabulary *vocabulary, guint bits)
{
    g_free(vocabulary->slots);
    vocabulary->slot_bits = bits;
    vocabulary->slots = g_new(Slot, (gsize)1 << bits);
    memset(vocabulary->slots, 0xFF, sizeof(Slot) << bits);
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
    array_push(&vocabulary->entries,
               (Entry){arena_string(&vocabulary->texts, text, length), length});
    if (vocabulary->entries.count * 2 > (gsize)1 << vocabulary->slot_bits)
        make_slots(vocabulary, vocabulary->slot_bits + 1);
    else
        place(vocabulary, word);
    return word;
}

WordId vocabulary_intern(Vocabulary *vocabulary, const char *text, gsize length)
{
    WordId word = find_slot(vocabulary, text, length)->word;
    return G_LIKELY(word != NO_WORD) ? word : add(vocabulary, text, length);
}

WordId vocabulary_find(const Vocabulary *vocabulary, const char *text, gsize length)
{
    return find_slot(vocabulary, text, length)->word;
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
