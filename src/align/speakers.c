#include "align/speakers.h"

#include "base/pair_map.h"

#include <string.h>

enum { MOST_LAZY_ROUNDS = 12 };

static void number_speakers(SpeakerTexts *texts, const guint32 *names, guint32 count)
{
    g_auto(PairMap) numbers = {0};
    guint32 *of_word = array_extend(&texts->of_word, count);
    for (guint32 i = 0; i < count; i++) {
        gboolean goes_on = i > 0 && names[i] == names[i - 1];
        of_word[i] = goes_on ? of_word[i - 1] : pair_map_intern(&numbers, names[i], 0);
        if (of_word[i] == texts->names.count)
            array_push(&texts->names, names[i]);
    }
}

void speaker_texts_set(SpeakerTexts *texts, Sequence text, const guint32 *names)
{
    texts->names.count = texts->starts.count = texts->of_word.count = 0;
    texts->words.count = texts->places.count = 0;
    number_speakers(texts, names, text.count);

    /* A counting sort, in which each speaker's end moves down to become their start. */
    const guint32 *of_word = texts->of_word.items;
    guint32 *starts = array_extend(&texts->starts, texts->names.count + 1);
    memset(starts, 0, texts->starts.count * sizeof *starts);
    for (guint32 i = 0; i < text.count; i++)
        starts[of_word[i]]++;
    for (gsize speaker = 0; speaker < texts->names.count; speaker++)
        starts[speaker + 1] += starts[speaker];
    WordId *words = array_extend(&texts->words, text.count);
    guint32 *places = array_extend(&texts->places, text.count);
    for (guint32 i = text.count; i-- > 0;) {
        guint32 slot = --starts[of_word[i]];
        words[slot] = text.words[i];
        places[slot] = i;
    }
}

void speaker_texts_clear(SpeakerTexts *texts)
{
    array_free(&texts->names);
    array_free(&texts->starts);
    array_free(&texts->words);
    array_free(&texts->places);
    array_free(&texts->of_word);
}

/* What each pair of speakers can save at most: one error for each word of the shorter text, and one
 * more for each word that both have. */
static gint64 *bound_savings(const SpeakerProblem *problem)
{
    gsize columns = problem->hyp->names.count;
    gint64 *bounds = g_new0(gint64, problem->ref->names.count * columns + 1);
    g_autofree gint32 *unpaired = g_new0(gint32, problem->id_count + 1);
    for (guint32 row = 0; row < problem->ref->names.count; row++) {
        Sequence said = speaker_text(problem->ref, row);
        for (guint32 i = 0; i < said.count; i++)
            unpaired[said.words[i]]++;
        for (guint32 column = 0; column < columns; column++) {
            Sequence heard = speaker_text(problem->hyp, column);
            guint32 shared = 0;
            for (guint32 i = 0; i < heard.count; i++)
                shared += unpaired[heard.words[i]]-- > 0;
            for (guint32 i = 0; i < heard.count; i++)
                unpaired[heard.words[i]]++;
            bounds[row * columns + column] = MIN(said.count, heard.count) + shared;
        }
        for (guint32 i = 0; i < said.count; i++)
            unpaired[said.words[i]] = 0;
    }
    return bounds;
}

/* Most pairs of speakers are plainly wrong, and need never be aligned. The best assignment by the
 * bounds is weighed exactly, again and again, until it has no bound left in it: then no other can
 * be better. If that takes many rounds, all pairs are weighed. */
guint32 *speakers_assign_by(const SpeakerProblem *problem, SpeakerScales *weigh, void *context,
                            guint64 *saved)
{
    guint32 rows = problem->ref->names.count;
    guint32 columns = problem->hyp->names.count;
    gsize pairs = (gsize)rows * columns;
    gint64 error = (gint64)problem->hyp->words.count + 1; /* is worth more than all votes */
    g_autofree gint64 *savings = bound_savings(problem);
    g_autofree gint64 *gains = g_new0(gint64, pairs + 1);
    g_autofree guint8 *is_exact = g_new0(guint8, pairs + 1);

    for (guint round = 0;; round++) {
        for (gsize pair = 0; pair < pairs; pair++)
            gains[pair] = savings[pair] * error + (problem->votes ? problem->votes[pair] : 0);
        g_autofree guint32 *assigned = assignment_find(gains, rows, columns);
        gboolean is_settled = TRUE;
        for (gsize pair = 0; pair < pairs && (pairs > 1 || saved); pair++) {
            guint32 row = pair / columns;
            guint32 column = pair % columns;
            if (is_exact[pair] || (assigned[column] != row && round < MOST_LAZY_ROUNDS))
                continue;
            savings[pair] = weigh(context, row, column);
            is_exact[pair] = TRUE;
            is_settled = FALSE;
        }
        if (!is_settled)
            continue;
        for (guint32 column = 0; saved && column < columns; column++)
            if (assigned[column] != UNASSIGNED)
                *saved += savings[(gsize)assigned[column] * columns + column];
        return g_steal_pointer(&assigned);
    }
}

typedef struct {
    const SpeakerProblem *problem;
    CorridorFinder *finder;
} DistanceScales;

static guint32 weigh_by_distance(void *context, guint32 ref_speaker, guint32 hyp_speaker)
{
    const DistanceScales *scales = context;
    Sequence said = speaker_text(scales->problem->ref, ref_speaker);
    Sequence heard = speaker_text(scales->problem->hyp, hyp_speaker);
    return said.count + heard.count -
           edit_distance(scales->finder, said, heard, scales->problem->id_count);
}

guint32 *speakers_assign(const SpeakerProblem *problem, CorridorFinder *finder)
{
    return speakers_assign_by(problem, weigh_by_distance, &(DistanceScales){problem, finder}, NULL);
}
