#include "score/respelling/respeller_gaps.h"

#include <string.h>

/* A forgiven word is in no window, so a stretch goes to it last. */
typedef enum { UNPAIRED, FORGIVEN, PAIRED } WordState;

static void count_one(guint8 *count)
{
    *count += *count < G_MAXUINT8;
}

/* `left` and `right` are the paired words around the stretch, or the word count for none. */
static void place_stretch(Gaps *gaps, const Wording *ref, gsize left, gsize right, guint32 offset)
{
    WordGaps *before = &gaps->items[left];
    WordGaps *after = &gaps->items[right];
    gboolean goes_left = before->standing > after->standing;
    if (before->standing == after->standing && left != right) {
        const Origin *origins = ref->origins.items;
        goes_left =
            offset - origins[left].offset - origins[left].length <= origins[right].offset - offset;
    }
    count_one(goes_left ? &before->after : &after->before);
}

void gaps_place(Gaps *gaps, const Wording *ref, const Pairs *pairs)
{
    gsize count = ref->words.count;
    gaps->count = 0;
    if (ref->unintelligible.count == 0)
        return;
    memset(array_extend(gaps, count + 1), 0, (count + 1) * sizeof(WordGaps));
    for (gsize at = 0; at < pairs->count; at++) {
        Pair pair = pairs->items[at];
        if (pair.ref != NO_PLACE)
            gaps->items[pair.ref].standing = pair.rule == RULE_NONE ? PAIRED : FORGIVEN;
    }

    gsize left = count;
    gsize right = 0;
    for (gsize at = 0; at < ref->unintelligible.count; at++) {
        guint32 offset = ref->unintelligible.items[at];
        for (; right < count; right++) {
            if (gaps->items[right].standing == UNPAIRED)
                continue;
            if (ref->origins.items[right].offset > offset)
                break;
            left = right;
        }
        place_stretch(gaps, ref, left, right, offset);
    }
}

static void offer_at(const Window *window, guint place, guint stretches, Offers *offers)
{
    const WindowSide *hyp = &window->hyp;
    for (guint first = 0; stretches > 0 && first < hyp->count; first++) {
        if (!starts_form(hyp->wording, hyp->places[first]))
            continue;
        guint left = stretches * WORDS_FOR_UNINTELLIGIBLE;
        for (guint last = first; left > 0 && last < hyp->count; last++) {
            if (!ends_form(hyp->wording, hyp->places[last]))
                continue;
            offers_add(offers, (Bridge){place, 0, first, last + 1 - first}, RULE_UNINTELLIGIBLE);
            left--;
        }
    }
}

void gaps_offer(const Gaps *gaps, const Window *window, Offers *offers)
{
    if (gaps->count == 0)
        return;
    guint stretches = window->first == 0 ? gaps->items[gaps->count - 1].before : 0;
    for (guint at = 0; at < window->ref.count; at++) {
        const WordGaps *word = &gaps->items[window->ref.places[at]];
        offer_at(window, at, stretches + word->before, offers);
        stretches = word->after;
    }
    offer_at(window, window->ref.count, stretches, offers);
}
