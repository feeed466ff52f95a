#include "cli/command.h"
#include "cli/index.h"
#include "cli/temporary.h"

typedef struct {
    const InputOptions *options;
    GStrv paths;
} CompareArguments;

static gboolean index_input(const char *database, const void *filler, GError **error)
{
    const CompareArguments *input = filler;
    return index_transcripts(database, input->options, (const char *const *)input->paths, error);
}

gboolean command_compare(GStrv *arguments, GError **error)
{
    g_auto(InputOptions) options = INPUT_OPTIONS_INIT;
    g_autoptr(GOptionContext) parser = command_parser(
        "REF HYP…", _("Indexes into a temporary database and browses it. REF and HYP are files or "
                      "folders; HYP may be NAME=PATH."));

    g_autofree char *audio = NULL;
    command_add_audio_option(parser, &audio);
    input_options_add(parser, &options);
    if (!command_parse(parser, arguments, 1, G_MAXUINT, error))
        return FALSE;
    options.audio = audio;
    g_auto(GStrv) inputs = input_options_paths(&options, *arguments);
    return browse_temporary(index_input, &(CompareArguments){&options, *arguments},
                            (const char *const *)inputs, error);
}
