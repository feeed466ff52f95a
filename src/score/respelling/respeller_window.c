#include "score/respelling/respeller_window.h"

/* The first alignment may have paired a word of an equal spelling with its like a little way off;
 * the context takes such pairs in. A long window ends at the first chance. */
enum { CONTEXT_PAIRS = 2, LONG_WINDOW_PAIRS = MAX_WINDOW_PAIRS / 2 };

static gsize find_start(const Window *window, const Pair *pairs, gsize error)
{
    gsize first = error;
    while (first > window->end && pairs[first - 1].rule == RULE_NONE &&
           error - first < LONG_WINDOW_PAIRS &&
           (error - first < CONTEXT_PAIRS || !starts_form(window->ref.wording, pairs[first].ref) ||
            !starts_form(window->hyp.wording, pairs[first].hyp)))
        first--;
    return first;
}

static gsize find_end(const Window *window, const Pairs *pairs, gsize error)
{
    gsize limit = MIN(pairs->count, window->first + MAX_WINDOW_PAIRS);
    gsize end = error + 1;
    for (gsize correct = 0; end < limit && pairs->items[end].rule == RULE_NONE; end++) {
        const Pair *last = &pairs->items[end - 1];
        gboolean is_long = end - window->first >= LONG_WINDOW_PAIRS;
        gboolean enough = is_long ? correct > 0 : correct >= CONTEXT_PAIRS;
        if (enough && pairs->items[end].op == 'C' && ends_form(window->ref.wording, last->ref) &&
            ends_form(window->hyp.wording, last->hyp))
            break;
        correct = pairs->items[end].op == 'C' ? correct + 1 : 0;
    }
    return end;
}

static void add_word(WindowSide *side, guint32 place, gboolean agreed)
{
    if (place == NO_PLACE)
        return;
    side->words[side->count] = side->wording->words.items[place];
    side->places[side->count] = place;
    side->agreed[side->count++] = agreed;
}

gboolean window_advance(Window *window, const Pairs *pairs)
{
    gsize error = window->end;
    while (error < pairs->count && pairs->items[error].op == 'C')
        error++;
    if (error == pairs->count)
        return FALSE;
    window->first = find_start(window, pairs->items, error);
    window->end = find_end(window, pairs, error);

    const Origin *ref = window->ref.wording->origins.items;
    const Origin *hyp = window->hyp.wording->origins.items;
    window->ref.count = window->hyp.count = 0;
    for (gsize at = window->first; at < window->end; at++) {
        const Pair *pair = &pairs->items[at];
        gboolean borders_error = (at > window->first && pair[-1].op != 'C') ||
                                 (at + 1 < window->end && pair[1].op != 'C');
        gboolean agreed =
            pair->op == 'C' && (!borders_error || ref[pair->ref].written == hyp[pair->hyp].written);
        add_word(&window->ref, pair->ref, agreed);
        add_word(&window->hyp, pair->hyp, agreed);
    }
    return TRUE;
}
