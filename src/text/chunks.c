#include "text/chunks.h"

#include "text/splitter.h"
#include "text/unspaced.h"

#include <string.h>

/* Longer chunks, such as Chinese sentences, seldom come again. */
enum { LONGEST_CACHED_CHUNK = 48, MOST_CACHED_CHUNKS = 32000 };

typedef struct {
    guint32 first; /* in `ChunkCache.words` */
    guint16 count;
    guint16 traits;
    /* A copy of the first word, which is mostly the only one. */
    WordId word;
    Origin origin;
} Chunk;

struct ChunkCache {
    const TextRules *rules;
    Vocabulary *vocabulary;
    Speller *speller;
    Splitter *splitter;
    Vocabulary *texts; /* numbers the chunks */
    ARRAY_OF(Chunk) chunks;
    Wording words; /* with offsets from the start of their chunk */
};

ChunkCache *chunk_cache_new(const TextRules *rules, Vocabulary *vocabulary, Speller *speller)
{
    ChunkCache *cache = g_new(ChunkCache, 1);
    *cache = (ChunkCache){.rules = rules,
                          .vocabulary = vocabulary,
                          .speller = speller,
                          .splitter = splitter_new(rules),
                          .texts = vocabulary_new()};
    return cache;
}

void chunk_cache_free(ChunkCache *cache)
{
    splitter_free(cache->splitter);
    vocabulary_free(cache->texts);
    array_free(&cache->chunks);
    wording_clear(&cache->words);
    g_free(cache);
}

static void note_unintelligible(const ChunkCache *cache, Wording *wording, guint32 offset)
{
    if (cache->rules->profile >= PROFILE_STANDARD)
        array_push(&wording->unintelligible, offset);
}

/* Appends the words of a chunk that lies at `offset`. */
static gboolean work_out(ChunkCache *cache, const char *text, gsize length, guint32 offset,
                         Wording *wording, guint *traits, GError **error)
{
    splitter_start(cache->splitter, text, length);
    for (WrittenWord word; splitter_next(cache->splitter, &word);) {
        if (word.end - word.start > MAX_WORD_BYTES)
            return fail(error,
                        _("a word is longer than %d bytes; check that this is a transcript and "
                          "that spaces part its words"),
                        MAX_WORD_BYTES);
        Origin origin = {.offset = offset + word.start,
                         .length = word.end - word.start,
                         .flags = word.flags,
                         .written = vocabulary_intern(cache->vocabulary, word.text, word.length)};
        guint found = speller_append(cache->speller, origin, wording);
        if (found & FORM_UNINTELLIGIBLE)
            note_unintelligible(cache, wording, origin.offset + origin.length / 2);
        *traits |= found;
    }
    return TRUE;
}

G_GNUC_NO_INLINE static void remember(ChunkCache *cache, const char *text, gsize length)
{
    Chunk chunk = {.first = cache->words.words.count};
    guint traits = 0;
    work_out(cache, text, length, 0, &cache->words, &traits, NULL);
    chunk.traits = traits;
    chunk.count = cache->words.words.count - chunk.first;
    if (chunk.count) {
        chunk.word = cache->words.words.items[chunk.first];
        chunk.origin = cache->words.origins.items[chunk.first];
    }
    array_push(&cache->chunks, chunk);
}

static void forget_all(ChunkCache *cache)
{
    vocabulary_free(cache->texts);
    cache->texts = vocabulary_new();
    cache->chunks.count = 0;
    wording_reset(&cache->words);
}

static inline void copy_chunk(const ChunkCache *cache, const Chunk *chunk, guint32 offset,
                              Wording *wording)
{
    if (G_LIKELY(chunk->count == 1)) {
        Origin origin = chunk->origin;
        origin.offset += offset;
        wording_push(wording, chunk->word, origin);
        return;
    }
    wording_copy(wording, &cache->words, chunk->first, chunk->first + chunk->count);
    for (gsize at = wording->origins.count - chunk->count; at < wording->origins.count; at++)
        wording->origins.items[at].offset += offset;
}

/* The place of the first space or control character from `at` on, or `end`. */
static inline gsize find_space(const char *text, gsize at, gsize end)
{
    const guint64 ones = G_MAXUINT64 / 0xFF;
    for (; at + sizeof(guint64) <= end; at += sizeof(guint64)) {
        guint64 bytes;
        memcpy(&bytes, text + at, sizeof bytes);
        bytes = GUINT64_FROM_LE(bytes);
        guint64 spaces = (bytes - ones * (' ' + 1)) & ~bytes & ones * 0x80;
        if (spaces)
            return at + __builtin_ctzll(spaces) / 8;
    }
    while (at < end && (guchar)text[at] > ' ')
        at++;
    return at;
}

static gboolean append_group(ChunkCache *cache, const char *text, WordGroup *group,
                             Wording *wording, guint *traits, GError **error)
{
    if (G_UNLIKELY(cache->chunks.count >= MOST_CACHED_CHUNKS))
        forget_all(cache);
    vocabulary_intern_group(cache->texts, text, group);
    for (guint i = 0; i < group->count; i++) {
        if (G_UNLIKELY(group->ids[i] == cache->chunks.count))
            remember(cache, text + group->starts[i], group->lengths[i]);
        __builtin_prefetch(&cache->chunks.items[group->ids[i]]);
    }
    for (guint i = 0; i < group->count; i++) {
        const Chunk *chunk = &cache->chunks.items[group->ids[i]];
        guint32 offset = wording->text_length + group->starts[i];
        if (G_LIKELY(!(chunk->traits & FORM_UNINTELLIGIBLE))) {
            copy_chunk(cache, chunk, offset, wording);
            *traits |= chunk->traits;
        } else if (!work_out(cache, text + group->starts[i], group->lengths[i], offset, wording,
                             traits, error)) {
            return FALSE;
        }
    }
    group->count = 0;
    return TRUE;
}

gboolean chunk_cache_append(ChunkCache *cache, const char *text, gsize start, gsize end,
                            Wording *wording, guint *traits, GError **error)
{
    /* In these scripts a word may span spaces. */
    if (cache->rules->profile >= PROFILE_BASIC && unspaced_occurs_in(text + start, end - start))
        return work_out(cache, text + start, end - start, wording->text_length + start, wording,
                        traits, error);
    WordGroup group;
    group.count = 0;
    for (gsize at = start, space; at < end; at = space + 1) {
        space = find_space(text, at, end);
        gsize length = space - at;
        gboolean is_long = length > LONGEST_CACHED_CHUNK;
        if (G_UNLIKELY(is_long || group.count == WORD_GROUP_SIZE) &&
            !append_group(cache, text, &group, wording, traits, error))
            return FALSE;
        if (G_UNLIKELY(is_long) &&
            !work_out(cache, text + at, length, wording->text_length + at, wording, traits, error))
            return FALSE;
        group.starts[group.count] = at;
        group.lengths[group.count] = length;
        group.count += length > 0 && !is_long;
    }
    return append_group(cache, text, &group, wording, traits, error);
}
