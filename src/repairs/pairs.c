#include "repairs/pairs.h"

#include "corpus/utterance_names.h"
#include "read/sheet.h"
#include "repairs/word_measures.h"

#include <math.h>

#define FIRST_COLUMNS "first"
#define REPETITION_COLUMNS "repetition"

struct RepairList {
    GHashTable *by_repetition; /* of arrays of RepairPair */
};

typedef struct {
    const Sheet *sheet;
    const Dataset *dataset;
    int utterances[2]; /* the first, and its repetition */
    int word;
    int number;
    int first_number; /* what `number` counts from */
    gboolean *used;   /* by row */
} PairColumns;

static gboolean find_layout(PairColumns *layout, GError **error)
{
    const Sheet *sheet = layout->sheet;
    int first = sheet_column(sheet, FIRST_COLUMNS);
    int repetition = sheet_column(sheet, REPETITION_COLUMNS);
    gboolean named = first != NO_COLUMN && repetition != NO_COLUMN;
    if (sheet->names.count < 2 || (!named && (first > 0 || repetition == 0 || repetition > 1)))
        return fail_at(error, sheet->path, sheet->header_line,
                       _("the table needs the columns “first” and “repetition”"));
    layout->utterances[0] = named ? first : 0;
    layout->utterances[1] = named ? repetition : 1;
    layout->word = sheet_column(sheet, "corrected_word");
    layout->number = sheet_column(sheet, "corrected_index0");
    if (layout->number == NO_COLUMN) {
        layout->number = sheet_column(sheet, "word_number");
        layout->first_number = 1;
    }
    return TRUE;
}

static gboolean read_corrected(const PairColumns *layout, const SheetRow *row,
                               const Utterance *repetition, guint32 *index, GError **error)
{
    const char *word = sheet_cell(row, layout->word);
    double number;
    if (!sheet_number(layout->sheet, row, layout->number, &number, error))
        return FALSE;
    number -= layout->first_number;
    *index = NO_INDEX;
    if (number >= 0) {
        if (number >= repetition->token_count || number != floor(number))
            return fail_at(error, layout->sheet->path, row->line,
                           _("“%s” has no word with the number %s; correct it"), repetition->id,
                           sheet_cell(row, layout->number));
        *index = (guint32)number;
    } else if (isnan(number) && !sheet_is_missing(word)) {
        WordId id = find_written_word(layout->dataset, word);
        guint count = 0;
        for (guint32 i = 0; i < repetition->token_count; i++)
            if (repetition->tokens[i].word == id && ++count)
                *index = i;
        if (count != 1)
            return fail_at(error, layout->sheet->path, row->line,
                           _("“%s” does not stand exactly once in “%s”; give its place in a column "
                             "“word_number”"),
                           word, repetition->id);
    }
    return TRUE;
}

RepairList *repair_list_new(void)
{
    RepairList *list = g_new(RepairList, 1);
    list->by_repetition = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return list;
}

void repair_list_add(RepairList *list, const Utterance *repetition, RepairPair pair)
{
    GArray *pairs = g_hash_table_lookup(list->by_repetition, repetition);
    if (!pairs) {
        pairs = g_array_new(FALSE, FALSE, sizeof(RepairPair));
        g_hash_table_insert(list->by_repetition, (gpointer)repetition, pairs);
    }
    g_array_append_val(pairs, pair);
}

static gboolean read_for_corpus(RepairList *list, const PairColumns *layout, const Corpus *corpus,
                                GError **error)
{
    const Sheet *sheet = layout->sheet;
    g_autoptr(UtteranceNames) names = utterance_names_of_corpus(layout->dataset, corpus);
    if (utterance_names_find(names, "", sheet->names.items[layout->utterances[0]]) != NO_UTTERANCE)
        return fail_at(error, sheet->path, sheet->header_line,
                       _("the table needs the columns “first” and “repetition”"));
    for (gsize i = 0; i < sheet->rows.count; i++) {
        const SheetRow *row = &sheet->rows.items[i];
        guint32 found[2];
        for (int k = 0; k < 2; k++) {
            const char *name = sheet_cell(row, layout->utterances[k]);
            if ((found[k] = utterance_names_find(names, "", name)) == MANY_UTTERANCES)
                return fail_many_utterances(error, sheet->path, row->line, name);
        }
        if (found[0] == NO_UTTERANCE || found[1] == NO_UTTERANCE)
            continue;
        RepairPair pair = {.first = found[0]};
        const Utterance *repetition = &corpus->utterances.items[found[1]];
        if (!read_corrected(layout, row, repetition, &pair.corrected, error))
            return FALSE;
        repair_list_add(list, repetition, pair);
        layout->used[i] = TRUE;
    }
    return TRUE;
}

static void note_unused(const PairColumns *layout, GPtrArray *notes)
{
    gulong count = 0;
    guint line = 0;
    for (gsize i = 0; i < layout->sheet->rows.count; i++)
        if (!layout->used[i] && count++ == 0)
            line = layout->sheet->rows.items[i].line;
    if (count)
        g_ptr_array_add(
            notes, g_strdup_printf(ngettext("%s:%u: %lu pair is left out, as it names an utterance "
                                            "that is not in the database.",
                                            "%s:%u: %lu pairs are left out, as they name "
                                            "utterances that are not in the database.",
                                            count),
                                   layout->sheet->path, line, count));
}

RepairList *repair_list_read(const char *path, const Dataset *dataset, GPtrArray *notes,
                             GError **error)
{
    g_autoptr(Sheet) sheet = sheet_read(path, NULL, FIRST_COLUMNS " " REPETITION_COLUMNS, error);
    if (!sheet)
        return NULL;
    g_autofree gboolean *used = g_new0(gboolean, sheet->rows.count + 1);
    g_autoptr(RepairList) list = repair_list_new();
    PairColumns layout = {.sheet = sheet, .dataset = dataset, .used = used};
    if (!find_layout(&layout, error))
        return NULL;
    for (gsize i = 0; i < dataset->corpora.count; i++)
        if (!read_for_corpus(list, &layout, &dataset->corpora.items[i], error))
            return NULL;
    if (g_hash_table_size(list->by_repetition) == 0) {
        fail_no_utterance(error, path);
        return NULL;
    }
    note_unused(&layout, notes);
    return g_steal_pointer(&list);
}

void repair_list_free(RepairList *list)
{
    g_hash_table_unref(list->by_repetition);
    g_free(list);
}

const GArray *repair_list_find(const RepairList *list, const Utterance *repetition)
{
    return g_hash_table_lookup(list->by_repetition, repetition);
}
