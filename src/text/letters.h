/* Decodes text into classified characters, without the marks that stand inside words. */
#pragma once

#include "base/array.h"

typedef enum {
    KIND_BREAK, /* punctuation, white space and silent symbols */
    KIND_LETTER,
    KIND_ACCENT, /* any combining mark */
    KIND_DIGIT,
    KIND_SYLLABLE, /* starts a word that only accents continue, as Han and kana do */
    KIND_CURRENCY,
} LetterKind;

typedef struct {
    gunichar code; /* decomposed as in NFKD, with plain apostrophes and hyphens */
    guint32 start; /* the bytes that it came from */
    guint32 end;
    LetterKind kind;
} Letter;

typedef ARRAY_OF(Letter) Letters;

/* letters_read() puts this many breaks with code 0 before and after the text. */
enum { LETTER_PADDING = 4 };

/* Replaces `letters` with the characters of valid UTF-8. Decodes HTML's entities, writes 10³ as
 * 10^3, drops lengthening colons, pitch arrows, overlap brackets and laughter particles, and turns
 * CGN's word*a into word-. */
void letters_read(Letters *letters, const char *text, gsize length);

/* Whether it is a letter or a mark of Thai, Lao, Burmese or Khmer. */
static inline gboolean letter_is_unspaced(gunichar code)
{
    return ((code >= 0x0E00 && code <= 0x0EFF) || (code >= 0x1000 && code <= 0x109F) ||
            (code >= 0x1780 && code <= 0x17FF)) &&
           (g_unichar_isalpha(code) || g_unichar_ismark(code));
}

static inline gboolean letter_is_alphabetic(const Letter *letter)
{
    return letter->kind == KIND_LETTER || letter->kind == KIND_ACCENT;
}

static inline gboolean letter_is_alphanumeric(const Letter *letter)
{
    return letter_is_alphabetic(letter) || letter->kind == KIND_DIGIT;
}
