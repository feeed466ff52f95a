#include "lang/responses.h"

/* A whole turn without punctuation is one sentence to us, and only its end can await an answer. */
enum { LONGEST_UNMARKED_QUESTION = 20 };

static gboolean only_links(const PhraseWord *word)
{
    return word->pos == POS_CCONJ || word->phenomenon == PHENOMENON_DISCOURSE ||
           word->phenomenon == PHENOMENON_HESITATION;
}

static gboolean acknowledges(const TaggerPhrase *phrase, const PhraseWord *word)
{
    return word->phenomenon == PHENOMENON_BACKCHANNEL ||
           phrase_word_is_in(phrase, word, LIST_ACKNOWLEDGEMENT);
}

static OpeningTokens tokens_of(const PhraseWord *word)
{
    return (OpeningTokens)(((G_GUINT64_CONSTANT(1) << word->length) - 1) << word->first);
}

/* A listed word counts if only conversational words come before it, and it is no part of the
 * clause after it, as "no" is in "no other symptoms". */
static void find_answer(const TaggerPhrase *phrase, SentenceSetting setting, SentenceRole *role)
{
    for (const PhraseWord *word = phrase->words;
         word->form != BOUNDARY_FORM && word->first + word->length <= OPENING_LENGTH; word++) {
        gboolean is_apart = word_is_conversational(word);
        if (phrase_word_is_in(phrase, word, LIST_ANSWER) &&
            (is_apart || word[1].form == BOUNDARY_FORM || word[1].form == word->form ||
             setting.before_comma & tokens_of(word))) {
            role->is_firm |= !role->answer && phrase_word_is_in(phrase, word, LIST_FIRM_ANSWER);
            role->answer |= tokens_of(word);
        } else if (!is_apart) {
            break;
        }
    }
}

/* For a sentence of conversational words. With a question mark they are a tag, as in "right?", or
 * ask for a repetition, as in "huh?". */
static SentenceKind settle_response(TaggerPhrase *phrase, const Cues *questions,
                                    SentenceSetting setting)
{
    PhraseWord *end = phrase->words + phrase->count;
    gboolean marked = setting.end == PUNCTUATION_QUESTION;
    gboolean asks = (marked || (!setting.end && setting.follows_own_talk)) &&
                    cues_find_question(questions, phrase, 0) == ASKS_SURELY;
    gboolean only_acknowledges = !marked && !asks;
    gboolean responds = FALSE;

    for (const PhraseWord *word = phrase->words; word < end; word++) {
        only_acknowledges &= acknowledges(phrase, word) || only_links(word);
        responds |= acknowledges(phrase, word) || !only_links(word);
    }
    for (PhraseWord *word = phrase->words; word < end; word++) {
        if (word->given || !acknowledges(phrase, word))
            continue;
        if (only_acknowledges)
            word->phenomenon = PHENOMENON_BACKCHANNEL;
        else if (!word_is_conversational(word))
            word->phenomenon = PHENOMENON_DISCOURSE;
        else if (word->phenomenon == PHENOMENON_BACKCHANNEL && (marked || asks))
            word->phenomenon = PHENOMENON_INTERJECTION;
    }
    return asks ? SENTENCE_QUESTION : responds ? SENTENCE_RESPONSE : SENTENCE_FILLER;
}

/* For a sentence whose first word of substance is `opener`. */
static SentenceKind kind_of_clause(const TaggerPhrase *phrase, const PhraseWord *opener,
                                   const Cues *questions, SentenceSetting setting)
{
    /* A question that opens with "what" or "how" takes no yes or no, unless its end says so. */
    if (setting.end == PUNCTUATION_QUESTION &&
        !phrase_word_is_in(phrase, opener, LIST_QUESTION_WORD))
        return SENTENCE_QUESTION;
    if (!setting.may_be_answered)
        return SENTENCE_STATEMENT;
    gsize first = phrase->count - MIN(phrase->count, LONGEST_UNMARKED_QUESTION);
    Asking asks = cues_find_question(questions, phrase, first);
    if (asks == ASKS_SURELY)
        return SENTENCE_QUESTION;
    return asks && setting.end < PUNCTUATION_STOP ? SENTENCE_POSSIBLE_QUESTION : SENTENCE_STATEMENT;
}

SentenceRole responses_classify(TaggerPhrase *phrase, const Cues *questions,
                                SentenceSetting setting)
{
    const PhraseWord *word = phrase->words;
    while (word->form != BOUNDARY_FORM &&
           (word_is_conversational(word) || only_links(word) || acknowledges(phrase, word)))
        word++;
    gboolean marked = setting.end == PUNCTUATION_QUESTION;
    if (word->form == BOUNDARY_FORM) {
        SentenceRole role = {.kind = settle_response(phrase, questions, setting)};
        if (!marked)
            find_answer(phrase, setting, &role);
        return role;
    }
    /* An "oh" there mostly belongs to the words after it. */
    for (PhraseWord *opener = phrase->words; setting.is_whole_turn && opener < word; opener++)
        if (word_is_conversational(opener) && acknowledges(phrase, opener) &&
            (opener->phenomenon != PHENOMENON_INTERJECTION ||
             phrase_word_is_in(phrase, opener, LIST_ANSWER)))
            opener->phenomenon = PHENOMENON_BACKCHANNEL;

    SentenceRole role = {.kind = kind_of_clause(phrase, word, questions, setting)};
    if (!marked || phrase->count > 1)
        find_answer(phrase, setting, &role);
    return role;
}

void responses_mark_answer(Token *tokens, gsize count, SentenceRole role)
{
    count = MIN(count, OPENING_LENGTH);
    /* The "oh" of "oh yes" is then no listener's either. */
    for (gsize i = 0; i < count && token_category(tokens[i]) == CATEGORY_CONVERSATIONAL; i++)
        responses_withhold(&tokens[i], 1);
    for (gsize i = 0; i < count; i++)
        if (role.answer >> i & 1)
            token_set_labels(&tokens[i], tokens[i].pos == POS_DET ? POS_INTJ : tokens[i].pos,
                             CATEGORY_CONVERSATIONAL, PHENOMENON_ANSWER);
}

void responses_withhold(Token *tokens, gsize count)
{
    for (Token *token = tokens; token < tokens + count; token++)
        if (token_phenomenon(*token) == PHENOMENON_BACKCHANNEL)
            token_set_labels(token, token->pos, CATEGORY_CONVERSATIONAL, PHENOMENON_INTERJECTION);
}
