#include "blame/scores.h"

#include "base/comma_list.h"
#include "blame/blame.h"
#include "corpus/utterance_names.h"
#include "read/columns.h"
#include "read/partners.h"

#include <math.h>

enum { RIGHT, WRONG, SENTENCES };

static const char *const sentence_names[SENTENCES] = {"ref", "hyp"};
static const char *const scoring_names[SCORING_COUNT] = {"cep", "wav", "fss",      "sdc",
                                                         "ran", "sec", "acoustic", "total"};

/* Rows with one kind of trouble. */
typedef struct {
    gulong count;
    guint first_line;
} Trouble;

typedef struct {
    Comparison *comparison;
    const Sheet *sheet;
    const UtteranceNames *names;
    int utterance_column;
    int recording_column;
    int system_column;
    int aligned_columns[SENTENCES];
    int score_columns[SCORING_COUNT][SENTENCES];
    gulong placed;
    Trouble unknown;
    Trouble unscored;
    Trouble joined;
    gulong like_costs; /* sentences whose total is positive and above their acoustic score */
    gulong like_scores;
} ScoreLoader;

static void count_trouble(Trouble *trouble, const SheetRow *row)
{
    if (trouble->count++ == 0)
        trouble->first_line = row->line;
}

/* A form has all of its columns or none. */
static gboolean find_form(ScoreLoader *loader, BlameScoring first, BlameScoring last,
                          GError **error)
{
    g_autofree char *lacking = NULL;
    gboolean any = FALSE;
    for (BlameScoring scoring = first; scoring <= last; scoring++) {
        for (int side = 0; side < SENTENCES; side++) {
            g_autofree char *name =
                g_strconcat(sentence_names[side], "_", scoring_names[scoring], NULL);
            loader->score_columns[scoring][side] = sheet_column(loader->sheet, name);
            if (loader->score_columns[scoring][side] != NO_COLUMN)
                any = TRUE;
            else if (!lacking)
                lacking = g_steal_pointer(&name);
        }
    }
    return !any || !lacking || sheet_require_column(loader->sheet, lacking, error) != NO_COLUMN;
}

static gboolean find_columns(ScoreLoader *loader, GError **error)
{
    const Sheet *sheet = loader->sheet;
    loader->utterance_column = sheet_column(sheet, UTTERANCE_COLUMNS);
    loader->recording_column = sheet_column(sheet, RECORDING_NAMES);
    loader->system_column =
        sheet_column(sheet, SYSTEM_NAMES " setting model decoder engine config");
    loader->aligned_columns[RIGHT] = sheet_column(sheet, "ref_aligned");
    loader->aligned_columns[WRONG] = sheet_column(sheet, "hyp_aligned");
    if (!find_form(loader, SCORING_CEP, SCORING_SEC, error) ||
        !find_form(loader, SCORING_ACOUSTIC, SCORING_TOTAL, error))
        return FALSE;
    if (loader->score_columns[SCORING_CEP][RIGHT] == NO_COLUMN &&
        loader->score_columns[SCORING_TOTAL][RIGHT] == NO_COLUMN)
        return fail_at(
            error, sheet->path, sheet->header_line,
            _("the table needs the columns ref_acoustic, ref_total, hyp_acoustic and "
              "hyp_total, or ref_ and hyp_ columns for cep, wav, fss, sdc, ran and sec"));
    return loader->utterance_column != NO_COLUMN ||
           sheet_require_column(sheet, "utterance", error) != NO_COLUMN;
}

/* A single system takes a table of one system whatever that is called there. */
static gboolean settle_systems(ScoreLoader *loader, GError **error)
{
    const Sheet *sheet = loader->sheet;
    const Comparison *comparison = loader->comparison;
    g_autoptr(Vocabulary) values = vocabulary_new();
    g_autoptr(GString) list = g_string_new(NULL);
    for (gsize i = 0; i < sheet->rows.count; i++) {
        const char *name = sheet_cell(&sheet->rows.items[i], loader->system_column);
        guint32 known = vocabulary_count(values);
        g_autofree char *key = name_key(name, -1);
        if (vocabulary_intern(values, key, strlen(key)) == known && known < 20)
            comma_list_add(list, name);
    }
    for (gsize i = 0; i < comparison->hypotheses.count; i++) {
        g_autofree char *key = name_key(comparison->hypotheses.items[i].name, -1);
        if (vocabulary_find(values, key, strlen(key)) != NO_WORD)
            return TRUE;
    }
    if (comparison->hypotheses.count == 1 && vocabulary_count(values) <= 1) {
        loader->system_column = NO_COLUMN;
        return TRUE;
    }
    if (loader->system_column == NO_COLUMN)
        return fail_at(error, sheet->path, sheet->header_line,
                       _("there are several systems; add a column “system” that says whose scores "
                         "a row holds"));
    return fail_at(error, sheet->path, 0,
                   _("no system has a name from the column “%s”; give its output as NAME=PATH, "
                     "with a NAME among: %s"),
                   sheet->names.items[loader->system_column], list->str);
}

/* Where -987 stands beside -12,435 and no score has another shape, the separator may well mark
 * thousands, and reading it as a decimal sign would turn margins round. */
static gboolean check_separators(const ScoreLoader *loader, GError **error)
{
    const SheetRow *example = NULL;
    const char *grouped = NULL;
    gboolean any_bare = FALSE;
    for (gsize i = 0; i < loader->sheet->rows.count; i++) {
        const SheetRow *row = &loader->sheet->rows.items[i];
        for (int k = 0; k < SCORING_COUNT * SENTENCES; k++) {
            const char *cell = sheet_cell(row, loader->score_columns[k / SENTENCES][k % SENTENCES]);
            const char *digits = cell + (*cell == '-');
            gsize whole = strspn(digits, "0123456789");
            gsize rest = strlen(digits + whole);
            if (whole == 0 || g_str_equal(digits, "0"))
                continue;
            if (whole > 3 || *digits == '0' || (rest != 0 && rest != 4))
                return TRUE;
            any_bare |= rest == 0;
            if (rest && !example) {
                example = row;
                grouped = cell;
            }
        }
    }
    return !example || !any_bare ||
           fail_at(error, loader->sheet->path, example->line,
                   _("“%s” may have a thousands separator; write the scores without one, or all "
                     "with decimals"),
                   grouped);
}

static gboolean read_score(const ScoreLoader *loader, const SheetRow *row, BlameScoring scoring,
                           int side, double *score, GError **error)
{
    const char *aligned = sheet_cell(row, loader->aligned_columns[side]);
    int column = loader->score_columns[scoring][side];
    *score = NAN;
    if (span_among(span_of(aligned), "0 0.0 0,0 false no") ||
        span_among(span_of(sheet_cell(row, column)), "-inf -infinity"))
        return TRUE;
    return sheet_number(loader->sheet, row, column, score, error);
}

static gboolean read_margins(ScoreLoader *loader, const SheetRow *row, Margins *margins,
                             GError **error)
{
    double scores[SENTENCES][SCORING_COUNT];
    for (int side = 0; side < SENTENCES; side++) {
        for (BlameScoring scoring = 0; scoring < SCORING_COUNT; scoring++)
            if (!read_score(loader, row, scoring, side, &scores[side][scoring], error))
                return FALSE;
        double total = scores[side][SCORING_TOTAL];
        double floor = MAX(scores[side][SCORING_ACOUSTIC], 0);
        loader->like_costs += total > floor;
        loader->like_scores += total <= floor;
    }
    for (BlameScoring scoring = 0; scoring < SCORING_COUNT; scoring++)
        margins->of[scoring] = scores[RIGHT][scoring] - scores[WRONG][scoring];
    return TRUE;
}

/* A missing margin is kept as NA, so that a system that could score nothing still has a row. */
static void give_margins(const ScoreLoader *loader, Passage *passage, const Margins *margins)
{
    Arena *memory = &loader->comparison->memory;
    const char **pairs = arena_alloc(memory, ((gsize)2 * SCORING_COUNT + 1) * sizeof *pairs);
    gsize count = 0;
    for (BlameScoring scoring = 0; scoring < SCORING_COUNT; scoring++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE] = "NA";
        if (loader->score_columns[scoring][RIGHT] == NO_COLUMN)
            continue;
        if (isfinite(margins->of[scoring]))
            g_ascii_formatd(text, sizeof text, "%.10g", margins->of[scoring]);
        pairs[count++] = margin_attributes[scoring];
        pairs[count++] = arena_string(memory, text, strlen(text));
    }
    pairs[count] = NULL;
    passage->attributes = attributes_merge(memory, passage->attributes, pairs);
}

/* Where an utterance's scores go, and the row that has given them. */
typedef struct {
    Passage *passage;
    guint line;
    Margins margins;
} ScoredPassage;

static gboolean margins_agree(const Margins *a, const Margins *b)
{
    for (int i = 0; i < SCORING_COUNT; i++)
        if (a->of[i] != b->of[i] && !(isnan(a->of[i]) && isnan(b->of[i])))
            return FALSE;
    return TRUE;
}

static gboolean load_row(ScoreLoader *loader, const SheetRow *row, ScoredPassage *slots,
                         GError **error)
{
    const char *path = loader->sheet->path;
    const char *name = sheet_cell(row, loader->utterance_column);
    guint32 utterance =
        utterance_names_find(loader->names, sheet_cell(row, loader->recording_column), name);
    Margins margins;
    if (!read_margins(loader, row, &margins, error))
        return FALSE;
    if (utterance == MANY_UTTERANCES)
        return fail_many_utterances(error, path, row->line, name);
    ScoredPassage *slot = utterance == NO_UTTERANCE ? NULL : &slots[utterance];
    if (!slot || !slot->passage || slot->passage->utterance_count > 1) {
        count_trouble(slot && slot->passage ? &loader->joined : &loader->unknown, row);
        return TRUE;
    }
    if (slot->line)
        return margins_agree(&margins, &slot->margins) ||
               fail_at(error, path, row->line,
                       _("line %u has other scores for “%s”; keep one of the two"), slot->line,
                       name);
    slot->line = row->line;
    slot->margins = margins;
    loader->placed++;
    if (blame_causes(&margins) == 1U << CAUSE_UNSCORED)
        count_trouble(&loader->unscored, row);
    give_margins(loader, slot->passage, &margins);
    return TRUE;
}

static gboolean load_system(ScoreLoader *loader, Hypothesis *system, GError **error)
{
    g_autofree ScoredPassage *slots =
        g_new0(ScoredPassage, loader->comparison->reference->segments.count);
    for (gsize i = 0; i < system->passages.count; i++) {
        Passage *passage = &system->passages.items[i];
        for (guint32 k = 0; k < passage->utterance_count; k++)
            slots[passage->utterances[k]].passage = passage;
    }
    g_autofree char *wanted = name_key(system->name, -1);
    for (gsize i = 0; i < loader->sheet->rows.count; i++) {
        const SheetRow *row = &loader->sheet->rows.items[i];
        g_autofree char *key = name_key(sheet_cell(row, loader->system_column), -1);
        if ((loader->system_column == NO_COLUMN || g_str_equal(key, wanted)) &&
            !load_row(loader, row, slots, error))
            return FALSE;
    }
    return TRUE;
}

static void warn(const ScoreLoader *loader, Trouble trouble, const char *what)
{
    if (trouble.count)
        g_ptr_array_add(
            loader->comparison->warnings,
            g_strdup_printf(ngettext("%s:%u: %s (%lu row)", "%s:%u: %s (%lu rows)", trouble.count),
                            loader->sheet->path, trouble.first_line, what, trouble.count));
}

static gboolean report(const ScoreLoader *loader, GError **error)
{
    const char *path = loader->sheet->path;
    if (loader->like_costs && !loader->like_scores)
        return fail_at(error, path, 0,
                       _("every total is positive and above its acoustic score, as costs are; "
                         "negate them, so that higher is better"));
    if (!loader->placed && !loader->joined.count)
        return fail_at(error, path, 0,
                       _("no row names an utterance of this corpus, such as “%s”; check the ids"),
                       loader->comparison->reference->segments.items[0].id);
    warn(loader, loader->unscored, _("a score is missing, so an error there counts as unscored"));
    warn(loader, loader->unknown, _("this utterance is not among those scored, and is left out"));
    warn(loader, loader->joined,
         _("the output for this utterance is aligned together with that for others, so its scores "
           "are left out; give the output with utterance ids"));
    return TRUE;
}

gboolean comparison_add_scores(Comparison *comparison, const char *path, const ReadOptions *options,
                               GError **error)
{
    g_autoptr(Sheet) sheet =
        sheet_read(path, options->encoding, "ref_acoustic ref_total ref_cep", error);
    g_autoptr(UtteranceNames) names = utterance_names_new();
    ScoreLoader loader = {.comparison = comparison, .sheet = sheet, .names = names};
    if (!sheet || !find_columns(&loader, error) || !check_separators(&loader, error) ||
        !settle_systems(&loader, error))
        return FALSE;
    for (guint32 i = 0; i < comparison->reference->segments.count; i++) {
        const Segment *segment = &comparison->reference->segments.items[i];
        utterance_names_add(names, segment->recording, segment->id, i);
    }
    for (gsize i = 0; i < comparison->hypotheses.count; i++)
        if (!load_system(&loader, &comparison->hypotheses.items[i], error))
            return FALSE;
    return report(&loader, error);
}
