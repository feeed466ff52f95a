#include "repairs/model.h"

#include "base/files/staged_file.h"
#include "base/paths.h"
#include "read/sheet.h"

#include <math.h>

#define LARGEST_WEIGHT 1e6

static const char *const weight_columns[NEIGHBOURHOOD] = {"weight", "previous", "next", "earlier",
                                                          "later"};

static gboolean read_weights(const Sheet *sheet, const SheetRow *row, const int *columns,
                             double *weights, GError **error)
{
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        if (!sheet_number(sheet, row, columns[i], &weights[i], error))
            return FALSE;
        if (!(fabs(weights[i]) < LARGEST_WEIGHT))
            return fail_at(error, sheet->path, row->line,
                           _("the column “%s” needs a number between -1000000 and 1000000"),
                           weight_columns[i]);
    }
    return TRUE;
}

gboolean repair_model_load(RepairModel *model, const char *path, GError **error)
{
    g_autofree char *shipped = g_build_filename(paths_data_folder(), "repairs.tsv", NULL);
    g_autoptr(Sheet) sheet = sheet_read(path ? path : shipped, NULL, "cue", error);
    int cue_column = sheet ? sheet_require_column(sheet, "cue", error) : NO_COLUMN;
    int columns[NEIGHBOURHOOD];
    gboolean seen[CUE_COUNT] = {0};
    if (cue_column == NO_COLUMN)
        return FALSE;
    for (int i = 0; i < NEIGHBOURHOOD; i++)
        if ((columns[i] = sheet_require_column(sheet, weight_columns[i], error)) == NO_COLUMN)
            return FALSE;
    for (gsize i = 0; i < sheet->rows.count; i++) {
        const SheetRow *row = &sheet->rows.items[i];
        const char *name = sheet_cell(row, cue_column);
        gsize cue = 0;
        while (cue < CUE_COUNT && g_ascii_strcasecmp(name, cue_names[cue]) != 0)
            cue++;
        if (cue == CUE_COUNT || seen[cue])
            return fail_at(error, sheet->path, row->line,
                           _("the cue “%s” is unknown or stands twice; remove the row"), name);
        seen[cue] = TRUE;
        if (!read_weights(sheet, row, columns, &model->weights[cue * NEIGHBOURHOOD], error))
            return FALSE;
    }
    for (RepairCue cue = 0; cue < CUE_COUNT; cue++)
        if (!seen[cue])
            return fail_at(error, sheet->path, 0, _("the cue “%s” has no row; add one"),
                           cue_names[cue]);
    return TRUE;
}

gboolean repair_model_save(const RepairModel *model, const char *path, GError **error)
{
    g_autoptr(StagedFile) file = staged_file_open(path, error);
    if (!file)
        return FALSE;
    FILE *stream = staged_file_stream(file);
    fputs("cue", stream);
    for (int i = 0; i < NEIGHBOURHOOD; i++)
        fprintf(stream, "\t%s", weight_columns[i]);
    for (int i = 0; i < REPAIR_FEATURES; i++) {
        if (i % NEIGHBOURHOOD == 0)
            fprintf(stream, "\n%s", cue_names[i / NEIGHBOURHOOD]);
        fprintf(stream, "\t%.5f", model->weights[i]);
    }
    fputc('\n', stream);
    return staged_file_commit(file, error);
}

double repair_model_score(const RepairModel *model, const RepeatedWord *word)
{
    double score = 0;
    for (int i = 0; i < REPAIR_FEATURES; i++)
        score += model->weights[i] * word->features[i];
    return score;
}

const RepeatedWord *repair_model_pick(const RepairModel *model, const GArray *words, double *lead)
{
    const RepeatedWord *best = NULL;
    double scores[2] = {-INFINITY, -INFINITY};
    for (guint i = 0; i < words->len; i++) {
        const RepeatedWord *word = &g_array_index(words, RepeatedWord, i);
        double score = repair_model_score(model, word);
        scores[1] = MAX(scores[1], MIN(score, scores[0]));
        if (!best || score > scores[0]) {
            best = word;
            scores[0] = score;
        }
    }
    if (lead)
        *lead = scores[0] - scores[1];
    return best;
}
