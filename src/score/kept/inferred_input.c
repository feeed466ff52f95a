#include "score/kept/inferred_input.h"

#include "read/pieces.h"

#include <math.h>

/* So many written words in a row may have given no token, as tags and punctuation do. */
enum { MOST_SILENT_WORDS = 4 };

/* Scored words with their times. */
typedef struct {
    const Vocabulary *words;
    const Token *tokens;
    const WordTime *times;
    gsize count;
} TimedTokens;

static gboolean is_spelled_in(const char *word, Span written)
{
    g_autofree char *lower = g_utf8_strdown(written.text, (gssize)written.length);
    return strstr(lower, word) != NULL;
}

/* The tokens of one written word have the same time. Gives the first of the next word. */
static gsize skip_word(const TimedTokens *scored, gsize token)
{
    WordTime time = scored->times[token];
    do
        token++;
    while (token < scored->count &&
           memcmp(&scored->times[token], &time, offsetof(WordTime, confidence)) == 0 &&
           !isnan(time.start));
    return token;
}

/* Hands the times to the written words in turn. Where there are more words than times, a time goes
 * to the nearest word that holds its token. */
static void infer_word_times(Segment *segment, const TimedTokens *scored, Arena *memory)
{
    ARRAY_OF(Span) written = {0};
    gsize left = 0, count = 0;

    for (SegmentPart piece = {0}; piece_next(segment, &piece);)
        array_push(&written, piece.text);
    for (gsize token = 0; token < scored->count; token = skip_word(scored, token))
        left++;
    TimedWord *words = arena_alloc(memory, left * sizeof *words);
    for (gsize token = 0, at = 0; left > 0 && at < written.count; left--, at++) {
        const char *word = vocabulary_text(scored->words, scored->tokens[token].word);
        WordTime time = scored->times[token];
        gsize spare =
            written.count - at > left ? MIN(written.count - at - left, MOST_SILENT_WORDS) : 0;
        for (gsize ahead = 0; spare && ahead <= spare; ahead++) {
            if (is_spelled_in(word, written.items[at + ahead])) {
                at += ahead;
                break;
            }
        }
        words[count++] = (TimedWord){(guint32)(written.items[at].text - segment->text), time,
                                     (time.start + time.end) / 2};
        token = skip_word(scored, token);
    }
    array_free(&written);
    SegmentDetail *detail = segment_edit_detail(segment, memory);
    detail->words = words;
    detail->word_count = count;
}

/* Only NIST's markup gives a result reference tokens of its own, or makes a word optional. */
static gboolean shows_markup(const Dataset *dataset, const Corpus *corpus)
{
    WordId optional = vocabulary_find(dataset->words, "optional", strlen("optional"));
    for (gsize i = 0; i < corpus->systems.count; i++) {
        const System *system = &corpus->systems.items[i];
        for (gsize j = 0; j < system->results.count; j++) {
            const Result *result = &system->results.items[j];
            if (result->alignment->ref != corpus->utterances.items[result->utterance].tokens)
                return TRUE;
            for (guint32 k = 0; k < result->alignment->forgiven_count; k++)
                if (result->alignment->forgiven[k].rule == optional)
                    return TRUE;
        }
    }
    return FALSE;
}

/* A blank line is an utterance only for the systems that put words there. */
static gboolean is_spacer(const Corpus *corpus, guint32 utterance)
{
    gboolean is_blank = !*corpus->utterances.items[utterance].text;
    for (gsize i = 0; is_blank && i < corpus->systems.count; i++) {
        const Result *result = system_find_result(&corpus->systems.items[i], utterance);
        is_blank = !result || result->counts.ins;
    }
    return is_blank;
}

/* The passages are one for each result, and their segments stand in the same order. */
static void join_recordings(const Transcript *reference, Hypothesis *hypothesis)
{
    const Segment *said = reference->segments.items;
    Passage *passages = hypothesis->passages.items;
    guint32 *utterances = arena_alloc(&hypothesis->transcript->memory,
                                      hypothesis->passages.count * sizeof *utterances);
    gsize kept = 0;

    for (gsize i = 0; i < hypothesis->passages.count; i++) {
        Passage *last = kept ? &passages[kept - 1] : NULL;
        utterances[i] = passages[i].utterances[0];
        if (last && !last->missing && !passages[i].missing &&
            said[last->utterances[0]].recording == said[utterances[i]].recording) {
            last->utterance_count++;
            last->hyp_count++;
        } else {
            passages[kept] = passages[i];
            passages[kept++].utterances = &utterances[i];
        }
    }
    hypothesis->passages.count = kept;
}

void input_infer(Comparison *comparison, const Dataset *dataset, const Corpus *corpus)
{
    SegmentFlags markup = shows_markup(dataset, corpus) ? SEGMENT_MARKUP : 0;

    for (guint32 i = 0; i < corpus->utterances.count; i++) {
        const Utterance *utterance = &corpus->utterances.items[i];
        Segment *segment = &comparison->reference->segments.items[i];
        TimedTokens scored = {dataset->words, utterance->tokens, utterance->times,
                              utterance->token_count};
        segment->flags = markup | (is_spacer(corpus, i) ? SEGMENT_SPACER : 0);
        if (scored.times)
            infer_word_times(segment, &scored, &comparison->memory);
    }
    for (gsize i = 0; i < corpus->systems.count; i++) {
        Hypothesis *hypothesis = &comparison->hypotheses.items[i];
        for (gsize j = 0; j < hypothesis->passages.count; j++) {
            const Result *result = &corpus->systems.items[i].results.items[j];
            Segment *segment = (Segment *)hypothesis->passages.items[j].hyp;
            TimedTokens scored = {dataset->words, result->alignment->hyp, result->alignment->times,
                                  counts_hyp_words(result->counts)};
            if (!segment)
                continue;
            segment->speaker = NULL;
            segment->flags = markup;
            if (scored.times)
                infer_word_times(segment, &scored, &comparison->memory);
        }
        comparison->reference->has_ids |= hypothesis->pairing == PAIR_ID;
        if (hypothesis->pairing == PAIR_WHOLE)
            join_recordings(comparison->reference, hypothesis);
    }
}
