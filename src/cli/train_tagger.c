/* misheard train tagger */
#include "base/files/overwrite.h"
#include "base/printable.h"
#include "cli/command.h"
#include "lang/train/tagger_trainer.h"

#include <stdio.h>

typedef struct {
    char *lang;
    char *output;
    char *model;
    char *common;
    GStrv extras;
    GStrv evaluate;
} TaggerOptions;

static void options_clear(TaggerOptions *options)
{
    g_free(options->lang);
    g_free(options->output);
    g_free(options->model);
    g_free(options->common);
    g_strfreev(options->extras);
    g_strfreev(options->evaluate);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TaggerOptions, options_clear)

static gboolean parse(TaggerOptions *options, GStrv *arguments, GError **error)
{
    const GOptionEntry entries[] = {
        {"lang", 0, 0, G_OPTION_ARG_STRING, &options->lang, N_("Use the word lists of this pack"),
         "CODE"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, N_("Write the tagger here"),
         "FILE"},
        {"extra", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->extras,
         N_("Also learn from this treebank, but not its own conventions (repeatable)"), "FILE"},
        {"common-words", 0, 0, G_OPTION_ARG_FILENAME, &options->common,
         N_("Write the list by which the language is recognised"), "FILE"},
        {"evaluate", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->evaluate,
         N_("Print the accuracy on this treebank (repeatable)"), "FILE"},
        {"model", 0, 0, G_OPTION_ARG_FILENAME, &options->model,
         N_("Without training, evaluate this tagger instead of the pack's"), "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser = command_parser(
        "[TREEBANK…]", _("Trains a POS tagger on CoNLL-U files, or measures its accuracy."));
    g_option_context_add_main_entries(parser, entries, PACKAGE);
    if (!command_parse(parser, arguments, 0, G_MAXUINT, error))
        return FALSE;

    if (**arguments && !options->output)
        return fail_usage(error, _("name the file for the tagger with -o"));
    if (options->common && g_strcmp0(options->common, options->output) == 0)
        return fail_usage(error, _("-o and --common-words need different files"));
    if (**arguments && options->model)
        return fail_usage(error, _("--model evaluates a tagger; give no treebanks to train on"));
    if (!**arguments &&
        (!options->evaluate || options->output || options->extras || options->common))
        return fail_usage(error, _("name the treebanks to train on"));
    if (!**arguments && !options->lang && !options->model)
        return fail_usage(error, _("name the tagger to evaluate with --lang or --model"));
    return TRUE;
}

static gboolean spares_input(const char *output, const TaggerOptions *options, GStrv treebanks,
                             GError **error)
{
    return !output || (overwrite_check(output, (const char *const *)treebanks, error) &&
                       overwrite_check(output, (const char *const *)options->extras, error) &&
                       overwrite_check(output, (const char *const *)options->evaluate, error));
}

static gboolean evaluate(const TaggerOptions *options, GError **error)
{
    const char *model = options->output ? options->output : options->model;
    g_autoptr(Grammar) grammar =
        model ? grammar_load_with(options->lang, model, error) : grammar_load(options->lang, error);
    if (!grammar)
        return FALSE;
    g_autoptr(GString) table = g_string_new("treebank\twords\tcorrect\taccuracy\n");
    for (char **path = options->evaluate; *path; path++) {
        TaggerScore score;
        if (!tagger_evaluate(grammar, options->lang, *path, &score, error))
            return FALSE;
        g_autofree char *name = g_path_get_basename(*path);
        printable_append(table, name);
        g_string_append_printf(table, "\t%zu\t%zu\t%.6f\n", score.words, score.correct,
                               (double)score.correct / (double)score.words);
    }
    fputs(table->str, stdout);
    return TRUE;
}

gboolean command_train_tagger(GStrv *arguments, GError **error)
{
    g_auto(TaggerOptions) options = {0};
    if (!parse(&options, arguments, error) ||
        !spares_input(options.output, &options, *arguments, error) ||
        !spares_input(options.common, &options, *arguments, error))
        return FALSE;
    TaggerTraining training = {options.lang, (const char *const *)*arguments,
                               (const char *const *)options.extras, options.output, options.common};
    return (!**arguments || tagger_train(&training, error)) &&
           (!options.evaluate || evaluate(&options, error));
}
