/* Reads line by line, as such files run to gigabytes. */
#include "lm/arpa.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    MAX_LINE_BYTES = 1 << 16,
    MAX_NGRAMS = 200 * 1000 * 1000,
    MAX_IDLE_LINES = 100 * 1000, /* blank ones, and comments before \data\ */
    MAX_FIELDS = NGRAM_MAX_ORDER + 3,
};

#define BLANKS " \t\r\n"

typedef struct {
    const char *path;
    gzFile stream;
    guint line;
    guint idle_lines;
    char *text; /* the current line without the blanks around it; NULL at the end of the file */
    WordTable *table;
    guint order;
    guint64 declared[NGRAM_MAX_ORDER];
    NgramLevel levels[NGRAM_MAX_ORDER];
    char buffer[MAX_LINE_BYTES + 2];
} ArpaReader;

/* Moves to the next line that is not blank. */
static gboolean advance(ArpaReader *reader, GError **error)
{
    while (reader->idle_lines < MAX_IDLE_LINES) {
        reader->text = gzgets(reader->stream, reader->buffer, sizeof reader->buffer);
        if (!reader->text) {
            int code = Z_OK;
            const char *problem = gzerror(reader->stream, &code);
            return code == Z_OK || fail(error, _("cannot read the language model %s"), problem);
        }
        reader->line++;
        if (strlen(reader->text) > MAX_LINE_BYTES)
            return fail_at(error, reader->path, reader->line,
                           _("this line is longer than %d bytes, so this is no ARPA file"),
                           MAX_LINE_BYTES);
        if (reader->line == 1 && g_str_has_prefix(reader->text, "\xEF\xBB\xBF"))
            reader->text += 3;
        if (*g_strstrip(reader->text))
            return TRUE;
        reader->idle_lines++;
    }
    reader->text = NULL;
    return TRUE;
}

static gboolean expect(const ArpaReader *reader, const char *wanted, GError **error)
{
    return g_strcmp0(reader->text, wanted) == 0 ||
           fail_at(error, reader->path, reader->line,
                   _("“%s” should come here; the file is cut short or its counts are wrong"),
                   wanted);
}

static gboolean skip_preamble(ArpaReader *reader, GError **error)
{
    for (;; reader->idle_lines++) {
        if (!advance(reader, error))
            return FALSE;
        if (!reader->text)
            return fail_at(error, reader->path, 0,
                           _("this is neither an ARPA file nor a trained language model; make one "
                             "with “misheard train ngram”"));
        if (g_str_equal(reader->text, "\\data\\"))
            return advance(reader, error);
        if (g_str_equal(reader->text, "iARPA") || g_str_has_prefix(reader->text, "qARPA"))
            return fail_at(error, reader->path, reader->line,
                           _("this is one of IRSTLM's own formats; write plain ARPA with "
                             "“compile-lm --text=yes”"));
    }
}

/* Reads the lines "ngram N=COUNT". */
static gboolean read_counts(ArpaReader *reader, GError **error)
{
    guint64 total = 0;
    while (reader->text && g_str_has_prefix(reader->text, "ngram")) {
        char *rest = NULL;
        guint64 length = g_ascii_strtoull(reader->text + strlen("ngram"), &rest, 10);
        guint64 count = 0;
        rest = g_strchug(rest);
        if (length != reader->order + 1 || *rest != '=' ||
            !g_ascii_string_to_unsigned(g_strchug(rest + 1), 10, 0, G_MAXINT64, &count, NULL))
            break;
        total += count;
        if (length > NGRAM_MAX_ORDER || total > MAX_NGRAMS)
            return fail_at(error, reader->path, reader->line,
                           _("a model may have an order of %d and %d n-grams; prune this one"),
                           NGRAM_MAX_ORDER, MAX_NGRAMS);
        reader->declared[reader->order++] = count;
        if (!advance(reader, error))
            return FALSE;
    }
    return (reader->order > 0 && (!reader->text || reader->text[0] == '\\')) ||
           fail_at(error, reader->path, reader->line, _("“ngram %u=COUNT” should come here"),
                   reader->order + 1);
}

static gboolean parse_cost(const char *field, float *cost)
{
    char *end = NULL;
    double value = g_ascii_strtod(field, &end);
    double bits = (value < ARPA_NEVER ? ARPA_NEVER : value) * -BITS_PER_DECADE;
    if (*end || !cost_is_sound(bits))
        return FALSE;
    *cost = (float)bits;
    return TRUE;
}

static const char *standard_spelling(const char *word)
{
    return g_str_equal(word, "<UNK>") ? "<unk>" : word;
}

static gboolean add_unigram(ArpaReader *reader, const char *word, NgramEntry entry, GError **error)
{
    NgramLevel *unigrams = &reader->levels[0];
    if (!g_utf8_validate(word, -1, NULL))
        return fail_at(error, reader->path, reader->line,
                       _("this word is not in UTF-8; convert the file with iconv"));
    word = standard_spelling(word);
    entry.word = vocabulary_intern(reader->table->words, word, strlen(word));
    if (entry.word == unigrams->count)
        array_push(unigrams, entry);
    else if (isnan(unigrams->items[entry.word].cost))
        unigrams->items[entry.word] = entry;
    else
        return fail_at(error, reader->path, reader->line, _("“%s” is listed twice"), word);
    return TRUE;
}

static gboolean add_longer(ArpaReader *reader, char **words, guint length, NgramEntry entry,
                           GError **error)
{
    for (guint n = 0;; n++) {
        const char *word = standard_spelling(words[n]);
        const NgramLevel *level = &reader->levels[n];
        entry.word = vocabulary_find(reader->table->words, word, strlen(word));
        if (entry.word == NO_WORD)
            return fail_at(error, reader->path, reader->line, _("“%s” is not among the 1-grams"),
                           word);
        if (n + 1 == length)
            break;
        const NgramEntry *start = level->count ? bsearch(&entry, level->items, level->count,
                                                         sizeof entry, ngram_entry_compare)
                                               : NULL;
        if (!start)
            return fail_at(error, reader->path, reader->line,
                           _("the start of this n-gram is not among the %u-grams"), n + 1);
        entry.context = (guint32)(start - level->items);
    }
    array_push(&reader->levels[length - 1], entry);
    return TRUE;
}

static gboolean read_entry(ArpaReader *reader, guint length, GError **error)
{
    char *fields[MAX_FIELDS] = {0};
    char *rest = NULL;
    guint count = 0;
    for (char *field = strtok_r(reader->text, BLANKS, &rest); field && count < MAX_FIELDS;
         field = strtok_r(NULL, BLANKS, &rest))
        fields[count++] = field;

    NgramEntry entry = {0};
    if (count < length + 1 || count > length + 2 || !parse_cost(fields[0], &entry.cost) ||
        (count == length + 2 && !parse_cost(fields[length + 1], &entry.backoff)))
        return fail_at(error, reader->path, reader->line,
                       _("this line should hold a log probability, a %u-gram and perhaps a "
                         "back-off weight"),
                       length);
    return length == 1 ? add_unigram(reader, fields[1], entry, error)
                       : add_longer(reader, fields + 1, length, entry, error);
}

static gboolean read_level(ArpaReader *reader, guint length, GError **error)
{
    g_autofree char *heading = g_strdup_printf("\\%u-grams:", length);
    if (!expect(reader, heading, error) || !advance(reader, error))
        return FALSE;
    for (guint64 i = 0; i < reader->declared[length - 1]; i++) {
        if (!reader->text || reader->text[0] == '\\')
            return fail_at(
                error, reader->path, reader->line,
                _("there are fewer %u-grams than the file declares; it may be cut short"), length);
        if (!read_entry(reader, length, error) || !advance(reader, error))
            return FALSE;
    }
    NgramLevel *level = &reader->levels[length - 1];
    if (level->count > 1)
        qsort(level->items, level->count, sizeof *level->items, ngram_entry_compare);
    for (gsize i = 1; i < level->count; i++)
        if (ngram_entry_compare(&level->items[i - 1], &level->items[i]) == 0)
            return fail_at(error, reader->path, 0, _("a %u-gram that ends in “%s” is listed twice"),
                           length, vocabulary_text(reader->table->words, level->items[i].word));
    return TRUE;
}

static gboolean read_all(ArpaReader *reader, GError **error)
{
    for (WordId mark = 0; mark < MARK_COUNT; mark++)
        array_push(&reader->levels[0], (NgramEntry){.word = mark, .cost = NAN});
    if (!skip_preamble(reader, error) || !read_counts(reader, error))
        return FALSE;
    for (guint length = 1; length <= reader->order; length++)
        if (!read_level(reader, length, error))
            return FALSE;
    /* Reading on lets zlib check its checksum. */
    return expect(reader, "\\end\\", error) && advance(reader, error) &&
           (reader->levels[0].count > MARK_COUNT ||
            fail_at(error, reader->path, 0, _("this model has no words")));
}

/* Unknown words, and marks that the file lacks or rules out, are as likely as its rarest word. */
static void fill_word_table(WordTable *table, NgramLevel *unigrams)
{
    const float never = (float)((ARPA_NEVER + 1) * -BITS_PER_DECADE);
    float rarest = 0;
    for (gsize word = MARK_COUNT; word < unigrams->count; word++)
        if (unigrams->items[word].cost < never)
            rarest = MAX(rarest, unigrams->items[word].cost);
    for (gsize word = 0; word < unigrams->count; word++) {
        float *cost = &unigrams->items[word].cost;
        if (isnan(*cost) || (word == MARK_UNKNOWN && *cost >= never))
            *cost = rarest;
        array_push(&table->costs, *cost);
    }
    table->modelled = (guint32)unigrams->count;
    table->unlisted_cost = MAX(rarest, unigrams->items[MARK_UNKNOWN].cost);
}

static guint32 checksum_of(const ArpaReader *reader)
{
    uLong checksum = 0;
    for (WordId word = 0; word < reader->levels[0].count; word++)
        checksum = crc32_z(checksum, (const Bytef *)vocabulary_text(reader->table->words, word),
                           vocabulary_length(reader->table->words, word) + 1);
    for (guint n = 0; n < reader->order && reader->levels[n].count > 0; n++)
        checksum = crc32_z(checksum, (const Bytef *)reader->levels[n].items,
                           reader->levels[n].count * sizeof(NgramEntry));
    return (guint32)checksum;
}

gboolean arpa_read(LanguageModel *model, const char *path, GError **error)
{
    g_autofree ArpaReader *reader = g_new0(ArpaReader, 1);
    reader->path = path;
    reader->stream = gzopen(path, "rbe");
    if (!reader->stream)
        return fail_at(error, path, 0, _("cannot open this language model: %s"), g_strerror(errno));
    reader->table = model->table = word_table_new();

    gboolean whole = read_all(reader, error);
    if (whole) {
        fill_word_table(model->table, &reader->levels[0]);
        model->ngram = ngram_new(reader->levels, reader->order);
        model->version = g_strdup_printf("arpa %08x", checksum_of(reader));
    }
    gzclose(reader->stream);
    for (guint n = 0; n < NGRAM_MAX_ORDER; n++)
        array_free(&reader->levels[n]);
    return whole;
}
