/* Picks the command and turns its outcome into an exit status. */
#include "base/paths.h"
#include "cli/command.h"
#include "cli/watch.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE, STATUS_WORSE };

typedef struct {
    const char *name; /* one word, or two for a trainer */
    CommandFunction *run;
    const char *help;
} Command;

static const Command commands[] = {
    {"demo", command_demo, N_("browse the shipped example")},
    {"score", command_score, N_("print the summary table, without a database")},
    {"compare", command_compare, N_("index into a temporary database and browse it")},
    {"index", command_index, N_("add a corpus, or more systems to one")},
    {"browse", command_browse, N_("open a database in the browser")},
    {"export", command_export, N_("write a table")},
    {"report", command_report, N_("write the main tables and plots as one HTML file")},
    {"rescore", command_rescore, N_("score a database again, by today's rules or other options")},
    {"remove", command_remove, N_("take a corpus or a system out of a database")},
    {"code", command_code, N_("take in codes, notes and corrections from a table")},
    {"merge", command_merge, N_("join databases that were indexed apart")},
    {"show", command_show, N_("print a file as it was read")},
    {"estimate", command_estimate, N_("rank output that has no reference")},
    {"train tagger", command_train_tagger, N_("train a POS tagger on treebanks")},
    {"train self-repairs", command_train_self_repairs, N_("learn which words speakers take back")},
    {"train ngram", command_train_ngram, N_("train a trigram language model")},
    {"train gru", command_train_gru, N_("train a GRU language model")},
    {"train estimator", command_train_estimator, N_("fit the WER estimator on a database")},
    {"train repairs", command_train_repairs, N_("fit the weights that find a corrected word")},
};

static void set_up_locale(void)
{
    setlocale(LC_ALL, "");
    /* All text inside is UTF-8, and numbers in files have a decimal point. */
    if (!g_get_charset(NULL))
        setlocale(LC_CTYPE, "C.UTF-8");
    setlocale(LC_NUMERIC, "C");
    bindtextdomain(PACKAGE, paths_locale_folder());
    bind_textdomain_codeset(PACKAGE, "UTF-8");
    textdomain(PACKAGE);
}

/* GLib would crash when memory runs out. The browser catches that, to restore the terminal. */
static void end_without_memory(const char *domain, GLogLevelFlags level, const char *message,
                               void *data)
{
    struct sigaction on_crash;
    sigaction(SIGTRAP, NULL, &on_crash);
    if (strstr(message, "failed to allocate") && on_crash.sa_handler == SIG_DFL) {
        fprintf(stderr, "%s: %s\n", PACKAGE, strerror(ENOMEM));
        _exit(STATUS_FAILED);
    }
    g_log_default_handler(domain, level, message, data);
}

static void print_commands(FILE *stream)
{
    fprintf(stream, "%s\n\n%s\n\n", _("Usage: misheard COMMAND [ARGUMENT…] [OPTION…]"),
            _("Shows what speech recognisers and transcribers do to conversation."));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-20s%s\n", commands[i].name, _(commands[i].help));
    fprintf(stream, "\n%s\n", _("“misheard COMMAND --help” lists a command's options."));
}

static int run(const Command *command, char **words)
{
    g_autofree char *name = g_strconcat(PACKAGE " ", command->name, NULL);
    g_auto(GStrv) arguments = g_strdupv(words);
    g_autoptr(GError) error = NULL;

    g_set_prgname(name);
    if (command->run(&arguments, &error) &&
        ((fflush(stdout) == 0 && !ferror(stdout)) ||
         fail(&error, _("cannot write the output: %s"), g_strerror(errno))))
        return STATUS_DONE;
    command_tell("%s", error->message);
    watch_pass_on_signal();
    if (g_error_matches(error, MISHEARD_ERROR, ERROR_WORSE))
        return STATUS_WORSE;
    if (!g_error_matches(error, MISHEARD_ERROR, ERROR_USAGE))
        return STATUS_FAILED;
    command_tell(_("see “%s --help”"), name);
    return STATUS_USAGE;
}

static gboolean asks_for_help(const char *word)
{
    return g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word);
}

int main(int argc, char **argv)
{
    set_up_locale();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, end_without_memory, NULL);
    if (argc < 2) {
        print_commands(stderr);
        return STATUS_USAGE;
    }
    if (argc > 2 && g_str_equal(argv[1], "help")) { /* help COMMAND is COMMAND --help */
        memmove(argv + 1, argv + 2, (argc - 2) * sizeof *argv);
        argv[argc - 1] = (char *)"--help";
    }
    int last = argc > 2 && g_str_equal(argv[1], "train") ? 2 : 1;
    if (asks_for_help(argv[last])) {
        print_commands(stdout);
        return STATUS_DONE;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts(PACKAGE_STRING);
        return STATUS_DONE;
    }
    g_autofree char *name = g_strjoin(" ", argv[1], last == 2 ? argv[2] : NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i].name))
            return run(&commands[i], argv + last);
    command_tell(_("there is no command “%s”"), name);
    print_commands(stderr);
    return STATUS_USAGE;
}
