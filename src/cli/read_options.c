#include "cli/read_options.h"

#include "read/formats.h"

static GOptionEntry text_option(const char *name, char **value, const char *help,
                                const char *argument)
{
    return (GOptionEntry){name, 0, 0, G_OPTION_ARG_STRING, value, help, argument};
}

/* Makes "--hyp-column a,b" the same as "--hyp-column a --hyp-column b". */
static void split_at_commas(GStrv *values)
{
    if (!*values)
        return;
    g_autofree char *joined = g_strjoinv(",", *values);
    g_strfreev(*values);
    *values = *joined ? g_strsplit(joined, ",", -1) : NULL;
}

static gboolean split_lists(GOptionContext *context G_GNUC_UNUSED,
                            GOptionGroup *group G_GNUC_UNUSED, gpointer data,
                            GError **error G_GNUC_UNUSED)
{
    ReadOptions *options = data;
    split_at_commas(&options->tiers);
    split_at_commas(&options->hyp_columns);
    return TRUE;
}

/* The completion script takes the names from between the colon and the bracket. */
static const char *describe_formats(void)
{
    g_autofree char *names = format_list();
    g_autofree char *help =
        g_strdup_printf(_("The reference's format: %s (default: from the file)"), names);
    return g_intern_string(help);
}

GOptionGroup *read_options_group(ReadOptions *options)
{
    const GOptionEntry entries[] = {
        text_option("ref-format", &options->format[SIDE_REFERENCE], describe_formats(), "FORMAT"),
        text_option("hyp-format", &options->format[SIDE_HYPOTHESIS], N_("The hypotheses' format"),
                    "FORMAT"),
        text_option("encoding", &options->encoding,
                    N_("The encoding of files without a byte order mark (default: UTF-8)"), "NAME"),
        text_option("ref-encoding", &options->side_encoding[SIDE_REFERENCE],
                    N_("The same for the reference alone"), "NAME"),
        text_option("hyp-encoding", &options->side_encoding[SIDE_HYPOTHESIS],
                    N_("The same for the hypotheses alone"), "NAME"),
        {"tier", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->tiers,
         N_("The tiers or CHAT speakers to read; * matches anything (default: all speech)"),
         "NAME,…"},
        text_option("sheet", &options->sheet, N_("The sheet to read, in a workbook of several"),
                    "NAME"),
        text_option("recording", &options->recording_pattern,
                    N_("Group 1 of a file's name is its recording; files that share one are its "
                       "speakers"),
                    "REGEX"),
        text_option("ref-column", &options->ref_column, N_("A table's column of reference text"),
                    "NAME"),
        {"hyp-column", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->hyp_columns,
         N_("Its columns of hypotheses, a system each"), "NAME,…"},
        text_option("id-column", &options->id_column, N_("Its column of utterance ids"), "NAME"),
        text_option("speaker-column", &options->speaker_column, N_("Its column of speakers"),
                    "NAME"),
        text_option("recording-column", &options->recording_column, N_("Its column of recordings"),
                    "NAME"),
        text_option("start-column", &options->start_column, N_("Its column of start times"),
                    "NAME"),
        text_option("end-column", &options->end_column, N_("Its column of end times"), "NAME"),
        {0},
    };
    GOptionGroup *group = g_option_group_new(
        "read", _("Reading files:"), _("Show the options for reading files"), options, NULL);
    g_option_group_set_parse_hooks(group, NULL, split_lists);
    g_option_group_set_translation_domain(group, PACKAGE);
    g_option_group_add_entries(group, entries);
    return group;
}

void read_options_clear(ReadOptions *options)
{
    for (Side side = SIDE_REFERENCE; side <= SIDE_HYPOTHESIS; side++) {
        g_free(options->format[side]);
        g_free(options->side_encoding[side]);
    }
    g_free(options->encoding);
    g_strfreev(options->tiers);
    g_free(options->sheet);
    g_free(options->recording_pattern);
    g_free(options->id_column);
    g_free(options->ref_column);
    g_strfreev(options->hyp_columns);
    g_free(options->speaker_column);
    g_free(options->recording_column);
    g_free(options->start_column);
    g_free(options->end_column);
    *options = (ReadOptions){0};
}
