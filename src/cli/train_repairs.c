#include "base/files/overwrite.h"
#include "cli/command.h"
#include "repairs/model.h"
#include "repairs/repairs.h"
#include "store/store.h"

enum { LEAST_EXAMPLES = 20, MOST_FOLDS = 10 };

typedef struct {
    GArray *repairs;
    ARRAY_OF(RepairExample) examples;
    Vocabulary *speakers;
    Vocabulary *seen;
} RepairTraining;

static void training_clear(RepairTraining *training)
{
    g_array_unref(training->repairs);
    array_free(&training->examples);
    vocabulary_free(training->speakers);
    vocabulary_free(training->seen);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RepairTraining, training_clear)

/* A pair counts once however many systems mark the same words in it. Without a speaker's name,
 * the recording stands for it. */
static void add_example(RepairTraining *training, const Dataset *dataset, const Corpus *corpus,
                        const Repair *repair)
{
    const Utterance *utterance = &corpus->utterances.items[repair->repetition->utterance];
    g_autoptr(GString) key = g_string_new(NULL);
    guint corrected = 0;
    g_string_printf(key, "%s\n%u %u ", corpus->name, repair->first->utterance,
                    repair->repetition->utterance);
    for (guint i = 0; i < repair->words->len; i++) {
        gboolean marked = g_array_index(repair->words, RepeatedWord, i).corrected;
        corrected += marked;
        g_string_append_c(key, marked ? '1' : '0');
    }
    if (corrected == 0 || corrected == repair->words->len ||
        vocabulary_intern(training->seen, key->str, key->len) < training->examples.count)
        return;
    WordId name = vocabulary_length(dataset->names, utterance->speaker) ? utterance->speaker
                                                                        : utterance->recording;
    guint speaker = vocabulary_intern(training->speakers, (const char *)&name, sizeof name);
    array_push(&training->examples, (RepairExample){repair->words, speaker});
}

static void gather(RepairTraining *training, const Dataset *dataset, const Corpus *corpus,
                   RepairFinder *finder)
{
    guint next = training->repairs->len;
    for (gsize i = 0; i < corpus->systems.count; i++) {
        const System *system = &corpus->systems.items[i];
        for (gsize k = 0; k < system->results.count; k++)
            repair_finder_add(finder, corpus, system, &system->results.items[k], training->repairs);
    }
    for (; next < training->repairs->len; next++)
        add_example(training, dataset, corpus, &g_array_index(training->repairs, Repair, next));
}

static void report(const RepairTraining *training)
{
    gsize count = training->examples.count;
    guint speakers = vocabulary_count(training->speakers);
    guint folds = MIN(speakers, MOST_FOLDS);
    command_tell(_("pairs fitted on: %zu; speakers: %u"), count, speakers);
    if (folds < 2) {
        command_tell(_("with one speaker, the weights cannot be tested on another"));
        return;
    }
    gsize right = repair_model_cross_validate(training->examples.items, count, folds);
    command_tell(_("tested on unseen speakers in %u folds, the corrected word is found in %zu of "
                   "%zu pairs (%.1f%%)"),
                 folds, right, count, 100.0 * (double)right / (double)count);
}

static gboolean train(const char *database, RepairSources sources, const char *output,
                      GError **error)
{
    g_autoptr(Dataset) dataset = store_load(database, REPAIRS_NEED, NULL, error);
    g_autoptr(RepairFinder) finder = dataset ? repair_finder_new(dataset, sources, error) : NULL;
    if (!finder)
        return FALSE;
    g_auto(RepairTraining) training = {repairs_new(), .speakers = vocabulary_new(),
                                       .seen = vocabulary_new()};
    for (gsize i = 0; i < dataset->corpora.count; i++)
        gather(&training, dataset, &dataset->corpora.items[i], finder);
    g_auto(GStrv) notes = repair_finder_notes(finder);
    for (GStrv note = notes; *note; note++)
        command_tell("%s", *note);
    if (training.examples.count < LEAST_EXAMPLES)
        return fail(error,
                    _("fitting needs %d repetitions of a misheard word, and there are %zu; list "
                      "more, with their corrected words, in --pairs"),
                    LEAST_EXAMPLES, training.examples.count);
    RepairModel model = repair_model_fit(training.examples.items, training.examples.count);
    if (!repair_model_save(&model, output, error))
        return FALSE;
    report(&training);
    return TRUE;
}

gboolean command_train_repairs(GStrv *arguments, GError **error)
{
    g_autofree char *output = NULL;
    g_autofree char *pairs = NULL;
    g_autofree char *measures = NULL;
    g_autofree char *audio = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write the weights to this file"),
         "FILE"},
        {"pairs", 0, 0, G_OPTION_ARG_FILENAME, &pairs,
         N_("A table of utterances and their repetitions"), "FILE"},
        {"audio", 0, 0, G_OPTION_ARG_FILENAME, &audio,
         N_("Measure level and pitch in the recordings in this folder"), "DIR"},
        {"word-measures", 0, 0, G_OPTION_ARG_FILENAME, &measures,
         N_("A table of each word's times, level and pitch"), "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser = command_parser(
        _("DB -o WEIGHTS"), _("Fits the weights by which the table “repairs” finds the word that a "
                              "speaker corrected. Use them with --weights WEIGHTS."));
    g_option_context_add_main_entries(parser, entries, PACKAGE);
    if (!command_parse(parser, arguments, 1, 1, error))
        return FALSE;
    if (!output)
        return fail_usage(error, _("give -o to name the model's file"));
    const char *inputs[] = {**arguments, pairs, measures, audio};
    for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++)
        if (!overwrite_check(output, (const char *const[]){inputs[i], NULL}, error))
            return FALSE;
    return train(**arguments, (RepairSources){pairs, measures, audio}, output, error);
}
