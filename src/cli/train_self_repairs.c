/* misheard train self-repairs */
#include "base/files/overwrite.h"
#include "cli/command.h"
#include "lang/train/self_repair_trainer.h"

#include <string.h>

gboolean command_train_self_repairs(GStrv *arguments, GError **error)
{
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write the model here"), "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser = command_parser(
        "CODE=FILE…", _("Learns which words speakers take back, from files with a word on each "
                        "line. CODE is a file's language."));
    g_option_context_add_main_entries(parser, entries, PACKAGE);
    if (!command_parse(parser, arguments, 1, G_MAXUINT, error))
        return FALSE;
    if (!output)
        return fail_usage(error, _("name the file for the model with -o"));

    g_autoptr(SelfRepairTrainer) trainer = self_repair_trainer_new();
    for (char **argument = *arguments; *argument; argument++) {
        const char *equals = strchr(*argument, '=');
        if (!equals)
            return fail_usage(error, _("give “%s” with its language, as in en=FILE"), *argument);
        g_autofree char *lang = g_strndup(*argument, equals - *argument);
        if (!overwrite_check(output, (const char *const[]){equals + 1, NULL}, error) ||
            !self_repair_trainer_read(trainer, lang, equals + 1, error))
            return FALSE;
    }
    return self_repair_trainer_write(trainer, output, error);
}
