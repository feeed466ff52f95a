/* Finds the stretches of a window's two sides that are two spellings of the same speech. */
#pragma once

#include "align/bridges.h"
#include "score/respelling/respeller_window.h"
#include "text/speller.h"

/* Bridges, and in step with them the Rule that each stands for. */
typedef struct {
    ARRAY_OF(Bridge) bridges;
    ARRAY_OF(guint8) rules;
} Offers;

static inline void offers_add(Offers *offers, Bridge bridge, Rule rule)
{
    array_push(&offers->bridges, bridge);
    array_push(&offers->rules, rule);
}

typedef struct SpellingFinder SpellingFinder;

/* `speller` must outlive it. */
SpellingFinder *spelling_finder_new(Speller *speller);
void spelling_finder_free(SpellingFinder *finder);

/* Adds a bridge for each shortest run of whole written forms that both sides can read alike. */
void spelling_finder_offer(SpellingFinder *finder, const Window *window, Offers *offers);
