/* A word is known by itself and its two neighbours, across line ends. It has moved if each text
 * has it once, and on another line. Only the lines around a break at which both the words before it
 * and those after it differ are looked at, which in most files are few. */
#include "read/guess/drift.h"

#include "read/guess/word_hash.h"

enum { MOST_PLACES = 40000, FARTHEST_LINES = 50, BYTES_PER_WORD = 6 };
/* One word in so many must have moved. Recognisers move a word or two at a few breaks too. */
enum { MOVED_SHARE = 100 };

typedef struct {
    guint64 words;
    guint32 line;
    gboolean ours;
} WordPlace;

typedef ARRAY_OF(WordPlace) WordPlaces;

/* The last two words of one text that were passed. */
typedef struct {
    WordHash before;
    WordHash word;
    guint32 line;
    gboolean ours;
} WordTrail;

static void pass_word(WordPlaces *places, WordTrail *trail, WordHash next, guint32 line)
{
    guint64 words = ((guint64)trail->before << 32 | trail->word) * 0x9E3779B97F4A7C15U + next;
    if (trail->word)
        array_push(places, (WordPlace){words, trail->line, trail->ours});
    *trail = (WordTrail){trail->word, next, line, trail->ours};
}

static void pass_line(WordPlaces *places, WordTrail *trail, Span text, guint32 line, gboolean last)
{
    for (WordHash next; places->count < MOST_PLACES * 2 && (next = take_hash(&text));)
        pass_word(places, trail, next, line);
    if (last)
        pass_word(places, trail, NO_HASH, line);
}

static gboolean break_differs(LinePair before, LinePair after)
{
    return take_hash(&after.ours) != take_hash(&after.theirs) &&
           last_hash(before.ours) != last_hash(before.theirs);
}

static int compare_places(const void *left, const void *right)
{
    const WordPlace *a = left, *b = right;
    return (a->words > b->words) - (a->words < b->words);
}

static gsize count_moved(const WordPlaces *places)
{
    const WordPlace *items = places->items;
    gsize moved = 0;
    if (places->count)
        qsort(places->items, places->count, sizeof *items, compare_places);
    for (gsize first = 0, end = 0; first < places->count; first = end) {
        while (end < places->count && items[end].words == items[first].words)
            end++;
        const WordPlace *a = &items[first], *b = &items[end - 1];
        moved += end == first + 2 && a->ours != b->ours && a->line != b->line &&
                 MAX(a->line, b->line) - MIN(a->line, b->line) <= FARTHEST_LINES;
    }
    return moved;
}

gboolean lines_drift(const LinePair *lines, gsize count)
{
    WordPlaces places = {0};
    WordTrail ours = {.ours = TRUE}, theirs = {0};
    gsize bytes = 0;
    gboolean above = FALSE;
    for (guint32 i = 0; i < count && places.count < MOST_PLACES; i++) {
        gboolean below = i + 1 < count && break_differs(lines[i], lines[i + 1]);
        if (above || below) {
            pass_line(&places, &ours, lines[i].ours, i, !below);
            pass_line(&places, &theirs, lines[i].theirs, i, !below);
        }
        bytes += lines[i].ours.length;
        above = below;
    }
    gsize moved = count_moved(&places);
    array_free(&places);
    return moved && moved * MOVED_SHARE * BYTES_PER_WORD >= bytes;
}
