#include "base/files/overwrite.h"
#include "cli/command.h"
#include "estimate/estimator.h"
#include "store/store.h"

gboolean command_train_estimator(GStrv *arguments, GError **error)
{
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write the model to this file"),
         "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser =
        command_parser(_("DB… -o MODEL"), _("Fits the WER estimator on all corpora and systems of "
                                            "the databases. Use it with --estimator MODEL."));
    g_option_context_add_main_entries(parser, entries, PACKAGE);
    if (!command_parse(parser, arguments, 1, G_MAXUINT, error))
        return FALSE;
    if (!output)
        return fail_usage(error, _("give -o to name the model's file"));
    if (!overwrite_check(output, (const char *const *)*arguments, error))
        return FALSE;

    g_autoptr(GPtrArray) datasets = g_ptr_array_new_with_free_func((GDestroyNotify)dataset_free);
    for (GStrv path = *arguments; *path; path++) {
        Dataset *dataset = store_load(*path, ESTIMATOR_NEEDS, NULL, error);
        if (!dataset)
            return FALSE;
        g_ptr_array_add(datasets, dataset);
    }
    gsize fitted = 0;
    g_autoptr(Estimator) estimator =
        estimator_fit((const Dataset *const *)datasets->pdata, datasets->len, &fitted, error);
    if (!estimator || !estimator_save(estimator, output, error))
        return FALSE;
    command_tell(_("utterances fitted on, over all systems: %zu"), fitted);
    if (estimator->compared.count == 0)
        command_tell(_("too few of them have output from a second system, so this model will not "
                       "compare systems"));
    return TRUE;
}
