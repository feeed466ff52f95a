/* A scored word with its labels. The database stores these numbers, so none may change. */
#pragma once

#include "base/vocabulary.h"

/* Universal POS tags. */
typedef enum {
    POS_NONE,
    POS_ADJ,
    POS_ADP,
    POS_ADV,
    POS_AUX,
    POS_CCONJ,
    POS_DET,
    POS_INTJ,
    POS_NOUN,
    POS_NUM,
    POS_PART,
    POS_PRON,
    POS_PROPN,
    POS_PUNCT,
    POS_SCONJ,
    POS_SYM,
    POS_VERB,
    POS_X,
    POS_COUNT,
} Pos;

typedef enum {
    CATEGORY_NONE,
    CATEGORY_FUNCTION,
    CATEGORY_CONTENT,
    CATEGORY_CONVERSATIONAL,
    CATEGORY_COUNT,
} Category;

typedef enum {
    PHENOMENON_NONE,
    PHENOMENON_HESITATION,
    PHENOMENON_BACKCHANNEL,
    PHENOMENON_DISCOURSE,
    PHENOMENON_INTERJECTION,
    PHENOMENON_FRAGMENT,
    PHENOMENON_REDUCTION,
    PHENOMENON_REPETITION,
    PHENOMENON_COUNT,
} Phenomenon;

/* Untranslated names by number, "" for none, ending in NULL. */
extern const char *const pos_names[];
extern const char *const category_names[];
extern const char *const phenomenon_names[];

/* `traits` holds the category in bits 0-1, the phenomenon in bits 2-4, and these flags. */
enum {
    TOKEN_OVERLAP = 1 << 5,  /* said while another speaker spoke */
    TOKEN_FORGIVEN = 1 << 6, /* a hypothesis word that is correct only through a rule */
    TOKEN_LABEL_BITS = 0x1F,
    SURPRISAL_UNITS_PER_BIT = 512,
};

typedef struct {
    WordId word;
    guint8 pos; /* Pos */
    guint8 traits;
    guint16 surprisal; /* 0 without a language model */
} Token;

static inline Category token_category(Token token)
{
    return token.traits & 3;
}

static inline Phenomenon token_phenomenon(Token token)
{
    return token.traits >> 2 & 7;
}

static inline void token_set_labels(Token *token, Pos pos, Category category, Phenomenon phenomenon)
{
    token->pos = pos;
    token->traits = (token->traits & ~TOKEN_LABEL_BITS) | category | phenomenon << 2;
}

/* -log2 p(word | the words before it in the utterance) */
static inline double token_surprisal(Token token)
{
    return (double)token.surprisal / SURPRISAL_UNITS_PER_BIT;
}

static inline void token_set_surprisal(Token *token, double bits)
{
    token->surprisal = (guint16)CLAMP(bits * SURPRISAL_UNITS_PER_BIT + 0.5, 1, G_MAXUINT16);
}
