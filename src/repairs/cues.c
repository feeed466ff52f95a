#include "repairs/cues.h"

#include "repairs/word_match.h"

#include <math.h>

/* Added to both durations, so that an aligner's error on a short word is not a large ratio. */
#define DURATION_PADDING 0.1
#define SHORTEST_PAUSE 0.05

const char *const cue_names[] = {
    "duration",        "pause_before", "pause_after", "new_pause_before",
    "new_pause_after", "peak_level",   "mean_level",  "peak_pitch",
    "mean_pitch",      "rise_fall",    NULL,
};

/* How far a feature can stray, so that an octave error or a long silence does not decide alone. */
static const double limits[CUE_COUNT] = {1, 0.4, 0.4, 1, 1, 12, 12, 6, 6, 6};

/* The silence before word `index`. There is none at either end of the utterance. */
static double pause_before(Saying saying, guint32 index)
{
    if (index == 0 || index == saying.count)
        return isnan(saying.words[index ? index - 1 : 0].of[PROSODY_START]) ? NAN : 0;
    double gap = saying.words[index].of[PROSODY_START] - saying.words[index - 1].of[PROSODY_END];
    return gap < 0 ? 0 : gap;
}

/* A pause beside a word that only one utterance has is not compared. */
static void compare_pauses(RepeatedWord *word, Saying first, Saying repetition, gboolean after)
{
    guint32 a = word->first_index + after;
    guint32 b = word->index + after;
    gboolean first_ends = a == 0 || a == first.count;
    gboolean repetition_ends = b == 0 || b == repetition.count;
    double old = first_ends == repetition_ends ? pause_before(first, a) : NAN;
    double new = pause_before(repetition, b);
    word->cues[after ? CUE_PAUSE_AFTER : CUE_PAUSE_BEFORE] = new - old;
    word->cues[after ? CUE_NEW_PAUSE_AFTER : CUE_NEW_PAUSE_BEFORE] =
        isnan(new - old) ? NAN : (double)(old < SHORTEST_PAUSE && new >= SHORTEST_PAUSE);
}

/* Gives whether anything about the word itself is known. */
static gboolean compare_word(RepeatedWord *word, Saying first, Saying repetition)
{
    const double *old = first.words[word->first_index].of;
    const double *new = repetition.words[word->index].of;
    word->cues[CUE_DURATION] = log((new[PROSODY_DURATION] + DURATION_PADDING) /
                                   (old[PROSODY_DURATION] + DURATION_PADDING));
    compare_pauses(word, first, repetition, FALSE);
    compare_pauses(word, first, repetition, TRUE);
    gboolean known = !isnan(word->cues[CUE_DURATION]);
    for (int i = 0; CUE_PEAK_LEVEL + i < CUE_COUNT; i++) {
        word->cues[CUE_PEAK_LEVEL + i] = new[PROSODY_PEAK_LEVEL + i] - old[PROSODY_PEAK_LEVEL + i];
        known |= !isnan(word->cues[CUE_PEAK_LEVEL + i]);
    }
    return known;
}

/* Speaking slower, louder or higher throughout stresses no word. */
static void make_features(RepeatedWord *words, guint count, RepairCue cue)
{
    double sum = 0;
    guint known = 0;
    for (guint i = 0; i < count; i++) {
        if (isfinite(words[i].cues[cue])) {
            sum += words[i].cues[cue];
            known++;
        }
    }
    gsize column = (gsize)cue * NEIGHBOURHOOD;
    double total = 0;
    for (guint i = 0; i < count; i++) {
        double change = words[i].cues[cue] - sum / MAX(known, 1);
        total += words[i].features[column + OF_WORD] =
            isfinite(change) ? CLAMP(change, -limits[cue], limits[cue]) : 0;
    }
    double earlier = 0;
    for (guint i = 0; i < count; i++) {
        double *features = &words[i].features[column];
        if (i > 0) {
            features[OF_PREVIOUS] = words[i - 1].features[column + OF_WORD];
            features[OF_EARLIER] = earlier / i;
        }
        earlier += features[OF_WORD];
        if (i + 1 < count) {
            features[OF_NEXT] = words[i + 1].features[column + OF_WORD];
            features[OF_LATER] = (total - earlier) / (count - i - 1);
        }
    }
}

GArray *compare_sayings(Saying first, Saying repetition)
{
    g_autoptr(GArray) matches =
        match_words(first.tokens, first.count, repetition.tokens, repetition.count);
    GArray *words = g_array_sized_new(FALSE, FALSE, sizeof(RepeatedWord), matches->len);
    for (guint i = 0; i < matches->len; i++) {
        WordMatch match = g_array_index(matches, WordMatch, i);
        RepeatedWord word = {.first_index = match.first, .index = match.second};
        if (match.same && compare_word(&word, first, repetition))
            g_array_append_val(words, word);
    }
    for (RepairCue cue = 0; cue < CUE_COUNT; cue++)
        make_features((RepeatedWord *)words->data, words->len, cue);
    return words;
}
