#include "repairs/repairs.h"

#include "audio/audio.h"
#include "repairs/sequences.h"
#include "repairs/word_measures.h"

#include <math.h>

enum { MOST_PROBLEMS_SHOWN = 5 };

struct RepairFinder {
    const Dataset *dataset;
    RepairList *list;
    gboolean is_listed; /* by the user */
    WordMeasures *measures;
    AudioFolder *audio;
    /* Arrays of Prosody: by utterance where all systems share them, else by result. */
    GHashTable *measured;
    GPtrArray *notes;
    Vocabulary *problems; /* each once, in order */
};

RepairFinder *repair_finder_new(const Dataset *dataset, RepairSources sources, GError **error)
{
    g_autoptr(RepairFinder) finder = g_new(RepairFinder, 1);
    *finder = (RepairFinder){.dataset = dataset,
                             .is_listed = sources.pairs != NULL,
                             .measured = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                             .notes = g_ptr_array_new_with_free_func(g_free),
                             .problems = vocabulary_new()};
    finder->list = sources.pairs ? repair_list_read(sources.pairs, dataset, finder->notes, error)
                                 : repair_list_search(dataset, finder->notes, error);
    if (!finder->list)
        return NULL;
    if (sources.word_measures &&
        !(finder->measures = word_measures_read(sources.word_measures, dataset, error)))
        return NULL;
    if (sources.audio && !(finder->audio = audio_folder_open(sources.audio, error)))
        return NULL;
    return g_steal_pointer(&finder);
}

void repair_finder_free(RepairFinder *finder)
{
    g_clear_pointer(&finder->list, repair_list_free);
    g_clear_pointer(&finder->measures, word_measures_free);
    g_clear_pointer(&finder->audio, audio_folder_free);
    g_hash_table_unref(finder->measured);
    g_ptr_array_unref(finder->notes);
    vocabulary_free(finder->problems);
    g_free(finder);
}

/* Takes `sentence`. */
static void add_problem(RepairFinder *finder, char *sentence)
{
    vocabulary_intern(finder->problems, sentence, strlen(sentence));
    g_free(sentence);
}

GStrv repair_finder_notes(const RepairFinder *finder)
{
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    guint32 count = vocabulary_count(finder->problems);
    for (guint i = 0; i < finder->notes->len; i++)
        g_strv_builder_add(notes, finder->notes->pdata[i]);
    for (WordId i = 0; i < MIN(count, MOST_PROBLEMS_SHOWN); i++)
        g_strv_builder_add(notes, vocabulary_text(finder->problems, i));
    if (count > MOST_PROBLEMS_SHOWN) {
        g_autofree char *rest = g_strdup_printf(
            _("Further problems of these kinds: %u. Filter by recording to see them."),
            count - MOST_PROBLEMS_SHOWN);
        g_strv_builder_add(notes, rest);
    }
    return g_strv_builder_end(notes);
}

/* A speaker's own track, else the recording, else a clip that begins at `*offset`. */
static const char *find_audio(const RepairFinder *finder, const Utterance *utterance,
                              double *offset)
{
    const char *recording = vocabulary_text(finder->dataset->names, utterance->recording);
    const char *speaker = vocabulary_text(finder->dataset->names, utterance->speaker);
    const char *path = NULL;
    for (const char *separator = "_-"; !path && *separator; separator++) {
        g_autofree char *track = g_strdup_printf("%s%c%s", recording, *separator, speaker);
        path = audio_folder_find(finder->audio, track);
    }
    path = path ? path : audio_folder_find(finder->audio, recording);
    *offset = path || isnan(utterance->start) ? 0 : utterance->start;
    return path ? path : audio_folder_find(finder->audio, utterance->id);
}

static void listen(RepairFinder *finder, const Utterance *utterance, Prosody *words, guint32 count)
{
    double start = NAN;
    double end = NAN;
    double offset;
    for (guint32 i = 0; i < count; i++) {
        start = fmin(start, words[i].of[PROSODY_START]);
        end = fmax(end, words[i].of[PROSODY_END]);
    }
    if (!(end > start))
        return;
    const char *path = find_audio(finder, utterance, &offset);
    g_autoptr(GError) error = NULL;
    Sound sound;
    if (!path) {
        fail(&error, _("the folder of --audio has no file named after the recording “%s”"),
             vocabulary_text(finder->dataset->names, utterance->recording));
    } else if (audio_read(finder->audio, path, start - offset, end - offset, &sound, &error)) {
        prosody_measure(words, count, sound, start);
        g_free(sound.samples);
        return;
    }
    add_problem(finder, g_strdup_printf(_("Level and pitch are left out: %s."), error->message));
}

/* Without times in the reference, a word has those of what the system heard in its place. */
static Prosody *take_times(const Utterance *utterance, const Result *result, gboolean from_system)
{
    const Alignment *alignment = result->alignment;
    Prosody *words = g_new(Prosody, counts_ref_words(result->counts) + 1);
    for (guint32 pair = 0, ref = 0, hyp = 0; pair < counts_pairs(result->counts); pair++) {
        char op = alignment->ops[pair];
        WordTime time = {NAN, NAN, NAN};
        if (op != 'I' && !from_system && utterance->times)
            time = utterance->times[ref];
        else if (op != 'D' && from_system && alignment->times)
            time = alignment->times[hyp];
        if (op != 'I')
            words[ref++] = prosody_of_times(time.start, time.end);
        hyp += op != 'D';
    }
    return words;
}

static Saying measure(RepairFinder *finder, const Corpus *corpus, const Result *result)
{
    const Utterance *utterance = &corpus->utterances.items[result->utterance];
    const Alignment *alignment = result->alignment;
    gboolean from_system =
        alignment->ref != utterance->tokens || (!utterance->times && alignment->times);
    gpointer key = from_system ? (gpointer)result : (gpointer)utterance;
    Saying saying = {alignment->ref, g_hash_table_lookup(finder->measured, key),
                     counts_ref_words(result->counts)};
    if (saying.words)
        return saying;
    Prosody *words = take_times(utterance, result, from_system);
    g_hash_table_insert(finder->measured, key, words);
    if (finder->measures &&
        !word_measures_apply(finder->measures, utterance, saying.tokens, saying.count, words))
        add_problem(finder, g_strdup_printf(_("The table of --word-measures has no row for “%s”."),
                                            utterance->id));
    if (finder->audio)
        listen(finder, utterance, words, saying.count);
    saying.words = words;
    return saying;
}

char reference_word_fate(const Result *result, guint32 index)
{
    const char *ops = result->alignment->ops;
    guint32 pair = 0;
    for (guint32 seen = 0; seen < index || ops[pair] == 'I'; pair++)
        seen += ops[pair] != 'I';
    gboolean beside = (pair > 0 && ops[pair - 1] == 'I') ||
                      (pair + 1 < counts_pairs(result->counts) && ops[pair + 1] == 'I');
    if (ops[pair] == 'C' && beside)
        return 'I';
    return ops[pair];
}

static void add_repair(RepairFinder *finder, const Corpus *corpus, Repair repair, GArray *repairs)
{
    if (!repair.first)
        return;
    repair.words = compare_sayings(measure(finder, corpus, repair.first),
                                   measure(finder, corpus, repair.repetition));
    gboolean is_measured = repair.words->len >= 2;
    if (!is_measured && finder->is_listed)
        add_problem(finder,
                    g_strdup_printf(_("“%s” and “%s” are left out, as they share fewer than "
                                      "two words with times or measures."),
                                    corpus->utterances.items[repair.first->utterance].id,
                                    corpus->utterances.items[repair.repetition->utterance].id));
    else if (!is_measured && !repair.pair.trouble.same)
        add_problem(finder, g_strdup(_("In repetitions without word times no stress is measured, "
                                       "and those that nobody prompted are left out; index a "
                                       "transcript that has times, or give --word-measures.")));
    if (!is_measured && !repair.pair.prompt) {
        g_array_unref(repair.words);
        return;
    }
    gboolean heard = !(repair.first->flags & RESULT_MISSING);
    for (guint i = 0; i < repair.words->len; i++) {
        RepeatedWord *word = &g_array_index(repair.words, RepeatedWord, i);
        word->corrected =
            repair.pair.corrected != NO_INDEX
                ? word->index == repair.pair.corrected
                : heard && reference_word_fate(repair.first, word->first_index) != 'C';
    }
    g_array_append_val(repairs, repair);
}

void repair_finder_add(RepairFinder *finder, const Corpus *corpus, const System *system,
                       const Result *result, GArray *repairs)
{
    const GArray *pairs =
        repair_list_find(finder->list, &corpus->utterances.items[result->utterance]);
    for (guint i = 0; pairs && i < pairs->len; i++) {
        RepairPair pair = g_array_index(pairs, RepairPair, i);
        add_repair(finder, corpus,
                   (Repair){system_find_result(system, pair.first), result, pair, NULL}, repairs);
    }
}

static void repair_clear(gpointer repair)
{
    g_array_unref(((Repair *)repair)->words);
}

GArray *repairs_new(void)
{
    GArray *repairs = g_array_new(FALSE, FALSE, sizeof(Repair));
    g_array_set_clear_func(repairs, repair_clear);
    return repairs;
}
