#include "text/speller.h"

struct Speller {
    const TextRules *rules;
    Vocabulary *vocabulary;
};

Speller *speller_new(const TextRules *rules, Vocabulary *vocabulary)
{
    Speller *speller = g_new(Speller, 1);
    *speller = (Speller){rules, vocabulary};
    return speller;
}

void speller_free(Speller *speller)
{
    g_free(speller);
}

guint speller_append(Speller *speller, Origin origin, Wording *wording)
{
    const char *text = vocabulary_text(speller->vocabulary, origin.written);
    if (speller->rules->profile >= PROFILE_BASIC && g_str_equal(text, "xxx"))
        return FORM_UNINTELLIGIBLE;
    wording_push(wording, origin.written, origin);
    return 0;
}
