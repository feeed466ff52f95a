#include "text/rewriter.h"

#include <string.h>

#define NO_REWRITE G_MAXUINT32

/* A stretch of `Rewriter.words`. */
typedef struct {
    guint32 first;
    guint32 count;
} WordRange;

typedef struct {
    WordRange to;
    WordRange before;
    WordRange after;
    guint32 next; /* the next rewrite of the same words, or NO_REWRITE */
} Rewrite;

/* What is known about a run of words that begins some spelling. */
typedef struct {
    WordRange words;
    guint32 first_rewrite; /* or NO_REWRITE */
    guint32 last_rewrite;
    WordId leader; /* in a list, a spelling that it equals, or itself */
} Spelling;

struct Rewriter {
    Vocabulary *vocabulary;
    Wording words;
    Vocabulary *numbers; /* numbers the spellings by the bytes of their word ids */
    ARRAY_OF(Spelling) spellings;
    ARRAY_OF(Rewrite) rewrites;
};

static gboolean read_phrase(Rewriter *rewriter, Normalizer *normalizer, const char *text,
                            TextStyle style, WordRange *phrase, GError **error)
{
    phrase->first = rewriter->words.words.count;
    if (!normalizer_append(normalizer, text, strlen(text), style, &rewriter->words, error))
        return FALSE;
    phrase->count = rewriter->words.words.count - phrase->first;
    return phrase->count <= MAX_EQUIVALENT_WORDS ||
           fail(error, _("a spelling has more than %d words; shorten it"), MAX_EQUIVALENT_WORDS);
}

/* Numbers a phrase of at least one word, and all its beginnings. */
static WordId add_spelling(Rewriter *rewriter, WordRange phrase)
{
    const char *bytes = (const char *)(rewriter->words.words.items + phrase.first);
    WordId number = NO_WORD;
    for (guint32 count = 1; count <= phrase.count; count++) {
        number = vocabulary_intern(rewriter->numbers, bytes, count * sizeof(WordId));
        if (number == rewriter->spellings.count)
            array_push(&rewriter->spellings,
                       (Spelling){{phrase.first, count}, NO_REWRITE, NO_REWRITE, number});
    }
    return number;
}

static void add_rewrite(Rewriter *rewriter, WordId number, Rewrite rewrite)
{
    Spelling *spelling = &rewriter->spellings.items[number];
    guint32 *link = spelling->first_rewrite == NO_REWRITE
                        ? &spelling->first_rewrite
                        : &rewriter->rewrites.items[spelling->last_rewrite].next;
    *link = spelling->last_rewrite = rewriter->rewrites.count;
    rewrite.next = NO_REWRITE;
    array_push(&rewriter->rewrites, rewrite);
}

static WordId find_leader(Rewriter *rewriter, WordId number)
{
    Spelling *spellings = rewriter->spellings.items;
    while (spellings[number].leader != number)
        number = spellings[number].leader = spellings[spellings[number].leader].leader;
    return number;
}

static gboolean add_entry(Rewriter *rewriter, Normalizer *normalizer, const Equivalent *entry,
                          gboolean is_glm, GError **error)
{
    WordRange from;
    Rewrite rewrite;
    if (!read_phrase(rewriter, normalizer, entry->from, 0, &from, error) ||
        !read_phrase(rewriter, normalizer, entry->to, is_glm ? TEXT_MARKUP : 0, &rewrite.to,
                     error) ||
        !read_phrase(rewriter, normalizer, entry->before, 0, &rewrite.before, error) ||
        !read_phrase(rewriter, normalizer, entry->after, 0, &rewrite.after, error))
        return FALSE;
    if (from.count > 0 && is_glm) {
        add_rewrite(rewriter, add_spelling(rewriter, from), rewrite);
    } else if (from.count > 0 && rewrite.to.count > 0) {
        WordId leader = find_leader(rewriter, add_spelling(rewriter, rewrite.to));
        WordId member = find_leader(rewriter, add_spelling(rewriter, from));
        Spelling *spellings = rewriter->spellings.items;
        /* The fewest words lead, so that the order of a list changes no count. */
        if (spellings[member].words.count < spellings[leader].words.count)
            spellings[leader].leader = member;
        else
            spellings[member].leader = leader;
    }
    return TRUE;
}

Rewriter *rewriter_new(const Equivalents *equivalents, Normalizer *normalizer,
                       Vocabulary *vocabulary, GError **error)
{
    g_autoptr(Rewriter) rewriter = g_new0(Rewriter, 1);
    rewriter->vocabulary = vocabulary;
    rewriter->numbers = vocabulary_new();
    for (gsize at = 0; at < equivalents->entries.count; at++) {
        const Equivalent *entry = &equivalents->entries.items[at];
        g_autoptr(GError) fault = NULL;
        if (!add_entry(rewriter, normalizer, entry, equivalents->is_glm, &fault)) {
            fail_at(error, equivalents->path, entry->line, "%s", fault->message);
            return NULL;
        }
    }
    for (WordId number = 0; number < rewriter->spellings.count; number++) {
        WordId leader = find_leader(rewriter, number);
        if (leader != number)
            add_rewrite(rewriter, number, (Rewrite){.to = rewriter->spellings.items[leader].words});
    }
    return g_steal_pointer(&rewriter);
}

void rewriter_free(Rewriter *rewriter)
{
    wording_clear(&rewriter->words);
    vocabulary_free(rewriter->numbers);
    array_free(&rewriter->spellings);
    array_free(&rewriter->rewrites);
    g_free(rewriter);
}

static gboolean phrase_at(const Rewriter *rewriter, WordRange phrase, const Wording *from, gsize at)
{
    return phrase.count <= from->words.count - at &&
           memcmp(rewriter->words.words.items + phrase.first, from->words.items + at,
                  phrase.count * sizeof(WordId)) == 0;
}

/* The rewrite of the most whole written forms from `at` on, and where they end; or NULL. */
static const Rewrite *find_rewrite(const Rewriter *rewriter, const Wording *from, gsize at,
                                   gsize *found_end)
{
    const Rewrite *found = NULL;
    for (gsize end = at; end < from->words.count;) {
        end = wording_form_end(from, end);
        WordId number = vocabulary_find(rewriter->numbers, (const char *)(from->words.items + at),
                                        (end - at) * sizeof(WordId));
        if (number == NO_WORD)
            break;
        guint32 next = rewriter->spellings.items[number].first_rewrite;
        while (next != NO_REWRITE) {
            const Rewrite *rewrite = &rewriter->rewrites.items[next];
            next = rewrite->next;
            if (rewrite->before.count <= at &&
                phrase_at(rewriter, rewrite->before, from, at - rewrite->before.count) &&
                phrase_at(rewriter, rewrite->after, from, end)) {
                found = rewrite;
                *found_end = end;
                break;
            }
        }
    }
    return found;
}

/* One origin for the written forms in [first, end). */
static Origin joint_origin(Rewriter *rewriter, const Wording *from, gsize first, gsize end)
{
    const Origin *origins = from->origins.items;
    g_autoptr(GString) written = g_string_new(NULL);
    for (gsize at = first; at < end; at = wording_form_end(from, at)) {
        g_string_append(written, at > first ? " " : "");
        g_string_append(written, vocabulary_text(rewriter->vocabulary, origins[at].written));
    }
    Origin origin = origins[first];
    origin.length =
        MIN(origins[end - 1].offset + origins[end - 1].length - origin.offset, G_MAXUINT16);
    origin.written = vocabulary_intern(rewriter->vocabulary, written->str, written->len);
    origin.rule = RULE_EQUIVALENT;
    return origin;
}

static void append_phrase(const Rewriter *rewriter, WordRange phrase, Origin origin,
                          Wording *wording)
{
    for (gsize at = phrase.first; at < phrase.first + phrase.count; at++) {
        WordId word = rewriter->words.words.items[at];
        Origin own = origin;
        own.flags |= rewriter->words.origins.items[at].flags;
        if (word_is_bracket(word)) {
            own = (Origin){.offset = origin.offset, .written = word};
            wording->has_brackets = TRUE;
        }
        wording_push(wording, word, own);
    }
}

void rewriter_append(Rewriter *rewriter, const Wording *from, Wording *wording)
{
    gsize copied = 0;
    for (gsize at = 0, end; at < from->words.count; at = end) {
        end = wording_form_end(from, at);
        const Rewrite *rewrite = find_rewrite(rewriter, from, at, &end);
        if (!rewrite ||
            (rewrite->to.count == end - at && phrase_at(rewriter, rewrite->to, from, at)))
            continue;
        wording_copy(wording, from, copied, at);
        append_phrase(rewriter, rewrite->to, joint_origin(rewriter, from, at, end), wording);
        copied = end;
    }
    wording_copy(wording, from, copied, from->words.count);
}
