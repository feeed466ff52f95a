#include "export/report/findings.h"

#include "analyses/catalogue.h"
#include "base/comma_list.h"
#include "corpus/annotations.h"
#include "export/display.h"
#include "export/markup.h"
#include "export/report/outliers.h"
#include "table/table_private.h"

/* Longer lists are left to the tables. */
enum { MOST_NAMED = 8, MOST_LOSSES = 50, MOST_OUTLIERS = 4 };
/* So many kept words are added to each kind before their losses are compared, so that a kind with
 * a handful of words does not lead by chance. */
enum { PRIOR_WORDS = 20 };

typedef struct {
    const Report *report;
    const Corpus *corpus;
    GString *out;
    GString *text;      /* of the paragraph */
    GPtrArray *strings; /* that its sentences are made of */
} Findings;

static const char *keep(Findings *findings, char *text)
{
    g_ptr_array_add(findings->strings, text);
    return text;
}

static const char *per_cent(Findings *findings, double rate)
{
    GString *text = g_string_new(NULL);
    display_append_cell(text, &(Column){.type = COLUMN_RATE}, cell_real(rate));
    return keep(findings, g_string_free(text, FALSE));
}

G_GNUC_PRINTF(2, 3) static void say(Findings *findings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(findings->text, findings->text->len ? " " : "");
    g_string_append_vprintf(findings->text, format, arguments);
    va_end(arguments);
}

static void end_paragraph(Findings *findings)
{
    if (findings->text->len)
        markup_append_element(findings->out, "p", findings->text->str);
    g_string_truncate(findings->text, 0);
}

/* For a table of the corpus under the report's filter. */
static Query *new_query(const Findings *findings, const char *table)
{
    Query *query = query_with_filter(table, findings->report->filter);
    query_set_term(query, "corpus", (const char *[]){findings->corpus->name, NULL});
    return query;
}

/* NULL if the table cannot be made under the filter. */
static Table *run_query(const Findings *findings, const Query *query)
{
    return catalogue_run(findings->report->dataset, query, findings->report->task, NULL);
}

/* A table without missing output, which would pass for lost words and bad recordings. Naming the
 * `columns` spares the intervals. `by`, which may be NULL, gives all its keys in their order. */
static Table *count_output(const Findings *findings, const char *table, const char *by,
                           const char *columns)
{
    g_autoptr(Query) query = new_query(findings, table);
    if (!query_find_term(query, "missing"))
        query_set_term(query, "missing", (const char *[]){"no", NULL});
    query->columns = query_split_list(columns);
    if (by) {
        query->by = query_split_list(by);
        query_set_option(query, "pool", "");
    }
    return run_query(findings, query);
}

static const char *describe_wer(Findings *findings, const Table *ranking, guint row)
{
    const char *wer = per_cent(findings, table_named_number(ranking, row, "wer"));
    if (isnan(table_named_number(ranking, row, "wer_low")))
        return wer;
    /* TRANSLATORS: a rate and its interval. */
    return keep(findings,
                g_strdup_printf(_("%s (%s to %s)"), wer,
                                per_cent(findings, table_named_number(ranking, row, "wer_low")),
                                per_cent(findings, table_named_number(ranking, row, "wer_high"))));
}

/* The first few names, and how many more there are. */
static const char *list_names(Findings *findings, const char *const *names, guint most)
{
    GString *list = g_string_new(NULL);
    guint count = g_strv_length((GStrv)names);
    guint named = count > most + 1 ? most : count;
    for (guint i = 0; i < named; i++)
        comma_list_add(list, names[i]);
    if (named < count)
        g_string_append_printf(g_string_append_c(list, ' '), _("and %u more"), count - named);
    return keep(findings, g_string_free(list, FALSE));
}

static const char *name_with_rate(Findings *findings, const char *name, double rate)
{
    return keep(findings, g_strdup_printf("%s (%s)", name, per_cent(findings, rate)));
}

/* Names the best system and those after it. Returns how many systems have a WER. */
static guint tell_order(Findings *findings, const Table *ranking)
{
    guint count = 0;
    while (ranking && count < table_row_count(ranking) &&
           !isnan(table_named_number(ranking, count, "wer")))
        count++;
    if (count == 0)
        return 0;
    const char *best = table_named_text(ranking, 0, "system");
    const char *wer = describe_wer(findings, ranking, 0);
    if (count == 1)
        say(findings, _("%s has an error rate of %s."), best, wer);
    else if (table_named_number(ranking, 1, "rank") == 1)
        say(findings, _("%s shares the lowest error rate, %s."), best, wer);
    else
        say(findings, _("%s has the lowest error rate, %s."), best, wer);

    g_autofree const char **others = g_new0(const char *, count);
    for (guint row = 1; row < count; row++)
        others[row - 1] = name_with_rate(findings, table_named_text(ranking, row, "system"),
                                         table_named_number(ranking, row, "wer"));
    if (count > 1)
        say(findings, ngettext("After it comes %s.", "After it come %s.", count - 1),
            list_names(findings, others, MOST_NAMED));
    if (count > MOST_NAMED + 2)
        say(findings, _("The last is %s."), others[count - 2]);
    return count;
}

/* Missing output can turn a ranking round, so the systems are then ranked again without it. Returns
 * that ranking, or NULL. */
static Table *tell_missing(Findings *findings, const Table *ranking)
{
    g_autofree const char **names = g_new0(const char *, table_row_count(ranking) + 1);
    for (guint row = 0, count = 0; row < table_row_count(ranking); row++)
        if (table_named_number(ranking, row, "missing") > 0)
            names[count++] = table_named_text(ranking, row, "system");
    if (!*names)
        return NULL;
    say(findings, _("Some output is missing, and counts as deleted, for %s."),
        list_names(findings, names, MOST_NAMED));
    g_autoptr(Query) query = new_query(findings, "ranking");
    query_add_values(query, "shared", names);
    g_autoptr(Table) shared = run_query(findings, query);
    if (!shared || isnan(table_row_count(shared) ? table_named_number(shared, 0, "wer") : NAN))
        return NULL;
    end_paragraph(findings);
    say(findings, "%s", _("On the speech that all systems have output for:"));
    tell_order(findings, shared);
    return g_steal_pointer(&shared);
}

static void tell_tests(Findings *findings, const Table *ranking)
{
    const char *best = table_named_text(ranking, 0, "system");
    g_auto(GStrv) ties = query_split_list(table_named_text(ranking, 0, "tied_with"));
    g_auto(GStrv) winners = query_split_list(table_named_text(ranking, 0, "beaten_by"));
    if (**ties)
        say(findings, _("The paired test cannot tell %s from %s."), best,
            list_names(findings, (const char *const *)ties, MOST_NAMED));
    if (**winners)
        say(findings,
            _("The paired test, in which a few bad recordings weigh little, finds %s worse than "
              "%s."),
            best, list_names(findings, (const char *const *)winners, MOST_NAMED));
    if (!**ties && !**winners)
        say(findings, _("The paired test confirms that %s is the best."), best);
}

static void tell_ranking(Findings *findings)
{
    g_autoptr(Query) query = new_query(findings, "ranking");
    g_autoptr(Table) ranking = run_query(findings, query);
    guint count = tell_order(findings, ranking);
    g_autoptr(Table) shared = count ? tell_missing(findings, ranking) : NULL;
    if (count > 1)
        tell_tests(findings, shared ? shared : ranking);
}

/* The kind of word of which a system loses the largest share. */
typedef struct {
    const char *system;
    const char *kind;
    double share;
    double merit;
} Loss;

typedef ARRAY_OF(Loss) Losses;

/* A deleted word is not lost if it was merged into a wrong one. */
static void weigh_losses(Findings *findings, const Table *table, const char *key, Losses *losses)
{
    gboolean of_words = g_str_equal(key, "word");
    for (guint row = 0; table && row < table_row_count(table); row++) {
        const char *system = table_named_text(table, row, "system"),
                   *kind = table_named_text(table, row, key);
        double words = table_named_number(table, row, of_words ? "ref_count" : "ref_words");
        double lost = table_named_number(table, row, "del") -
                      fmax(table_named_number(table, row, "merged"), 0);
        if (!(lost > 0) || (!of_words && g_str_equal(kind, "none")))
            continue;
        gsize at = losses->count;
        while (at > 0 && !g_str_equal(losses->items[at - 1].system, system))
            at--;
        if (at == 0) {
            array_push(losses, (Loss){.system = keep(findings, g_strdup(system))});
            at = losses->count;
        }
        Loss *loss = &losses->items[at - 1];
        if (lost / (words + PRIOR_WORDS) > loss->merit)
            *loss = (Loss){loss->system, keep(findings, g_strdup(of_words ? kind : _(kind))),
                           lost / words, lost / (words + PRIOR_WORDS)};
    }
}

static int compare_losses(const void *a, const void *b)
{
    const Loss *x = a, *y = b;
    if (x->share != y->share)
        return x->share > y->share ? -1 : 1;
    return strcmp(x->system, y->system);
}

/* The systems that lose the same kind as the one at `first`, each with its share or, if they are
 * many, with the range of their shares. */
static const char *list_losers(Findings *findings, const Losses *losses, gsize first)
{
    g_autofree const char **names = g_new0(const char *, losses->count + 1);
    g_autofree const char **with_shares = g_new0(const char *, losses->count + 1);
    const Loss *most = &losses->items[first], *least = most;
    guint count = 0;
    for (const Loss *loss = most; loss < losses->items + losses->count; loss++) {
        if (!g_str_equal(loss->kind, most->kind))
            continue;
        least = loss;
        names[count] = loss->system;
        with_shares[count++] = name_with_rate(findings, loss->system, loss->share);
    }
    if (count <= MOST_NAMED)
        return list_names(findings, with_shares, MOST_NAMED);
    /* TRANSLATORS: a number above 8, the range of their shares of lost words, and their names. */
    return keep(findings,
                g_strdup_printf(_("%u systems (from %s down to %s): %s"), count,
                                per_cent(findings, most->share), per_cent(findings, least->share),
                                list_names(findings, names, MOST_LOSSES)));
}

static void tell_losses(Findings *findings)
{
    Losses losses = {0};
    gboolean labelled = findings->corpus->has_categories;
    if (labelled) {
        g_autoptr(Table) phenomena = count_output(findings, "phenomena", NULL, "del,merged");
        g_autoptr(Table) categories = count_output(findings, "categories", NULL, "del,merged");
        weigh_losses(findings, phenomena, "phenomenon", &losses);
        weigh_losses(findings, categories, "category", &losses);
    } else {
        g_autoptr(Table) words = count_output(findings, "words", NULL, "del");
        weigh_losses(findings, words, "word", &losses);
    }
    if (losses.count)
        qsort(losses.items, losses.count, sizeof(Loss), compare_losses);

    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < losses.count; i++) {
        const char *kind = losses.items[i].kind;
        if (!g_hash_table_add(told, (char *)kind))
            continue;
        say(findings,
            labelled ? _("The kind of word that is lost most often is “%s” for %s.")
                     : _("The word that is lost most often is “%s” for %s."),
            kind, list_losers(findings, &losses, i));
        end_paragraph(findings);
    }
    array_free(&losses);
}

static void tell_outliers(Findings *findings)
{
    g_autoptr(Table) recordings = count_output(findings, "summary", "system,recording", "wer");
    g_autoptr(GArray) outliers = recordings ? outliers_find(recordings) : NULL;
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; outliers && i < outliers->len; i++) {
        const Outlier *outlier = &g_array_index(outliers, Outlier, i);
        if (!g_hash_table_add(told, (char *)outlier->recording) ||
            g_hash_table_size(told) > MOST_OUTLIERS)
            continue;
        say(findings,
            _("The recording %s is an outlier for %s, with an error rate "
              "of %s; without it, that system would have %s instead of %s."),
            outlier->recording, outlier->system, per_cent(findings, outlier->wer),
            per_cent(findings, outlier->without), per_cent(findings, outlier->with));
        g_autofree const char **names = g_new0(const char *, outliers->len);
        for (guint j = i + 1, count = 0; j < outliers->len; j++) {
            const Outlier *other = &g_array_index(outliers, Outlier, j);
            if (g_str_equal(other->recording, outlier->recording))
                names[count++] = name_with_rate(findings, other->system, other->wer);
        }
        if (*names)
            say(findings, _("It is one for %s too."), list_names(findings, names, MOST_NAMED));
    }
    guint more = g_hash_table_size(told) - MIN(g_hash_table_size(told), MOST_OUTLIERS);
    if (more)
        say(findings,
            ngettext("%u more recording is an outlier for some system.",
                     "%u more recordings are outliers for some system.", more),
            more);
}

static void tell_corrections(Findings *findings)
{
    const char *name = findings->corpus->name;
    guint count = annotations_count_amending(findings->report->dataset->annotations, name);
    if (count)
        say(findings,
            ngettext("The figures rest on a reference with %u correction.",
                     "The figures rest on a reference with %u corrections.", count),
            count);
}

void findings_append(GString *out, const Report *report, const Corpus *corpus)
{
    static void (*const paragraphs[])(Findings *) = {tell_ranking, tell_losses, tell_outliers,
                                                     tell_corrections};
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    Findings findings = {report, corpus, out, text, strings};
    for (gsize i = 0; i < G_N_ELEMENTS(paragraphs); i++) {
        paragraphs[i](&findings);
        end_paragraph(&findings);
    }
}
