#include "lm/storage.h"

#include <math.h>
#include <string.h>

enum { SECTION_HEADER, SECTION_WORDS, SECTION_COSTS, SECTION_FIRST, SECTION_SECOND, SECTION_COUNT };
enum { MAX_SCALE = 100 };

static const ModelFormat ngram_format = {"ngram", 1, SECTION_COUNT};
static const ModelFormat gru_format = {"gru", 1, SECTION_COUNT};

typedef struct {
    guint32 modelled;
    float unlisted_cost;
    guint32 order;
    guint32 embedding;
    guint32 hidden;
} LanguageModelHeader;

typedef struct {
    ARRAY_OF(float) scales;
    ARRAY_OF(gint8) weights;
} RoundedGru;

/* The weights that share a scale. */
static gsize run_length(Matrix matrix)
{
    return matrix.rows > 1 ? matrix.columns : 1;
}

static RoundedGru round_weights(const Gru *gru)
{
    RoundedGru rounded = {0};
    for (gsize m = 0; m < G_N_ELEMENTS(gru->matrices); m++) {
        Matrix matrix = gru->matrices[m];
        gsize length = run_length(matrix);
        for (gsize first = 0; first < matrix_size(matrix); first += length) {
            const float *run = matrix.values + first;
            float scale = 1e-9F;
            for (gsize i = 0; i < length; i++)
                scale = MAX(scale, fabsf(run[i]) / G_MAXINT8);
            array_push(&rounded.scales, scale);
            for (gsize i = 0; i < length; i++)
                array_push(&rounded.weights, (gint8)lrintf(run[i] / scale));
        }
    }
    return rounded;
}

/* Fails if the scales are out of range or not as many as the shape needs. */
static gboolean restore_weights(Gru *gru, const float *scales, gsize scale_count,
                                const gint8 *weights)
{
    gsize used = 0;
    for (gsize m = 0; m < G_N_ELEMENTS(gru->matrices); m++) {
        Matrix matrix = gru->matrices[m];
        gsize length = run_length(matrix);
        for (gsize first = 0; first < matrix_size(matrix); first += length, used++) {
            if (used == scale_count || !(fabsf(scales[used]) <= MAX_SCALE))
                return FALSE;
            for (gsize i = 0; i < length; i++)
                matrix.values[first + i] = scales[used] * (float)*weights++;
        }
    }
    return used == scale_count;
}

static void rounded_clear(RoundedGru *rounded)
{
    array_free(&rounded->scales);
    array_free(&rounded->weights);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RoundedGru, rounded_clear)

void storage_round_gru(Gru *gru)
{
    g_auto(RoundedGru) rounded = round_weights(gru);
    restore_weights(gru, rounded.scales.items, rounded.scales.count, rounded.weights.items);
}

gboolean storage_write(const LanguageModel *model, const char *path, GError **error)
{
    const WordTable *table = model->table;
    g_autoptr(GString) words = g_string_new(NULL);
    for (WordId word = 0; word < table->costs.count; word++)
        g_string_append_len(words, vocabulary_text(table->words, word),
                            (gssize)vocabulary_length(table->words, word) + 1);

    LanguageModelHeader header = {.modelled = table->modelled,
                                  .unlisted_cost = table->unlisted_cost};
    ModelSection sections[SECTION_COUNT] = {
        {&header, sizeof header},
        {words->str, words->len},
        {table->costs.items, table->costs.count * sizeof(float)}};
    const Ngram *ngram = model->ngram;
    if (ngram) {
        header.order = ngram->order;
        sections[SECTION_FIRST] =
            (ModelSection){ngram->states, ngram->state_count * sizeof(NgramState)};
        sections[SECTION_SECOND] = (ModelSection){ngram->arcs, ngram->arc_count * sizeof(NgramArc)};
        return model_file_write(path, &ngram_format, sections, error);
    }
    g_auto(RoundedGru) rounded = round_weights(model->gru);
    header.embedding = model->gru->shape.embedding;
    header.hidden = model->gru->shape.hidden;
    sections[SECTION_FIRST] =
        (ModelSection){rounded.scales.items, rounded.scales.count * sizeof(float)};
    sections[SECTION_SECOND] = (ModelSection){rounded.weights.items, rounded.weights.count};
    return model_file_write(path, &gru_format, sections, error);
}

static gboolean read_word_table(WordTable *table, const ModelFile *file,
                                const LanguageModelHeader *header)
{
    ModelSection words = model_file_section(file, SECTION_WORDS);
    ModelSection costs = model_file_section(file, SECTION_COSTS);
    gsize count = costs.size / sizeof(float);
    const char *next = words.bytes;
    const char *end = next + words.size;

    for (WordId word = 0; word < count; word++) {
        const char *nul = memchr(next, '\0', end - next);
        float cost = ((const float *)costs.bytes)[word];
        if (!nul || !g_utf8_validate_len(next, nul - next, NULL) ||
            vocabulary_intern(table->words, next, nul - next) != word || !cost_is_sound(cost))
            return FALSE;
        array_push(&table->costs, cost);
        next = nul + 1;
    }
    table->modelled = header->modelled;
    table->unlisted_cost = header->unlisted_cost;
    return next == end && header->modelled >= MARK_COUNT && header->modelled <= count &&
           cost_is_sound(header->unlisted_cost);
}

/* Reads what both kinds have. */
static const LanguageModelHeader *open_model(LanguageModel *model, const char *path,
                                             const ModelFormat *format, GError **error)
{
    model->file = model_file_open(path, format, error);
    if (!model->file)
        return NULL;
    model->version = g_strdup_printf("%s %08x", format->kind, model_file_checksum(model->file));
    model->table = word_table_new();

    ModelSection header = model_file_section(model->file, SECTION_HEADER);
    if (header.size == sizeof(LanguageModelHeader) &&
        read_word_table(model->table, model->file, header.bytes))
        return header.bytes;
    model_file_damaged(model->file, error);
    return NULL;
}

gboolean storage_read_ngram(LanguageModel *model, const char *path, GError **error)
{
    const LanguageModelHeader *header = open_model(model, path, &ngram_format, error);
    if (!header)
        return FALSE;
    ModelSection states = model_file_section(model->file, SECTION_FIRST);
    ModelSection arcs = model_file_section(model->file, SECTION_SECOND);
    model->ngram = g_new(Ngram, 1);
    *model->ngram = (Ngram){.order = header->order,
                            .word_count = header->modelled,
                            .state_count = states.size / sizeof(NgramState),
                            .arc_count = arcs.size / sizeof(NgramArc),
                            .states = states.bytes,
                            .arcs = arcs.bytes};
    return ngram_is_sound(model->ngram) || model_file_damaged(model->file, error);
}

gboolean storage_read_gru(LanguageModel *model, const char *path, GError **error)
{
    const LanguageModelHeader *header = open_model(model, path, &gru_format, error);
    if (!header)
        return FALSE;
    ModelSection scales = model_file_section(model->file, SECTION_FIRST);
    ModelSection weights = model_file_section(model->file, SECTION_SECOND);
    GruShape shape = {header->modelled, header->embedding, header->hidden};
    if (MIN(shape.embedding, shape.hidden) < 1 ||
        MAX(shape.embedding, shape.hidden) > GRU_MAX_WIDTH ||
        gru_value_count(shape) != weights.size)
        return model_file_damaged(model->file, error);

    model->gru = gru_new(shape);
    if (!restore_weights(model->gru, scales.bytes, scales.size / sizeof(float), weights.bytes))
        return model_file_damaged(model->file, error);
    model->blas = blas_open(error);
    return model->blas != NULL;
}
