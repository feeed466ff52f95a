/* Decodes text into classified characters, without the marks that stand inside words. */
#pragma once

#include "base/array.h"

typedef enum {
    KIND_BREAK, /* punctuation, white space and silent symbols */
    KIND_LETTER,
    KIND_ACCENT, /* any combining mark */
    KIND_DIGIT,
    KIND_SYLLABLE, /* Han or kana: a word by itself */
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

/* Replaces `letters` with the characters of valid UTF-8. Drops lengthening colons, pitch arrows,
 * overlap brackets and laughter particles, and turns CGN's word*a into word-. */
void letters_read(Letters *letters, const char *text, gsize length);

static inline gboolean letter_is_alphabetic(const Letter *letter)
{
    return letter->kind == KIND_LETTER || letter->kind == KIND_ACCENT;
}

static inline gboolean letter_is_alphanumeric(const Letter *letter)
{
    return letter_is_alphabetic(letter) || letter->kind == KIND_DIGIT;
}
