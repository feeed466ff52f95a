#include "read/pairing/report.h"

#include "base/comma_list.h"

enum { MOST_NAMED = 12 };

/* The files or systems of which one thing is said. */
typedef struct {
    char *fact;
    GString *names;
    guint count;
    Leftovers most;     /* of the system that has most */
    gboolean different; /* their numbers of leftovers differ */
} Subjects;

typedef ARRAY_OF(Subjects) Facts;

/* Takes `fact`. */
static Subjects *add_fact(Facts *facts, char *fact, const char *name)
{
    gsize i = 0;
    while (i < facts->count && !g_str_equal(facts->items[i].fact, fact))
        i++;
    if (i == facts->count)
        array_push(facts, (Subjects){.fact = fact, .names = g_string_new(NULL)});
    else
        g_free(fact);
    Subjects *subjects = &facts->items[i];
    if (++subjects->count <= MOST_NAMED + 1)
        comma_list_add(subjects->names, subjects->count <= MOST_NAMED ? name : "…");
    return subjects;
}

/* Adds a line for each fact, in the words of `tell`, and empties them. */
static void tell_facts(Facts *facts, GPtrArray *lines, char *(*tell)(const Subjects *))
{
    for (gsize i = 0; i < facts->count; i++) {
        g_ptr_array_add(lines, tell(&facts->items[i]));
        g_free(facts->items[i].fact);
        g_string_free(facts->items[i].names, TRUE);
    }
    array_free(facts);
}

static char *tell_report(const Subjects *subjects)
{
    return g_strdup_printf("%s: %s", subjects->fact, subjects->names->str);
}

static char *tell_note(const Subjects *subjects)
{
    return g_strdup_printf("%s: %s", subjects->names->str, subjects->fact);
}

static void add_reading(Facts *readings, Facts *notes, const Transcript *transcript, gboolean by_id)
{
    /* "paired by id" already says that there are ids. */
    if (transcript->guessed & ~(by_id ? GUESSED_IDS : 0)) {
        g_autofree char *guesses = transcript_list_guesses(transcript);
        add_fact(readings, g_strdup_printf(_("read as %s, with %s"), transcript->format, guesses),
                 transcript->path);
    }
    for (gsize i = 0; i < transcript->notes.count; i++)
        add_fact(notes, g_strdup(transcript->notes.items[i]), transcript->path);
}

static char *tell_leftovers(const Subjects *subjects)
{
    g_autofree char *count =
        g_strdup_printf(subjects->different ? _("up to %zu") : "%zu", subjects->most.count);
    return g_strdup_printf(_("%s: %s (%s, such as “%s”)."), subjects->names->str, subjects->fact,
                           count, subjects->most.example);
}

static void add_leftovers(Facts *facts, const char *fact, const char *name, Leftovers leftovers)
{
    if (!leftovers.count)
        return;
    Subjects *subjects = add_fact(facts, g_strdup(fact), name);
    subjects->different |= subjects->count > 1 && leftovers.count != subjects->most.count;
    if (leftovers.count > subjects->most.count)
        subjects->most = leftovers;
}

static void warn_of_leftovers(Comparison *comparison, const Pairing *pairings)
{
    Facts missing = {0}, unpaired = {0};
    gboolean own_rows = FALSE;
    for (gsize i = 0; i < comparison->hypotheses.count; i++) {
        const Hypothesis *system = pairings[i].hypothesis;
        if (pairing_ignores_missing(&pairings[i]))
            own_rows |= pairings[i].missing.count > 0;
        else
            add_leftovers(&missing,
                          system->pairing == PAIR_ID ? _("utterances are missing")
                                                     : _("recordings or channels are missing"),
                          system->name, pairings[i].missing);
        add_leftovers(&unpaired, _("hypotheses without a reference are not scored"), system->name,
                      pairings[i].unpaired);
    }
    gboolean any_missing = missing.count > 0;
    tell_facts(&missing, comparison->warnings, tell_leftovers);
    if (any_missing) {
        char **last = (char **)&comparison->warnings->pdata[comparison->warnings->len - 1];
        g_autofree char *fact = *last;
        *last = g_strjoin(" ", fact,
                          pairings->options->missing == MISSING_SKIP
                              ? _("What is missing is skipped for every system.")
                              : _("Missing words count as deleted; --missing skip scores only what "
                                  "all systems have."),
                          NULL);
    }
    tell_facts(&unpaired, comparison->warnings, tell_leftovers);
    if (own_rows)
        g_ptr_array_add(comparison->warnings,
                        g_strdup(_("The systems have rows for different utterances, and each is "
                                   "scored on its own rows; --missing skip scores only what all "
                                   "systems have.")));
}

void report_comparison(Comparison *comparison, const Pairing *pairings)
{
    static const char *const ways[] = {
        [PAIR_ID] = N_("paired by id"),
        [PAIR_LINE] = N_("paired by line"),
        [PAIR_TIME] = N_("paired by time"),
        [PAIR_WHOLE] = N_("paired as whole recordings"),
    };
    const Hypothesis *systems = comparison->hypotheses.items;
    Facts reports = {0}, notes = {0};

    add_reading(&reports, &notes, comparison->reference, systems[0].pairing == PAIR_ID);
    const char *path = comparison->reference->path;
    for (gsize i = 0; i < comparison->hypotheses.count; path = systems[i++].transcript->path)
        if (!systems[i].transcript->both_sides || !g_str_equal(systems[i].transcript->path, path))
            add_reading(&reports, &notes, systems[i].transcript, systems[i].pairing == PAIR_ID);
    for (gsize i = 0; i < comparison->hypotheses.count; i++)
        add_fact(&reports, g_strdup(_(ways[systems[i].pairing])), systems[i].name);
    tell_facts(&reports, comparison->reports, tell_report);
    tell_facts(&notes, comparison->warnings, tell_note);
    warn_of_leftovers(comparison, pairings);
}
