#include "cli/input_options.h"

#include "base/language_code.h"
#include "base/pack.h"
#include "cli/command.h"
#include "cli/read_options.h"
#include "lang/identify.h"

enum { MOST_JOBS = 1024, SAMPLE_BYTES = 16000, SAMPLE_PIECES = 200, SHORT_SAMPLE_BYTES = 200 };

static const char *const costs_names[] = {"edit", "nist", NULL};
static const char *const forgive_names[] = {"fragments", "optional", "fillers", NULL};
static const char *const unit_names[] = {"word", "char", NULL};
static const char *const switch_names[] = {"off", "on", NULL};
static const char *const missing_names[] = {"delete", "skip", NULL};

/* The index of `value` among `names`, or -1 with an error. */
static int choose(const char *option, const char *value, const char *const *names, GError **error)
{
    for (int i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(names[i], value) == 0)
            return i;
    g_autofree char *choices = g_strjoinv(", ", (GStrv)names);
    fail_usage(error, _("%s cannot be “%s”; choose from: %s"), option, value, choices);
    return -1;
}

/* Defines the GOptionArgFunc that sets `field` to the index of its value among `names`. */
#define DEFINE_CHOICE(function, field, names)                                                      \
    static gboolean function(const char *option, const char *value, void *data, GError **error)    \
    {                                                                                              \
        int choice = choose(option, value, names, error);                                          \
        ((InputOptions *)data)->field = MAX(choice, 0);                                            \
        return choice >= 0;                                                                        \
    }

DEFINE_CHOICE(set_profile, profile, profile_names)
DEFINE_CHOICE(set_costs, costs, costs_names)
DEFINE_CHOICE(set_unit, by_character, unit_names)
DEFINE_CHOICE(set_overlap, comparison.join_overlaps, switch_names)
DEFINE_CHOICE(set_pair, comparison.pair, pair_mode_names)
DEFINE_CHOICE(set_missing, comparison.missing, missing_names)

static gboolean set_forgive(const char *option, const char *value, void *data, GError **error)
{
    g_auto(GStrv) kinds = g_strsplit(value, ",", -1);
    for (GStrv kind = kinds; *kind; kind++) {
        int bit = choose(option, g_strstrip(*kind), forgive_names, error);
        if (bit < 0)
            return FALSE;
        ((InputOptions *)data)->forgive |= 1U << bit;
    }
    return TRUE;
}

static gboolean set_jobs(const char *option, const char *value, void *data, GError **error)
{
    guint64 jobs;
    if (!g_ascii_string_to_unsigned(value, 10, 1, MOST_JOBS, &jobs, NULL))
        return fail_usage(error, _("%s takes a number from 1 to %d"), option, MOST_JOBS);
    ((InputOptions *)data)->comparison.read.threads = jobs;
    return TRUE;
}

static gboolean has_pack(const char *lang)
{
    g_auto(GStrv) packs = pack_languages();
    return g_strv_contains((const char *const *)packs, lang);
}

/* en-GB, eng and English mean en, unless a pack has that very name. */
static gboolean set_lang(const char *option, const char *value, void *data, GError **error)
{
    InputOptions *options = data;
    g_free(options->lang);
    options->lang =
        has_pack(value) || g_str_equal(value, "none") ? g_strdup(value) : language_code_of(value);
    return options->lang ||
           fail_usage(error, _("%s takes a language code such as en or nl, or none"), option);
}

#define CALLBACK(function) 0, 0, G_OPTION_ARG_CALLBACK, (void *)(function)

void input_options_add(GOptionContext *parser, InputOptions *options)
{
    GOptionEntry entries[] = {
        {"corpus", 0, 0, G_OPTION_ARG_STRING, &options->corpus,
         N_("Name the corpus (default: after the reference's path)"), "NAME"},
        {"lang", CALLBACK(set_lang), N_("The language, or none (default: from the text)"), "CODE"},
        {"human", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->humans,
         N_("This system is a human transcriber (repeatable)"), "NAME"},
        {"normalize", CALLBACK(set_profile), N_("none, case, basic, standard (default) or hub5"),
         "PROFILE"},
        {"costs", CALLBACK(set_costs), N_("edit (default) or nist"), "COSTS"},
        {"forgive", CALLBACK(set_forgive), N_("Any of fragments, optional and fillers"), "LIST"},
        {"unit", CALLBACK(set_unit), N_("word (default) or char"), "UNIT"},
        {"overlap", CALLBACK(set_overlap),
         N_("Let overlapping speakers' words interleave (default: on)"), "on|off"},
        {"equivalents", 0, 0, G_OPTION_ARG_FILENAME, &options->equivalents,
         N_("A list of equal spellings, or a NIST GLM file"), "FILE"},
        {"pair", CALLBACK(set_pair), N_("id, line, time or whole (default: from the files)"),
         "HOW"},
        {"missing", CALLBACK(set_missing),
         N_("A reference without output: delete (default) or skip"), "POLICY"},
        {"meta", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->meta,
         N_("A table of attributes per recording, speaker or utterance (repeatable)"), "FILE"},
        {"scores", 0, 0, G_OPTION_ARG_FILENAME, &options->scores,
         N_("A table of decoder scores, for the blame table"), "FILE"},
        {"lm", 0, 0, G_OPTION_ARG_FILENAME, &options->language_model,
         N_("For surprisal: ngram (default), gru, none, or an ARPA or trained file"), "MODEL"},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &options->replace,
         N_("Overwrite systems of the same name"), NULL},
        {"jobs", CALLBACK(set_jobs), N_("Use this many threads (default: one per core)"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    GOptionGroup *group = command_option_group("input", N_("Scoring:"), options);
    g_option_group_add_entries(group, entries);
    g_option_context_add_group(parser, group);
    g_option_context_add_group(parser, read_options_group(&options->comparison.read));
}

void input_options_clear(InputOptions *options)
{
    read_options_clear(&options->comparison.read);
    g_free(options->corpus);
    g_free(options->lang);
    g_strfreev(options->humans);
    g_free(options->equivalents);
    g_strfreev(options->meta);
    g_free(options->scores);
    g_free(options->language_model);
}

GStrv input_options_paths(const InputOptions *options, GStrv operands)
{
    const char *files[] = {options->equivalents, options->scores, options->language_model};
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    g_strv_builder_addv(paths, (const char **)operands);
    if (options->meta)
        g_strv_builder_addv(paths, (const char **)options->meta);
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i])
            g_strv_builder_add(paths, files[i]);
    return g_strv_builder_end(paths);
}

void input_options_describe(const InputOptions *options, GStrvBuilder *settings)
{
    g_autoptr(GString) forgiven = g_string_new(NULL);
    for (guint bit = 0; forgive_names[bit]; bit++)
        if (options->forgive & 1U << bit)
            g_string_append_printf(forgiven, "%s%s", forgiven->len ? "," : "", forgive_names[bit]);

    g_strv_builder_add_many(settings, "normalize", profile_names[options->profile], NULL);
    g_strv_builder_add_many(settings, "costs", costs_names[options->costs], NULL);
    g_strv_builder_add_many(settings, "forgive", forgiven->len ? forgiven->str : "none", NULL);
    g_strv_builder_add_many(settings, "unit", unit_names[options->by_character], NULL);
    g_strv_builder_add_many(settings, "overlap", switch_names[options->comparison.join_overlaps],
                            NULL);
    g_strv_builder_add_many(settings, "missing", missing_names[options->comparison.missing], NULL);
}

/* Pieces from all through the transcript, so that its opening does not decide. */
static void take_sample(const Transcript *transcript, GString *sample)
{
    gsize count = MIN(transcript->segments.count, SAMPLE_PIECES);

    for (gsize i = 0; i < count; i++) {
        const Segment *segment =
            &transcript->segments.items[i * transcript->segments.count / count];
        const char *end;
        g_utf8_validate_len(segment->text, MIN(segment->length, SAMPLE_BYTES / count), &end);
        g_string_append_c(g_string_append_len(sample, segment->text, end - segment->text), '\n');
    }
}

static char *identify(const Transcript *transcript, const Transcript *second)
{
    g_autoptr(GString) sample = g_string_new(NULL);
    take_sample(transcript, sample);
    char *lang = language_identify(sample->str);
    if (lang || !second || sample->len > SHORT_SAMPLE_BYTES)
        return lang;
    take_sample(second, sample);
    return language_identify(sample->str);
}

char *input_options_language(const InputOptions *options, const Transcript *transcript,
                             const Transcript *second)
{
    if (g_strcmp0(options->lang, "none") == 0)
        return NULL;
    const char *stated = options->lang ? options->lang : transcript->lang;
    char *lang = stated ? g_strdup(stated) : identify(transcript, second);

    if (!lang) {
        command_tell(_("language: unknown, so words get no categories and digits do not match "
                       "spoken numbers; name it with --lang"));
    } else if (!has_pack(lang)) {
        g_auto(GStrv) packs = pack_languages();
        g_autofree char *list = g_strjoinv(", ", packs);
        command_tell(_("language: %s, which has no pack, so words get no categories (packs: %s)"),
                     lang, list);
    } else {
        command_tell(options->lang ? _("language: %s")
                     : stated      ? _("language: %s, as the file says")
                                   : _("language: %s, judging by the text"),
                     lang);
    }
    return lang;
}
