#include "read/columns.h"

#include "base/vocabulary.h"
#include "read/guess/table_content.h"

#include <math.h>

enum { SAMPLE_ROWS = 100 };

/* These are attributes, unless utterances have a row for each of their values. */
#define SETTING_NAMES                                                                              \
    "model engine decoder setting config worker worker_id annotator annotator_id transcriber"

static const char *const role_names[COLUMN_ROLES] = {
    [COLUMN_ID] = ID_NAMES,
    [COLUMN_AUDIO] = AUDIO_NAMES,
    [COLUMN_RECORDING] = RECORDING_NAMES,
    [COLUMN_SPEAKER] = SPEAKER_NAMES,
    [COLUMN_CHANNEL] = "channel",
    [COLUMN_START] = "start start_time begin begin_time onset offset tmin xmin from start_ms "
                     "begin_ms start_s start_sec st_time",
    [COLUMN_END] = "end end_time stop tmax xmax to end_ms end_s end_sec en_time",
    [COLUMN_DURATION] = "duration dur",
    [COLUMN_DECODE_TIME] = "decode_time decoding_time transcription_time_s",
    [COLUMN_SYSTEM] = SYSTEM_NAMES,
    [COLUMN_REFERENCE] = REFERENCE_NAMES " " TEXT_NAMES,
};

void columns_clear(Columns *columns)
{
    array_free(&columns->hypotheses);
    array_free(&columns->attributes);
}

static void append_name(GString *names, const char *name)
{
    g_autofree char *joined = g_strdup(name);
    if (joined)
        g_string_append_printf(names, " %s", g_strdelimit(joined, " ", '_'));
}

char *columns_expected(const ReadOptions *options)
{
    GString *names = g_string_new(HYPOTHESIS_NAMES);
    for (int role = 0; role < COLUMN_ROLES; role++)
        g_string_append_printf(names, " %s", role_names[role]);
    append_name(names, options->id_column);
    append_name(names, options->ref_column);
    for (GStrv name = options->hyp_columns; name && *name; name++)
        append_name(names, *name);
    return g_string_free(names, FALSE);
}

static gboolean is_used(const Columns *columns, int column)
{
    for (int role = 0; role < COLUMN_ROLES; role++)
        if (columns->of[role] == column)
            return TRUE;
    for (gsize i = 0; i < columns->hypotheses.count; i++)
        if (columns->hypotheses.items[i] == column)
            return TRUE;
    return FALSE;
}

static gboolean holds_words(const Sheet *sheet, int column)
{
    gboolean numbers = FALSE;
    for (gsize i = 0; i < MIN(sheet->rows.count, SAMPLE_ROWS); i++) {
        const char *cell = sheet_cell(&sheet->rows.items[i], column);
        if (!sheet_is_missing(cell) && isnan(span_number(span_of(cell))))
            return TRUE;
        numbers |= *cell != '\0';
    }
    return !numbers;
}

/* Such as hypA, hyp_whisper and whisper_hyp, but not hyp_words or hyp_id. */
static gboolean names_a_hypothesis(const Sheet *sheet, int column)
{
    g_autofree char *name = g_ascii_strdown(sheet->names.items[column], -1);
    if (sheet_name_rank(span_of(name), HYPOTHESIS_NAMES) >= 0)
        return TRUE;
    const char *last = strrchr(g_strdelimit(name, " -.", '_'), '_');
    if (last && span_among(span_of(last + 1), "id lang language pos category phenomenon path file "
                                              "speaker model system"))
        return FALSE;
    return (g_str_has_prefix(name, "hyp") || g_str_has_prefix(name, "asr_") ||
            (last && span_among(span_of(last + 1), "hyp hypothesis pred prediction asr"))) &&
           holds_words(sheet, column);
}

static gboolean find_named(Columns *columns, const Sheet *sheet, const ReadOptions *options,
                           Side side, GError **error)
{
    const char *named[COLUMN_ROLES] = {
        [COLUMN_ID] = options->id_column,           [COLUMN_RECORDING] = options->recording_column,
        [COLUMN_SPEAKER] = options->speaker_column, [COLUMN_START] = options->start_column,
        [COLUMN_END] = options->end_column,         [COLUMN_REFERENCE] = options->ref_column};
    /* The options serve both files, so a column need only be in the file that it is meant for. */
    for (int role = 0; role < COLUMN_ROLES; role++) {
        gboolean needed = named[role] && side == SIDE_REFERENCE;
        columns->of[role] = named[role]
                                ? sheet_require_column(sheet, named[role], needed ? error : NULL)
                                : NO_COLUMN;
        if (needed && columns->of[role] == NO_COLUMN)
            return FALSE;
    }
    for (GStrv name = options->hyp_columns; name && *name; name++) {
        int column = sheet_require_column(sheet, *name, side == SIDE_HYPOTHESIS ? error : NULL);
        if (column != NO_COLUMN)
            array_push(&columns->hypotheses, column);
        else if (side == SIDE_HYPOTHESIS)
            return FALSE;
    }
    return TRUE;
}

static void find_by_name(Columns *columns, const Sheet *sheet, ColumnRole role, const char *names)
{
    int column = sheet_column(sheet, names);
    if (columns->of[role] == NO_COLUMN && column != NO_COLUMN && !is_used(columns, column))
        columns->of[role] = column;
}

static gboolean ids_repeat(const Columns *columns, const Sheet *sheet)
{
    g_autoptr(Vocabulary) seen = vocabulary_new();
    int column = columns->of[columns->of[COLUMN_ID] != NO_COLUMN ? COLUMN_ID : COLUMN_AUDIO];
    for (gsize i = 0; column != NO_COLUMN && i < sheet->rows.count; i++) {
        const char *id = sheet_cell(&sheet->rows.items[i], column);
        if (vocabulary_intern(seen, id, strlen(id)) != i)
            return TRUE;
    }
    return FALSE;
}

/* A table of results, which has both sides or an audio file for each row, is no conversation. */
static void find_by_content(Columns *columns, const Sheet *sheet)
{
    int *of = columns->of, *others = columns->attributes.items, end = NO_COLUMN;
    gsize count = columns->attributes.count;
    if (of[COLUMN_REFERENCE] == NO_COLUMN && !columns->hypotheses.count) {
        of[COLUMN_REFERENCE] = content_find_text(sheet, others, count);
        columns->attributes.count = 0;
        for (gsize i = 0; i < count; i++)
            if (others[i] != of[COLUMN_REFERENCE])
                others[columns->attributes.count++] = others[i];
        count = columns->attributes.count;
    }
    if (of[COLUMN_START] == NO_COLUMN && of[COLUMN_AUDIO] == NO_COLUMN &&
        (of[COLUMN_REFERENCE] == NO_COLUMN || !columns->hypotheses.count)) {
        of[COLUMN_START] = content_find_times(sheet, others, count, &end);
        of[COLUMN_END] = of[COLUMN_END] == NO_COLUMN ? end : of[COLUMN_END];
        columns->guessed |= of[COLUMN_START] == NO_COLUMN ? 0 : GUESSED_TIMES;
    }
    if (of[COLUMN_SPEAKER] == NO_COLUMN) {
        of[COLUMN_SPEAKER] =
            content_find_speaker(sheet, others, count, of[COLUMN_START] != NO_COLUMN);
        columns->guessed |= of[COLUMN_SPEAKER] == NO_COLUMN ? 0 : GUESSED_SPEAKERS;
    }
}

gboolean columns_find(Columns *columns, const Sheet *sheet, const ReadOptions *options, Side side,
                      GError **error)
{
    if (!find_named(columns, sheet, options, side, error))
        return FALSE;
    for (int role = 0; role < COLUMN_ROLES; role++)
        find_by_name(columns, sheet, role, role_names[role]);
    /* Only beside times is a "source" a recording, rather than where the data came from. */
    if (columns->of[COLUMN_START] != NO_COLUMN)
        find_by_name(columns, sheet, COLUMN_AUDIO, "source");
    /* Beside a column of text, "utterance" is its id. */
    find_by_name(columns, sheet, COLUMN_ID, "utterance");
    if (columns->of[COLUMN_RECORDING] == NO_COLUMN &&
        sheet_column(sheet, SETTING_NAMES) != NO_COLUMN && ids_repeat(columns, sheet))
        find_by_name(columns, sheet, COLUMN_SYSTEM, SETTING_NAMES);
    if (sheet_column(sheet, "pred_text") != NO_COLUMN)
        find_by_name(columns, sheet, COLUMN_DECODE_TIME, "time");
    for (int column = 0; column < (int)sheet->names.count; column++) {
        if (is_used(columns, column) && column != columns->of[COLUMN_DURATION])
            continue;
        if (!names_a_hypothesis(sheet, column) && *sheet->names.items[column])
            array_push(&columns->attributes, column);
        else if (*sheet->names.items[column] && !options->hyp_columns)
            array_push(&columns->hypotheses, column);
    }
    if (sheet->header_line)
        find_by_content(columns, sheet);
    if (columns->of[COLUMN_REFERENCE] != NO_COLUMN || columns->hypotheses.count)
        return TRUE;
    g_autofree char *list = sheet_list_columns(sheet);
    return fail_at(error, sheet->path, sheet->header_line,
                   _("no column or key has a usual name for text, such as “text”; choose among "
                     "these with --ref-column or --hyp-column: %s"),
                   list);
}
