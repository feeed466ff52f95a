#include "text/wording.h"

#include <glib/gi18n.h>
#include <string.h>

const char *rule_name(Rule rule)
{
    static const char *const names[RULE_COUNT] = {
        [RULE_NONE] = "",
        [RULE_NUMBER] = N_("number"),
        [RULE_COMPOUND] = N_("compound"),
        [RULE_ABBREVIATION] = N_("abbreviation"),
        [RULE_SPELLING] = N_("spelling"),
        [RULE_SCRIPT] = N_("script"),
        [RULE_EQUIVALENT] = N_("equivalent"),
        [RULE_CLASS] = N_("class"),
        [RULE_REDUCTION] = N_("reduction"),
        [RULE_FRAGMENT] = N_("fragment"),
        [RULE_OPTIONAL] = N_("optional"),
        [RULE_FILLER] = N_("filler"),
        [RULE_UNINTELLIGIBLE] = N_("unintelligible"),
    };
    return rule < RULE_COUNT ? names[rule] : "";
}

void wording_first_alternatives(const Wording *wording, Places *places)
{
    guint passing = 0; /* open brackets, from the one whose later alternatives are being passed */
    places->count = 0;
    for (guint32 place = 0; place < wording->words.count; place++) {
        WordId word = wording->words.items[place];
        if (passing > 0)
            passing += (word == WORD_OPEN) - (word == WORD_CLOSE);
        else if (word == WORD_NEXT)
            passing = 1;
        else if (!word_is_bracket(word))
            array_push(places, place);
    }
}

void wording_copy(Wording *wording, const Wording *from, gsize first, gsize end)
{
    gsize count = end - first;
    if (count == 0)
        return;
    memcpy(array_extend(&wording->words, count), from->words.items + first, count * sizeof(WordId));
    memcpy(array_extend(&wording->origins, count), from->origins.items + first,
           count * sizeof(Origin));
}

void wording_cut(Wording *wording, gsize first, Wording *tail)
{
    wording_reset(tail);
    wording_copy(tail, wording, first, wording->words.count);
    wording->words.count = wording->origins.count = first;
}

void wording_reset(Wording *wording)
{
    wording->words.count = wording->origins.count = wording->unintelligible.count = 0;
    wording->text_length = 0;
    wording->has_brackets = FALSE;
}

void wording_append(Wording *wording, const Wording *more)
{
    gsize first = wording->words.count;
    wording_copy(wording, more, 0, more->words.count);
    for (gsize at = first; at < wording->origins.count; at++)
        wording->origins.items[at].offset += wording->text_length;
    for (gsize at = 0; at < more->unintelligible.count; at++)
        array_push(&wording->unintelligible, more->unintelligible.items[at] + wording->text_length);
    wording->text_length += more->text_length;
    wording->has_brackets |= more->has_brackets;
}

void wording_clear(Wording *wording)
{
    array_free(&wording->words);
    array_free(&wording->origins);
    array_free(&wording->unintelligible);
    wording_reset(wording);
}
