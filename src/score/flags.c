#include "score/flags.h"

/* A loop is a phrase that stands several times in a row, mostly where nobody said it. */
enum { LONGEST_PHRASE = 12, FEWEST_REPEATS = 4, FEWEST_WRONG_WORDS = 5 };

static gboolean loops_with_period(const Result *result, guint32 period)
{
    const Alignment *alignment = result->alignment;
    guint32 echoes = 0; /* words in a row that equal the one a period earlier */
    guint32 wrong = 0;

    for (guint32 pair = 0, word = 0; pair < counts_pairs(result->counts); pair++) {
        if (alignment->ops[pair] == 'D')
            continue;
        if (word >= period && alignment->hyp[word].word == alignment->hyp[word - period].word) {
            echoes++;
            wrong += alignment->ops[pair] != 'C';
        } else {
            echoes = wrong = 0;
        }
        if (echoes >= period * (FEWEST_REPEATS - 1) && wrong >= FEWEST_WRONG_WORDS &&
            wrong * 2 > echoes)
            return TRUE;
        word++;
    }
    return FALSE;
}

static gboolean loops(const Result *result)
{
    if (!result->alignment || result->counts.sub + result->counts.ins < FEWEST_WRONG_WORDS)
        return FALSE;
    guint32 longest = MIN(LONGEST_PHRASE, counts_hyp_words(result->counts) / FEWEST_REPEATS);
    for (guint32 period = 1; period <= longest; period++)
        if (loops_with_period(result, period))
            return TRUE;
    return FALSE;
}

guint32 result_find_flags(const Result *result)
{
    gboolean has_ref = counts_ref_words(result->counts) > 0;
    gboolean has_hyp = counts_hyp_words(result->counts) > 0;
    return (has_ref && !has_hyp ? RESULT_LOST : 0) | (has_hyp && !has_ref ? RESULT_INVENTED : 0) |
           (loops(result) ? RESULT_LOOP : 0);
}
