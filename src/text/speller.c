#include "text/speller.h"

#include "text/numbers/numerals.h"
#include "text/splitter.h"
#include "text/variants.h"

#include <string.h>

/* How the Spoken Dutch Corpus and CHAT write unintelligible speech and other sounds. */
#define UNINTELLIGIBLE_WORD "xxx"
#define SOUND_WORD "ggg"

enum { LONGEST_SHORTENED = 4 };

typedef struct {
    guint32 first; /* in `Speller.words` */
    guint8 count;
    guint8 rule;
    guint16 traits : 15;
    guint16 known : 1;
} SpelledForm;

struct Speller {
    const TextRules *rules;
    Vocabulary *vocabulary;
    Splitter *splitter;
    Numerals *numerals;
    Variants *variants;
    ARRAY_OF(SpelledForm) forms; /* by written form */
    ARRAY_OF(WordId) words;
    GString *phrase;
};

Speller *speller_new(const TextRules *rules, Vocabulary *vocabulary)
{
    Speller *speller = g_new(Speller, 1);
    *speller = (Speller){.rules = rules,
                         .vocabulary = vocabulary,
                         .splitter = splitter_new(rules),
                         .numerals = numerals_new(rules),
                         .variants = variants_new(rules),
                         .phrase = g_string_new(NULL)};
    return speller;
}

void speller_free(Speller *speller)
{
    splitter_free(speller->splitter);
    numerals_free(speller->numerals);
    variants_free(speller->variants);
    array_free(&speller->forms);
    array_free(&speller->words);
    g_string_free(speller->phrase, TRUE);
    g_free(speller);
}

const TextRules *speller_rules(const Speller *speller)
{
    return speller->rules;
}

Vocabulary *speller_vocabulary(Speller *speller)
{
    return speller->vocabulary;
}

/* The text with ASCII digits in the place of any script's own. The caller frees it. */
static char *plain_digits(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar code = g_utf8_get_char(text);
        int digit = g_unichar_digit_value(code);
        g_string_append_unichar(plain, digit < 0 ? code : (gunichar)('0' + digit));
    }
    return g_string_free(plain, FALSE);
}

/* RULE_NUMBER for a word with digits or the signs of units and sums, RULE_ABBREVIATION for one like
 * r&d. Adds the traits that go with that. */
static Rule symbol_rule(const char *text, SpelledForm *form)
{
    Rule rule = RULE_NONE;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        if (g_ascii_islower(*at))
            continue;
        if (g_unichar_isdigit(code))
            form->traits |= FORM_NUMBER;
        if (at == text && g_utf8_strchr(SPOKEN_SIGNS, -1, code) && !g_ascii_isdigit(at[1]))
            form->traits |= FORM_SIGN;
        if (g_unichar_type(code) == G_UNICODE_CURRENCY_SYMBOL || (code == '%' && !at[1]) ||
            code == U'°' || code == '/')
            rule = RULE_NUMBER;
        else if (rule == RULE_NONE && g_utf8_strchr("&@.+#♭−", -1, code))
            rule = RULE_ABBREVIATION;
    }
    if (form->traits & FORM_NUMBER)
        form->traits &= ~FORM_SIGN;
    return form->traits & (FORM_NUMBER | FORM_SIGN) ? RULE_NUMBER : rule;
}

/* The traits that a form has by being listed. */
static guint listed_traits(Speller *speller, const char *text)
{
    const TextRules *rules = speller->rules;
    guint traits = 0;
    if (rules_find(rules, LIST_UNITS, text))
        traits |= FORM_FOLLOWER | FORM_LEADER;
    if (rules_find(rules, LIST_FOLLOWERS, text))
        traits |= FORM_FOLLOWER;
    if (rules_find(rules, LIST_NUMBERED, text) || rules_find(rules, LIST_LEADERS, text))
        traits |= FORM_LEADER;
    g_autofree char *dotted =
        strlen(text) <= LONGEST_SHORTENED ? g_strconcat(text, ".", NULL) : NULL;
    if (dotted && rules_find(rules, LIST_READINGS, dotted))
        traits |= FORM_SHORTENED | (text[1] ? 0 : FORM_LEADER);
    return traits;
}

/* What `standard` makes of a written form, or NULL if it stays. The caller frees it. */
static char *standard_words(Speller *speller, const char *text, SpelledForm *form)
{
    Rule rule = symbol_rule(text, form);
    char *words = NULL;
    if (rule == RULE_NONE) {
        words = variants_standardize(speller->variants, text, &rule);
    } else {
        g_autofree char *plain = plain_digits(text);
        g_autoptr(GPtrArray) readings =
            numerals_read(speller->numerals, "form", plain, DEFAULT_READING);
        if (readings->len > 0 || !g_str_equal(plain, text))
            words = g_strdup(readings->len ? readings->pdata[0] : plain);
        form->traits |= FORM_SYMBOLIC | (form->traits & FORM_SIGN ? 0 : FORM_FOLLOWER);
    }
    form->traits |= listed_traits(speller, text);
    form->rule = words ? rule : RULE_NONE;
    return words;
}

/* What `hub5` makes of a word, or NULL if it stays. */
static const char *hub5_words(const TextRules *rules, const char *word, SpelledForm *form)
{
    const char *words = rules_find(rules, LIST_CLASSES, word);
    if (g_str_has_prefix(word, HESITATION_CLASS))
        words = HESITATION_CLASS;
    if (g_str_equal(word, BACKCHANNEL_CLASS))
        words = BACKCHANNEL_CLASS;
    Rule rule = words ? RULE_CLASS : RULE_REDUCTION;
    if (!words)
        words = rules_find(rules, LIST_REDUCTIONS, word);
    if (words)
        form->rule = rule;
    return words;
}

static void add_words(Speller *speller, const char *words, SpelledForm *form)
{
    splitter_start(speller->splitter, words, strlen(words));
    for (WrittenWord word; form->count < G_MAXUINT8 && splitter_next(speller->splitter, &word);) {
        array_push(&speller->words, vocabulary_intern(speller->vocabulary, word.text, word.length));
        form->count++;
    }
}

static SpelledForm make_form(Speller *speller, WordId written)
{
    const TextRules *rules = speller->rules;
    const char *text = vocabulary_text(speller->vocabulary, written);
    SpelledForm form = {.first = speller->words.count, .known = TRUE};
    if (rules->profile >= PROFILE_BASIC) {
        if (g_str_equal(text, UNINTELLIGIBLE_WORD))
            form.traits = FORM_UNINTELLIGIBLE;
        if (form.traits || g_str_equal(text, SOUND_WORD))
            return form;
        form.traits = g_str_has_suffix(text, "-") ? FORM_BROKEN_OFF : 0;
    }
    g_autofree char *standard =
        rules->profile >= PROFILE_STANDARD ? standard_words(speller, text, &form) : NULL;
    const char *words = NULL;
    if (rules->profile == PROFILE_HUB5) {
        words = standard ? hub5_words(rules, standard, &form) : NULL;
        words = words ? words : hub5_words(rules, text, &form);
    }
    if (rules->profile == PROFILE_HUB5 && form.traits & FORM_BROKEN_OFF && !words)
        form.rule = RULE_FRAGMENT;
    if (words || standard)
        add_words(speller, words ? words : standard, &form);
    if (form.count == 0) {
        array_push(&speller->words, written);
        form.count = 1;
    }
    return form;
}

WordId speller_bare_form(Speller *speller, WordId written)
{
    const char *text = vocabulary_text(speller->vocabulary, written);
    gsize last = vocabulary_length(speller->vocabulary, written) - 1;
    gboolean has_sign =
        speller->rules->profile >= PROFILE_STANDARD && last > 0 &&
        (text[last] == '.' || (strchr("'\"", text[last]) && g_ascii_isdigit(text[last - 1])));
    return has_sign ? vocabulary_intern(speller->vocabulary, text, last) : written;
}

static inline SpelledForm form_of(Speller *speller, WordId written)
{
    while (G_UNLIKELY(written >= speller->forms.count))
        array_push(&speller->forms, (SpelledForm){0});
    if (G_UNLIKELY(!speller->forms.items[written].known))
        speller->forms.items[written] = make_form(speller, speller_bare_form(speller, written));
    return speller->forms.items[written];
}

guint speller_append(Speller *speller, Origin origin, Wording *wording)
{
    SpelledForm form = form_of(speller, origin.written);
    origin.rule = form.rule;
    for (guint at = 0; at < form.count; at++)
        wording_push(wording, speller->words.items[form.first + at], origin);
    return form.traits;
}

guint speller_traits(Speller *speller, WordId written)
{
    return word_is_bracket(written) ? 0 : form_of(speller, written).traits;
}

gboolean speller_can_read(Speller *speller, const char *rule, const char *text)
{
    g_autofree char *plain = plain_digits(text);
    g_autoptr(GPtrArray) readings = numerals_read(speller->numerals, rule, plain, DEFAULT_READING);
    return readings->len > 0;
}

WordId speller_join(Speller *speller, WordId first, const char *gap, WordId second)
{
    GString *phrase = g_string_assign(speller->phrase, vocabulary_text(speller->vocabulary, first));
    g_string_append(phrase, gap);
    g_string_append(phrase, vocabulary_text(speller->vocabulary, second));
    return speller_can_read(speller, "phrase", phrase->str)
               ? vocabulary_intern(speller->vocabulary, phrase->str, phrase->len)
               : NO_WORD;
}

/* A class may be written as two words: uh huh. */
static void add_hyphenated_members(const TextRules *rules, const char *class, GPtrArray *readings)
{
    GHashTableIter members;
    g_hash_table_iter_init(&members, rules->lists[LIST_CLASSES]);
    for (void *word, *value; g_hash_table_iter_next(&members, &word, &value);)
        if (strchr(word, '-') && g_str_equal(value, class))
            g_ptr_array_add(readings, g_strdup(word));
}

static void add_readings(Speller *speller, const char *rule, const char *text, GPtrArray *readings)
{
    g_autoptr(GPtrArray) found = numerals_read(speller->numerals, rule, text, ALL_READINGS);
    for (guint at = 0; at < found->len; at++)
        g_ptr_array_add(readings, g_strdup(found->pdata[at]));
}

/* The value of the Roman numeral of I, V and X that `*text` starts with, or 0. Moves past it. */
static guint take_roman_numeral(const char **text)
{
    static const char *const ones[] = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
    guint tens = MIN(strspn(*text, "x"), 3);
    guint one = G_N_ELEMENTS(ones) - 1;
    while (!g_str_has_prefix(*text + tens, ones[one]))
        one--;
    *text += tens + strlen(ones[one]);
    return 10 * tens + one;
}

/* Henry VIII, XIXe. A word of the language is no numeral, nor is a single letter unless phrases.c
 * has found it after a name. */
static void add_roman_readings(Speller *speller, const char *text, GPtrArray *readings)
{
    const char *ending = text;
    guint value = take_roman_numeral(&ending);
    if (value == 0 || !text[1] || strlen(ending) > LONGEST_SHORTENED ||
        (word_classes_find(speller->rules->dictionary, text, strlen(text)) &
         (WORD_CLASS_VERB | WORD_CLASS_FUNCTION)) ||
        (!speller->rules->dictionary && rules_find(speller->rules, LIST_COMMON, text)))
        return;
    g_autofree char *number = g_strdup_printf("%u%s", value, *ending == '.' ? "" : ending);
    add_readings(speller, "roman", number, readings);
}

GPtrArray *speller_readings(Speller *speller, WordId written)
{
    const char *text = vocabulary_text(speller->vocabulary, written);
    SpelledForm form = form_of(speller, written);
    if (form.traits & FORM_SYMBOLIC) {
        g_autofree char *plain = plain_digits(text);
        return numerals_read(speller->numerals, "form", plain, ALL_READINGS);
    }

    const char *listed = rules_find(speller->rules, LIST_READINGS, text);
    GPtrArray *readings = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) choices = g_strsplit(listed ? listed : "", "|", -1);
    for (char **choice = choices; *choice; choice++)
        g_ptr_array_add(readings, g_strdup(*choice));
    if (!listed && rules_find(speller->rules, LIST_UNITS, text) && g_utf8_strlen(text, -1) > 1)
        add_readings(speller, "unit", text, readings);
    add_roman_readings(speller, text, readings);
    if (form.rule != RULE_NONE)
        g_ptr_array_add(readings, g_strdup(text));
    if (form.rule == RULE_CLASS)
        add_hyphenated_members(
            speller->rules, vocabulary_text(speller->vocabulary, speller->words.items[form.first]),
            readings);
    return readings;
}
