/* Each written form has one or more readings, as keys. From every pair of forms that may begin
 * alike, a search walks both sides letter by letter, choosing a reading wherever a side has used
 * up its last, until both end together. */
#include "score/respeller_spellings.h"

#include "text/keys.h"

#include <string.h>

enum { MOST_FORMS_IN_BRIDGE = 24, MOST_STEPS = 20000 };

/* A written form in the window. */
typedef struct {
    WordId written;
    guint8 first; /* its words in the window */
    guint8 count;
    guint8 rule;
    guint8 has_readings;
    guint64 initials; /* of all its keys, as WordKeys has them */
} WrittenForm;

typedef struct {
    const WindowSide *window;
    WrittenForm units[MAX_WINDOW_PAIRS];
    guint count;
} UnitList;

/* How far one side of a search has come. */
typedef struct {
    const UnitList *side;
    const char *rest; /* of the current key */
    guint first_unit;
    guint next_unit;
    guint next_word; /* short of the next unit's first while a unit is read word by word */
    gboolean reread; /* some unit took a reading other than its words */
} SpellingCursor;

struct SpellingFinder {
    const TextRules *rules;
    const Vocabulary *vocabulary;
    KeyTable *keys;
    UnitList ref;
    UnitList hyp;
    Offers *offers;
    gsize first_offer; /* of the current search */
    guint steps;
};

SpellingFinder *spelling_finder_new(Speller *speller)
{
    SpellingFinder *finder = g_new0(SpellingFinder, 1);
    finder->rules = speller_rules(speller);
    finder->vocabulary = speller_vocabulary(speller);
    finder->keys = key_table_new(speller);
    return finder;
}

void spelling_finder_free(SpellingFinder *finder)
{
    key_table_free(finder->keys);
    g_free(finder);
}

static void list_units(SpellingFinder *finder, const WindowSide *window, UnitList *side)
{
    const Wording *wording = window->wording;
    side->window = window;
    side->count = 0;
    for (guint at = 0, end; at < window->count; at = end) {
        const Origin *origin = &wording->origins.items[window->places[at]];
        gboolean agreed = window->agreed[at];
        for (end = at + 1; end < window->count &&
                           origins_shared(origin, &wording->origins.items[window->places[end]]);
             end++)
            agreed &= window->agreed[end];
        WrittenForm *unit = &side->units[side->count++];
        *unit = (WrittenForm){origin->written, at,
                              end - at,        origin->rule,
                              FALSE,           keys_find(finder->keys, window->words[at])->initial};
        if (!agreed && starts_form(wording, window->places[at]) &&
            ends_form(wording, window->places[end - 1])) {
            guint64 initials = keys_find_readings(finder->keys, origin->written)->reading_initials;
            unit->has_readings = initials != 0;
            unit->initials |= initials;
        }
    }
}

static guint unit_count(const SpellingCursor *cursor)
{
    return cursor->next_unit - cursor->first_unit;
}

static const WrittenForm *first_unit(const SpellingCursor *cursor)
{
    return &cursor->side->units[cursor->first_unit];
}

static const char *written_text(const SpellingFinder *finder, const WrittenForm *unit)
{
    return vocabulary_text(finder->vocabulary, unit->written);
}

/* The Rule behind the forms that a side has read, a number's before any other. */
static Rule rule_behind(const SpellingCursor *cursor)
{
    Rule rule = RULE_NONE;
    for (guint at = 0; at < unit_count(cursor) && rule != RULE_NUMBER; at++)
        if (first_unit(cursor)[at].rule != RULE_NONE)
            rule = first_unit(cursor)[at].rule;
    return rule;
}

/* Why one word equals another whose key is the same, or RULE_NONE if they sound different. */
static Rule judge_pair(const SpellingFinder *finder, const char *one, const char *other)
{
    if (rules_find(finder->rules, LIST_APART, one) && rules_find(finder->rules, LIST_APART, other))
        return RULE_NONE;
    if (*one == '-' || *other == '-' || g_str_has_suffix(one, "-") || g_str_has_suffix(other, "-"))
        return RULE_FRAGMENT;
    return strchr(one, '-') || strchr(other, '-') ? RULE_COMPOUND : RULE_SPELLING;
}

static gboolean is_hesitation(const SpellingFinder *finder, const char *word)
{
    return g_strcmp0(rules_find(finder->rules, LIST_CLASSES, word), HESITATION_CLASS) == 0;
}

/* Why a word equals one of its listed readings. */
static Rule reading_rule(const SpellingFinder *finder, const char *word)
{
    if (g_unichar_iswide(g_utf8_get_char(word)))
        return RULE_SCRIPT;
    return is_hesitation(finder, word) ? RULE_SPELLING : RULE_ABBREVIATION;
}

/* Why one word equals several, or RULE_NONE if they would not sound like it. */
static Rule judge_join(const SpellingFinder *finder, const char *joined,
                       const SpellingCursor *parts)
{
    gboolean letters = TRUE;
    gboolean hesitates = FALSE;
    gboolean after_digit = FALSE;
    for (guint at = 0; at < unit_count(parts); at++) {
        const char *part = written_text(finder, &first_unit(parts)[at]);
        if (after_digit && g_ascii_isdigit(*part))
            return RULE_NONE;
        after_digit = g_ascii_isdigit(part[strlen(part) - 1]);
        letters &= *g_utf8_next_char(part) == '\0';
        hesitates |= is_hesitation(finder, part);
    }
    if (rules_find(finder->rules, LIST_APART, joined) ||
        (hesitates && !rules_find(finder->rules, LIST_SPOKEN, joined)))
        return RULE_NONE;
    return letters ? RULE_ABBREVIATION : RULE_COMPOUND;
}

/* Why two stretches with the same letters are equal, or RULE_NONE if they are not. */
static Rule judge(const SpellingFinder *finder, const SpellingCursor *a, const SpellingCursor *b)
{
    Rule behind_a = rule_behind(a);
    Rule behind_b = rule_behind(b);
    if (behind_a == RULE_NUMBER || behind_b == RULE_NUMBER)
        return RULE_NUMBER;
    if (unit_count(a) > 1 && unit_count(b) > 1)
        return RULE_NONE;
    if ((a->reread && behind_a == RULE_NONE) || (b->reread && behind_b == RULE_NONE))
        return reading_rule(finder, written_text(finder, first_unit(a)));
    if (unit_count(a) > 1)
        return judge_join(finder, written_text(finder, first_unit(b)), a);
    if (unit_count(b) > 1)
        return judge_join(finder, written_text(finder, first_unit(a)), b);
    if (behind_a != RULE_NONE || behind_b != RULE_NONE)
        return MAX(behind_a, behind_b);
    return judge_pair(finder, written_text(finder, first_unit(a)),
                      written_text(finder, first_unit(b)));
}

static void offer(SpellingFinder *finder, const SpellingCursor *ref, const SpellingCursor *hyp)
{
    Bridge bridge = {first_unit(ref)->first, ref->next_word - first_unit(ref)->first,
                     first_unit(hyp)->first, hyp->next_word - first_unit(hyp)->first};
    if (bridge.ref_count == bridge.hyp_count &&
        memcmp(ref->side->window->words + bridge.ref_first,
               hyp->side->window->words + bridge.hyp_first, bridge.ref_count * sizeof(WordId)) == 0)
        return;
    for (gsize at = finder->first_offer; at < finder->offers->bridges.count; at++)
        if (memcmp(&finder->offers->bridges.items[at], &bridge, sizeof bridge) == 0)
            return;
    Rule rule = judge(finder, ref, hyp);
    if (rule != RULE_NONE)
        offers_add(finder->offers, bridge, rule);
}

static gboolean between_units(const SpellingCursor *cursor)
{
    const UnitList *side = cursor->side;
    return cursor->next_word == (cursor->next_unit < side->count
                                     ? side->units[cursor->next_unit].first
                                     : side->window->count);
}

static void search(SpellingFinder *finder, SpellingCursor ref, SpellingCursor hyp);

static void search_from(SpellingFinder *finder, const SpellingCursor *moved,
                        const SpellingCursor *other)
{
    if (moved->side == &finder->ref)
        search(finder, *moved, *other);
    else
        search(finder, *other, *moved);
}

/* Goes on with each key that can come next on the side of `cursor`. */
static void choose_key(SpellingFinder *finder, SpellingCursor cursor, SpellingCursor other)
{
    /* A space may stand for an apostrophe: l eau. */
    other.rest += *other.rest == '\'';
    const WrittenForm *unit = NULL;
    if (between_units(&cursor)) {
        if (cursor.next_unit == cursor.side->count || unit_count(&cursor) == MOST_FORMS_IN_BRIDGE)
            return;
        unit = &cursor.side->units[cursor.next_unit++];
    }
    cursor.rest = keys_find(finder->keys, cursor.side->window->words[cursor.next_word++])->key;
    search_from(finder, &cursor, &other);
    if (!unit || !unit->has_readings)
        return;
    cursor.next_word = unit->first + unit->count;
    cursor.reread = TRUE;
    for (const char *const *key = keys_find_readings(finder->keys, unit->written)->readings; *key;
         key++) {
        cursor.rest = *key;
        if (!*other.rest || *other.rest == **key)
            search_from(finder, &cursor, &other);
    }
}

static void search(SpellingFinder *finder, SpellingCursor ref, SpellingCursor hyp)
{
    if (++finder->steps > MOST_STEPS)
        return;
    for (;; ref.rest++, hyp.rest++) {
        ref.rest += *ref.rest == ' ';
        hyp.rest += *hyp.rest == ' ';
        if (!*ref.rest || !*hyp.rest)
            break;
        if (*ref.rest != *hyp.rest)
            return;
    }
    if (*ref.rest)
        choose_key(finder, hyp, ref);
    else if (!*hyp.rest && unit_count(&hyp) > 0 && between_units(&ref) && between_units(&hyp))
        offer(finder, &ref, &hyp);
    else
        choose_key(finder, ref, hyp);
}

static SpellingCursor cursor_at(const UnitList *side, guint unit)
{
    return (SpellingCursor){side, "", unit, unit, side->units[unit].first, FALSE};
}

void spelling_finder_offer(SpellingFinder *finder, const Window *window, Offers *offers)
{
    list_units(finder, &window->ref, &finder->ref);
    list_units(finder, &window->hyp, &finder->hyp);
    finder->offers = offers;
    for (guint r = 0; r < finder->ref.count; r++) {
        const WrittenForm *ref = &finder->ref.units[r];
        for (guint h = 0; h < finder->hyp.count; h++) {
            const WrittenForm *hyp = &finder->hyp.units[h];
            if (G_LIKELY(!(ref->initials & hyp->initials)) ||
                (ref->written == hyp->written && !ref->has_readings))
                continue;
            finder->first_offer = offers->bridges.count;
            finder->steps = 0;
            search(finder, cursor_at(&finder->ref, r), cursor_at(&finder->hyp, h));
        }
    }
}
