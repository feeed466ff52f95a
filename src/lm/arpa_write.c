#include "lm/arpa.h"

#include "base/files/staged_file.h"

typedef struct {
    const Ngram *ngram;
    const Vocabulary *words;
    FILE *stream;
    guint length; /* of the n-grams being written */
    WordId path[NGRAM_MAX_ORDER];
} Writer;

static void write_number(FILE *stream, float cost)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    fputs(g_ascii_formatd(text, sizeof text, "%.6f", 0 - cost / BITS_PER_DECADE), stream);
}

/* Writes the n-grams that begin with the `depth` words of the path. `state` may be NULL. */
static void write_below(Writer *writer, guint depth, float cost, const NgramState *state)
{
    if (depth == writer->length) {
        write_number(writer->stream, cost);
        for (guint i = 0; i < depth; i++)
            fprintf(writer->stream, "%c%s", i == 0 ? '\t' : ' ',
                    vocabulary_text(writer->words, writer->path[i]));
        if (state && state->backoff != 0) {
            fputc('\t', writer->stream);
            write_number(writer->stream, state->backoff);
        }
        fputc('\n', writer->stream);
    } else if (state) {
        for (guint32 i = state->first_arc; i < state[1].first_arc; i++) {
            const NgramArc *arc = &writer->ngram->arcs[i];
            const NgramState *longer = ngram_arc_state(writer->ngram, arc);
            writer->path[depth] = ngram_arc_word(arc);
            write_below(writer, depth + 1, longer ? longer->cost : arc->cost, longer);
        }
    }
}

/* The states of one length stand together, and so do their arcs. */
static void write_counts(const Ngram *ngram, FILE *stream)
{
    gsize first_state = 0;
    gsize end_state = ngram->word_count;
    fprintf(stream, "\\data\\\nngram 1=%u\n", ngram->word_count);
    for (guint length = 2; length <= ngram->order; length++) {
        guint32 first = ngram->states[first_state].first_arc;
        guint32 end = ngram->states[end_state].first_arc;
        fprintf(stream, "ngram %u=%u\n", length, end - first);
        first_state = end_state;
        for (guint32 i = first; i < end; i++)
            end_state += ngram_arc_state(ngram, &ngram->arcs[i]) != NULL;
    }
}

gboolean arpa_write(const LanguageModel *model, const char *path, GError **error)
{
    g_autoptr(StagedFile) file = staged_file_open(path, error);
    if (!file)
        return FALSE;
    const Ngram *ngram = model->ngram;
    Writer writer = {
        .ngram = ngram, .words = model->table->words, .stream = staged_file_stream(file)};

    write_counts(ngram, writer.stream);
    for (writer.length = 1; writer.length <= ngram->order; writer.length++) {
        fprintf(writer.stream, "\n\\%u-grams:\n", writer.length);
        for (WordId word = 0; word < ngram->word_count; word++) {
            writer.path[0] = word;
            write_below(&writer, 1, ngram->states[word].cost, &ngram->states[word]);
        }
    }
    fputs("\n\\end\\\n", writer.stream);
    return staged_file_commit(file, error);
}
