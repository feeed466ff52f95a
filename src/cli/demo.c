#include "base/paths.h"
#include "cli/command.h"
#include "cli/index.h"
#include "cli/temporary.h"

static gboolean index_language(const char *database, const char *lang, GError **error)
{
    static const char *const files[] = {"reference.stm", "typist.stm", "asr-tidy.stm",
                                        "asr-rough.ctm"};
    g_auto(GStrv) paths = g_new0(char *, G_N_ELEMENTS(files) + 1);
    g_auto(InputOptions) options = INPUT_OPTIONS_INIT;

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        paths[i] = g_build_filename(paths_data_folder(), "demo", lang, files[i], NULL);
    options.corpus = g_strconcat("invented-", lang, NULL);
    options.scoring.lang = g_strdup(lang);
    g_autofree char *audio = g_build_filename(paths_data_folder(), "demo", lang, "audio", NULL);
    options.audio = g_file_test(audio, G_FILE_TEST_IS_DIR) ? audio : NULL;
    options.humans = g_strdupv((char *[]){"typist", NULL});
    return index_transcripts(database, &options, (const char *const *)paths, error);
}

static gboolean index_demo(const char *database, const void *filler G_GNUC_UNUSED, GError **error)
{
    return index_language(database, "en", error) && index_language(database, "nl", error) &&
           index_language(database, "de", error);
}

gboolean command_demo(GStrv *arguments, GError **error)
{
    g_autofree char *database = NULL;
    GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &database,
         N_("Index the example into this database instead of browsing it"), "DB"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser = command_parser(
        "", _("Browses invented conversations in English, Dutch and German, each with a second "
              "transcriber and two recognisers."));

    g_option_context_add_main_entries(parser, entries, PACKAGE);
    if (!command_parse(parser, arguments, 0, 0, error))
        return FALSE;
    return database ? index_demo(database, NULL, error)
                    : browse_temporary(index_demo, NULL, NULL, error);
}
