/* Turns text as written into the words that are scored. */
#pragma once

#include "base/error.h"
#include "text/wording.h"

typedef enum { PROFILE_NONE, PROFILE_CASE, PROFILE_BASIC, PROFILE_STANDARD, PROFILE_HUB5 } Profile;

/* By Profile, ending in NULL. */
extern const char *const profile_names[];

typedef struct {
    Profile profile;
    const char *lang;        /* a language code, with or without a pack; or NULL */
    gboolean by_character;   /* --unit char */
    const char *equivalents; /* the path of a list of equal spellings or a GLM file; or NULL */
} TextOptions;

/* The lists and rules for one set of options. Read-only, so threads share it. */
typedef struct TextRules TextRules;

TextRules *text_rules_load(const TextOptions *options, GError **error);
void text_rules_free(TextRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextRules, text_rules_free)

/* One thread's normaliser. It adds words to `vocabulary`, which, like `rules`, must outlive it. */
typedef struct Normalizer Normalizer;

Normalizer *normalizer_new(const TextRules *rules, Vocabulary *vocabulary);
void normalizer_free(Normalizer *normalizer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Normalizer, normalizer_free)

/* Its speller, for the other readings of its words. */
struct Speller *normalizer_speller(Normalizer *normalizer);

/* Appends the words of `length` bytes of valid UTF-8, reading NIST's markup only if `markup`.
 * Fails on broken markup and on input past a limit; the caller adds the file and line. */
gboolean normalizer_append(Normalizer *normalizer, const char *text, gsize length, gboolean markup,
                           Wording *wording, GError **error);
