/* What a sentence does in a conversation: whether it asks, only acknowledges, or could answer. */
#pragma once

#include "lang/cues.h"

/* The punctuation after a word, weakest first. */
typedef enum {
    PUNCTUATION_NONE,
    PUNCTUATION_COMMA,
    PUNCTUATION_STOP,
    PUNCTUATION_QUESTION,
} Punctuation;

/* A bit for each of a sentence's first tokens, from the lowest on. */
typedef guint32 OpeningTokens;
enum { OPENING_LENGTH = 32 };

/* What the transcript shows of a sentence besides its words. A zeroed one shows nothing. */
typedef struct {
    Punctuation end;
    OpeningTokens before_comma;
    gboolean follows_own_talk; /* its speaker also said the words just before it */
    gboolean may_be_answered;  /* else nobody needs to know whether it asks */
    gboolean is_whole_turn;    /* nothing divides it, so it may well be several sentences */
} SentenceSetting;

typedef enum {
    SENTENCE_FILLER,   /* it has only hesitations and words such as "so" and "or" */
    SENTENCE_RESPONSE, /* it has only conversational words, such as "oh yeah" */
    SENTENCE_STATEMENT,
    SENTENCE_POSSIBLE_QUESTION, /* only its missing punctuation could tell it from a statement */
    SENTENCE_QUESTION,          /* one that takes yes or no */
} SentenceKind;

typedef struct {
    SentenceKind kind;
    OpeningTokens answer; /* the tokens that are an answer if the sentence follows a question */
    gboolean is_firm; /* the first of them is a word such as "no", which is seldom a continuer */
} SentenceRole;

/* Takes a phrase that has its tags and cues. If it only acknowledges, its acknowledgements become
 * backchannels. `questions` are the rules of the pack's questions.txt. */
SentenceRole responses_classify(TaggerPhrase *phrase, const Cues *questions,
                                SentenceSetting setting);

/* Relabels the tokens of a sentence that turns out to follow a question. */
void responses_mark_answer(Token *tokens, gsize count, SentenceRole role);

/* Turns backchannels into interjections, for text that does not show who is listening. */
void responses_withhold(Token *tokens, gsize count);
