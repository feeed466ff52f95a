#include "cli/workload.h"

#include "base/comma_list.h"
#include "blame/scores.h"
#include "cli/command.h"

static gboolean read_input(Workload *workload, const InputOptions *options,
                           const char *const *paths, GError **error)
{
    const ReadOptions *read = &options->comparison.read;
    workload->comparison = comparison_load(paths, &options->comparison, error);
    gboolean done = workload->comparison != NULL;
    for (GStrv meta = options->meta; done && meta && *meta; meta++)
        done = comparison_add_attributes(workload->comparison, *meta, read, error);
    return done && (!options->scores ||
                    comparison_add_scores(workload->comparison, options->scores, read, error));
}

static gboolean mark_human(Corpus *corpus, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (gsize i = 0; i < corpus->systems.count; i++) {
        System *system = &corpus->systems.items[i];
        if (g_str_equal(system->name, name))
            return system->human = TRUE;
        comma_list_add(names, system->name);
    }
    return fail_usage(error, _("--human names no system: “%s” is not among %s"), name, names->str);
}

static gboolean list_systems(Workload *workload, const InputOptions *options, GError **error)
{
    for (gsize i = 0; i < workload->comparison->hypotheses.count; i++) {
        const Hypothesis *hypothesis = &workload->comparison->hypotheses.items[i];
        array_push(&workload->corpus.systems,
                   (System){hypothesis->name, .pairing = pair_mode_names[hypothesis->pairing]});
    }
    for (GStrv name = options->humans; name && *name; name++)
        if (!mark_human(&workload->corpus, *name, error))
            return FALSE;
    return TRUE;
}

static void report_pairing(const Comparison *comparison)
{
    static const char *const reports[] = {
        [PAIR_ID] = N_("paired by id: %s"),
        [PAIR_LINE] = N_("paired by line: %s"),
        [PAIR_TIME] = N_("paired by time: %s"),
        [PAIR_WHOLE] = N_("paired as whole recordings: %s"),
    };
    for (PairMode mode = PAIR_ID; mode <= PAIR_WHOLE; mode++) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (gsize i = 0; i < comparison->hypotheses.count; i++)
            if (comparison->hypotheses.items[i].pairing == mode)
                comma_list_add(names, comparison->hypotheses.items[i].name);
        if (names->len)
            command_tell(_(reports[mode]), names->str);
    }
    for (guint i = 0; i < comparison->warnings->len; i++)
        command_tell(_("warning: %s"), (const char *)comparison->warnings->pdata[i]);
}

/* Characters have neither tags nor a language model. */
static gboolean load_models(Workload *workload, const InputOptions *options, GError **error)
{
    const char *choice = options->language_model ? options->language_model : "ngram";
    if (options->by_character)
        return TRUE;
    if (grammar_exists(workload->lang) &&
        !(workload->grammar = grammar_load(workload->lang, error)))
        return FALSE;
    if (g_str_equal(choice, "none") ||
        (g_str_equal(choice, "ngram") && !language_model_exists(choice, workload->lang)))
        return TRUE;
    workload->language_model = language_model_load(choice, workload->lang, error);
    return workload->language_model != NULL;
}

static void describe_settings(Workload *workload, const InputOptions *options)
{
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    const char *checksum = text_rules_equivalents_checksum(workload->rules);

    g_strv_builder_add_many(settings, "lang", workload->lang ? workload->lang : "none", NULL);
    input_options_describe(options, settings);
    g_strv_builder_add_many(settings, "equivalents", checksum ? checksum : "none", NULL);
    g_strv_builder_add_many(settings, "tagger",
                            workload->grammar ? grammar_version(workload->grammar) : "none", NULL);
    g_strv_builder_add_many(
        settings, "lm",
        workload->language_model ? language_model_version(workload->language_model) : "none", NULL);
    g_strv_builder_add_many(settings, "misheard", PACKAGE_VERSION, NULL);
    workload->settings = g_strv_builder_end(settings);
}

static void make_plan(Workload *workload, const InputOptions *options, gboolean counts_only)
{
    ForgiveFlags by_profile =
        options->profile == PROFILE_HUB5 ? FORGIVE_FRAGMENTS | FORGIVE_OPTIONAL : 0;
    workload->plan = (ScoringPlan){
        .rules = workload->rules,
        .match = {options->costs, options->forgive | by_profile, workload->lang},
        .interleave = options->comparison.join_overlaps,
        .counts_only = counts_only,
        .grammar = workload->grammar,
        .language_model = workload->language_model,
        .threads = options->comparison.read.threads,
    };
    workload->corpus.name = options->corpus ? options->corpus : workload->comparison->name;
    workload->corpus.lang = workload->lang ? workload->lang : "";
    workload->corpus.settings = (Attributes)workload->settings;
    workload->corpus.has_categories = workload->grammar != NULL;
    workload->corpus.has_surprisal = workload->language_model != NULL;
}

Workload *workload_load(const InputOptions *options, const char *const *paths, gboolean counts_only,
                        GError **error)
{
    g_autoptr(Workload) workload = g_new0(Workload, 1);
    if (options->corpus && !*options->corpus) {
        fail_usage(error, _("--corpus needs a name"));
        return NULL;
    }
    if (!read_input(workload, options, paths, error) || !list_systems(workload, options, error))
        return NULL;
    workload->lang = input_options_language(options, workload->comparison->reference,
                                            workload->comparison->hypotheses.items[0].transcript);
    report_pairing(workload->comparison);

    TextOptions text = {options->profile, workload->lang, options->by_character,
                        options->equivalents};
    if (!(workload->rules = text_rules_load(&text, error)) ||
        (!counts_only && !load_models(workload, options, error)))
        return NULL;
    describe_settings(workload, options);
    make_plan(workload, options, counts_only);
    return g_steal_pointer(&workload);
}

void workload_free(Workload *workload)
{
    g_clear_pointer(&workload->comparison, comparison_free);
    g_clear_pointer(&workload->rules, text_rules_free);
    g_clear_pointer(&workload->grammar, grammar_free);
    g_clear_pointer(&workload->language_model, language_model_free);
    g_strfreev(workload->settings);
    array_free(&workload->corpus.systems);
    g_free(workload->lang);
    g_free(workload);
}
