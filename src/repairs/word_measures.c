#include "repairs/word_measures.h"

#include "corpus/utterance_names.h"
#include "read/columns.h"
#include "repairs/word_match.h"

#include <math.h>

enum { QUARTERS = 4, LONGEST_WORD_SECONDS = 30 };

#define WORD_COLUMNS "word label token text"
#define SILENCES "sp sil <sil> <s> </s> <eps> <p:> _ #"

static const char *const measure_columns[PROSODY_COUNT] = {
    [PROSODY_START] = "start begin start_time begin_time onset tmin xmin",
    [PROSODY_END] = "end end_time tmax xmax",
    [PROSODY_DURATION] = "duration dur",
    [PROSODY_PEAK_LEVEL] = "max_intensity intensity_max peak_intensity peak_level",
    [PROSODY_MEAN_LEVEL] = "mean_intensity intensity_mean mean_level intensity",
    [PROSODY_PEAK_PITCH] = "max_pitch pitch_max max_f0 f0_max peak_pitch",
    [PROSODY_MEAN_PITCH] = "mean_pitch pitch_mean mean_f0 f0_mean pitch f0",
    [PROSODY_RISE_FALL] = "rise_fall",
};
static const char *const quarter_columns[QUARTERS] = {"first_pitch", "second_pitch", "third_pitch",
                                                      "fourth_pitch"};

/* An utterance's rows. */
typedef struct {
    ARRAY_OF(Token) tokens;
    ARRAY_OF(Prosody) words;
} MeasuredWords;

struct WordMeasures {
    GHashTable *by_utterance; /* of MeasuredWords */
};

typedef struct {
    const Sheet *sheet;
    int utterance;
    int recording;
    int word;
    int measures[PROSODY_COUNT];
    int quarters[QUARTERS];
} MeasureColumns;

static void measured_words_free(gpointer data)
{
    MeasuredWords *measured = data;
    array_free(&measured->tokens);
    array_free(&measured->words);
    g_free(measured);
}

WordId find_written_word(const Dataset *dataset, const char *written)
{
    WordId word = vocabulary_find(dataset->words, written, strlen(written));
    if (word != NO_WORD)
        return word;
    g_autofree char *lower = g_utf8_strdown(written, -1);
    Span bare = span_of(lower);
    while (bare.length && g_ascii_ispunct(bare.text[0]))
        bare = span_after(bare, 1);
    while (bare.length && g_ascii_ispunct(bare.text[bare.length - 1]))
        bare.length--;
    return vocabulary_find(dataset->words, bare.text, bare.length);
}

static gboolean find_layout(MeasureColumns *layout, GError **error)
{
    const Sheet *sheet = layout->sheet;
    gboolean any = FALSE;
    layout->utterance = sheet_column(sheet, UTTERANCE_COLUMNS " " RECORDING_NAMES);
    layout->recording = sheet_column(sheet, RECORDING_NAMES);
    layout->word = sheet_column(sheet, WORD_COLUMNS);
    for (int i = 0; i < PROSODY_COUNT; i++) {
        layout->measures[i] = sheet_column(sheet, measure_columns[i]);
        any |= i != PROSODY_START && layout->measures[i] != NO_COLUMN;
    }
    for (int i = 0; i < QUARTERS; i++)
        layout->quarters[i] = sheet_column(sheet, quarter_columns[i]);
    if (layout->utterance == NO_COLUMN || layout->word == NO_COLUMN)
        return sheet_require_column(sheet, layout->word == NO_COLUMN ? "word" : "utterance",
                                    error) != NO_COLUMN;
    return any || fail_at(error, sheet->path, sheet->header_line,
                          _("the table has no measure; name its columns start, end, duration, "
                            "max_intensity, mean_intensity, max_pitch or mean_pitch"));
}

static gboolean read_number(const MeasureColumns *layout, const SheetRow *row, int column,
                            double *value, GError **error)
{
    *value = NAN;
    return span_among(span_of(sheet_cell(row, column)), "--undefined-- undefined ?") ||
           sheet_number(layout->sheet, row, column, value, error);
}

static gboolean read_prosody(const MeasureColumns *layout, const SheetRow *row, Prosody *word,
                             GError **error)
{
    double *of = word->of;
    double pitches[QUARTERS];
    gsize voiced = 0;
    for (int i = 0; i < PROSODY_COUNT; i++)
        if (!read_number(layout, row, layout->measures[i], &of[i], error))
            return FALSE;
    for (int i = 0; i < QUARTERS; i++) {
        double hertz;
        if (!read_number(layout, row, layout->quarters[i], &hertz, error))
            return FALSE;
        if (hertz > 0)
            pitches[voiced++] = semitones(hertz);
    }
    of[PROSODY_PEAK_PITCH] = semitones(of[PROSODY_PEAK_PITCH]);
    of[PROSODY_MEAN_PITCH] = semitones(of[PROSODY_MEAN_PITCH]);
    if (isnan(of[PROSODY_RISE_FALL]))
        of[PROSODY_RISE_FALL] = pitch_rise_fall(pitches, voiced);
    if (isnan(of[PROSODY_END]))
        of[PROSODY_END] = of[PROSODY_START] + of[PROSODY_DURATION];
    if (isnan(of[PROSODY_DURATION]))
        of[PROSODY_DURATION] = of[PROSODY_END] - of[PROSODY_START];
    return !(of[PROSODY_DURATION] < 0 || of[PROSODY_DURATION] > LONGEST_WORD_SECONDS) ||
           fail_at(error, layout->sheet->path, row->line,
                   _("a word cannot last %g s; check the times, and give them in seconds"),
                   of[PROSODY_DURATION]);
}

static void add_word(WordMeasures *measures, const Utterance *utterance, WordId word,
                     Prosody prosody)
{
    MeasuredWords *measured = g_hash_table_lookup(measures->by_utterance, utterance);
    if (!measured) {
        measured = g_new0(MeasuredWords, 1);
        g_hash_table_insert(measures->by_utterance, (gpointer)utterance, measured);
    }
    array_push(&measured->tokens, (Token){.word = word});
    array_push(&measured->words, prosody);
}

static gboolean read_for_corpus(WordMeasures *measures, const MeasureColumns *layout,
                                const Dataset *dataset, const Corpus *corpus, GError **error)
{
    g_autoptr(UtteranceNames) names = utterance_names_of_corpus(dataset, corpus);
    for (gsize i = 0; i < layout->sheet->rows.count; i++) {
        const SheetRow *row = &layout->sheet->rows.items[i];
        const char *name = sheet_cell(row, layout->utterance);
        const char *word = sheet_cell(row, layout->word);
        Prosody prosody;
        if (!*word || span_among(span_of(word), SILENCES))
            continue;
        if (!read_prosody(layout, row, &prosody, error))
            return FALSE;
        guint32 utterance = utterance_names_find(names, sheet_cell(row, layout->recording), name);
        if (utterance == MANY_UTTERANCES)
            return fail_many_utterances(error, layout->sheet->path, row->line, name);
        if (utterance != NO_UTTERANCE)
            add_word(measures, &corpus->utterances.items[utterance],
                     find_written_word(dataset, word), prosody);
    }
    return TRUE;
}

WordMeasures *word_measures_read(const char *path, const Dataset *dataset, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_read(path, NULL, WORD_COLUMNS, error);
    g_autoptr(WordMeasures) measures = g_new(WordMeasures, 1);
    MeasureColumns layout = {.sheet = sheet};
    measures->by_utterance = g_hash_table_new_full(NULL, NULL, NULL, measured_words_free);
    if (!sheet || !find_layout(&layout, error))
        return NULL;
    for (gsize i = 0; i < dataset->corpora.count; i++)
        if (!read_for_corpus(measures, &layout, dataset, &dataset->corpora.items[i], error))
            return NULL;
    if (g_hash_table_size(measures->by_utterance) > 0)
        return g_steal_pointer(&measures);
    fail_no_utterance(error, path);
    return NULL;
}

void word_measures_free(WordMeasures *measures)
{
    g_hash_table_unref(measures->by_utterance);
    g_free(measures);
}

gboolean word_measures_apply(const WordMeasures *measures, const Utterance *utterance,
                             const Token *tokens, guint32 count, Prosody *words)
{
    const MeasuredWords *measured = g_hash_table_lookup(measures->by_utterance, utterance);
    if (!measured)
        return FALSE;
    g_autoptr(GArray) matches =
        match_words(tokens, count, measured->tokens.items, measured->tokens.count);
    for (guint i = 0; i < matches->len; i++) {
        WordMatch match = g_array_index(matches, WordMatch, i);
        const double *given = measured->words.items[match.second].of;
        for (int k = 0; k < PROSODY_COUNT; k++)
            if (!isnan(given[k]))
                words[match.first].of[k] = given[k];
    }
    return TRUE;
}
