#include "corpus/place.h"

#include <pthread.h>

enum { MOST_LETTERS = 12 };

typedef struct {
    SourceFinder *finder;
    const WordSource **sources; /* by utterance, for its own tokens */
    GHashTable *by_id;          /* RECORDING/UTTERANCE, encoded, to an Utterance */
} CorpusPlaces;

struct Gazetteer {
    const Dataset *dataset;
    gsize corpus_count;
    pthread_mutex_t lock; /* guards all that follows */
    CorpusPlaces *corpora;
    GHashTable *of_alternatives; /* other tokens than an utterance's own, to their sources */
    Arena memory;
    /* The last insertion that was named, so that a long run of them is counted only once. */
    const char *last_op;
    guint32 last_insertion;
};

Gazetteer *gazetteer_new(const Dataset *dataset)
{
    Gazetteer *gazetteer = g_new0(Gazetteer, 1);
    gazetteer->dataset = dataset;
    gazetteer->corpus_count = dataset->corpora.count;
    gazetteer->corpora = g_new0(CorpusPlaces, dataset->corpora.count);
    gazetteer->of_alternatives = g_hash_table_new(NULL, NULL);
    pthread_mutex_init(&gazetteer->lock, NULL);
    return gazetteer;
}

void gazetteer_free(Gazetteer *gazetteer)
{
    for (gsize i = 0; i < gazetteer->corpus_count; i++) {
        g_clear_pointer(&gazetteer->corpora[i].finder, source_finder_free);
        g_clear_pointer(&gazetteer->corpora[i].by_id, g_hash_table_unref);
        g_free(gazetteer->corpora[i].sources);
    }
    g_free(gazetteer->corpora);
    g_hash_table_unref(gazetteer->of_alternatives);
    arena_clear(&gazetteer->memory);
    pthread_mutex_destroy(&gazetteer->lock);
    g_free(gazetteer);
}

static const WordSource *find_sources(Gazetteer *gazetteer, const Corpus *corpus,
                                      const Utterance *utterance, const Token *tokens,
                                      guint32 count)
{
    CorpusPlaces *places = &gazetteer->corpora[corpus - gazetteer->dataset->corpora.items];
    pthread_mutex_lock(&gazetteer->lock);
    if (!places->finder) {
        places->finder = source_finder_new(gazetteer->dataset, corpus);
        places->sources = g_new0(const WordSource *, corpus->utterances.count);
    }
    gboolean own = tokens == utterance->tokens;
    const WordSource **slot = &places->sources[utterance - corpus->utterances.items];
    const WordSource *found = own ? *slot : g_hash_table_lookup(gazetteer->of_alternatives, tokens);
    if (!found && count) {
        WordSource *sources = arena_alloc(&gazetteer->memory, count * sizeof *sources);
        source_finder_run(places->finder, utterance->text, tokens, count, sources);
        if (own)
            *slot = sources;
        else
            g_hash_table_insert(gazetteer->of_alternatives, (void *)tokens, sources);
        found = sources;
    }
    pthread_mutex_unlock(&gazetteer->lock);
    return found;
}

/* A hyphen is encoded only at the very start, where a spreadsheet would see a formula. */
static GString *append_name(GString *out, const char *name)
{
    while (*name) {
        gsize plain = 0;
        while (g_ascii_isalnum(name[plain]) || (guchar)name[plain] >= 0x80 || name[plain] == '_' ||
               name[plain] == '.' || (name[plain] == '-' && out->len + plain > 0))
            plain++;
        g_string_append_len(out, name, (gssize)plain);
        name += plain;
        if (*name)
            g_string_append_printf(out, "%%%02X", (guchar)*name++);
    }
    return out;
}

static GString *append_utterance(GString *out, const char *recording, const char *id)
{
    return append_name(g_string_append_c(append_name(out, recording), '/'), id);
}

static void append_number(GString *out, char sign, guint32 number)
{
    char digits[16];
    char *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    *--first = sign;
    g_string_append_len(out, first, digits + sizeof digits - first);
}

static gssize measure_letters(const char *text)
{
    const char *end = text;
    for (guint i = 0; i < MOST_LETTERS && g_unichar_isalnum(g_utf8_get_char(end)); i++)
        end = g_utf8_next_char(end);
    return end - text;
}

static guint32 number_insertion(Gazetteer *gazetteer, const char *ops, guint32 pair)
{
    pthread_mutex_lock(&gazetteer->lock);
    const char *op = ops + pair;
    while (op != gazetteer->last_op && op > ops && op[-1] == 'I')
        op--;
    guint32 number = ops + pair - op + (op == gazetteer->last_op ? gazetteer->last_insertion : 1);
    gazetteer->last_op = ops + pair;
    gazetteer->last_insertion = number;
    pthread_mutex_unlock(&gazetteer->lock);
    return number;
}

const char *gazetteer_name(Gazetteer *gazetteer, GString *out, const Corpus *corpus,
                           const System *system, const Result *result, guint32 pair,
                           guint32 ref_index)
{
    const Utterance *utterance = &corpus->utterances.items[result->utterance];
    guint32 count = counts_ref_words(result->counts);
    g_string_append_c(append_name(g_string_truncate(out, 0), corpus->name), '/');
    append_utterance(out, vocabulary_text(gazetteer->dataset->names, utterance->recording),
                     utterance->id);
    if (ref_index < count) {
        WordSource source =
            find_sources(gazetteer, corpus, utterance, result->alignment->ref, count)[ref_index];
        append_number(out, '#', source.position);
        if (source.part > 1)
            append_number(out, '.', source.part);
        const char *letters = utterance->text + source.letter;
        g_string_append_len(g_string_append_c(out, ':'), letters, measure_letters(letters));
    } else {
        g_string_append(out, "#end");
    }
    if (result->alignment->ops[pair] == 'I')
        append_number(append_name(g_string_append_c(out, '+'), system->name), '+',
                      number_insertion(gazetteer, result->alignment->ops, pair));
    return out->str;
}

static guint32 read_number(const char *digits, guint32 absent)
{
    return *digits ? (guint32)g_ascii_strtoull(digits, NULL, 10) : absent;
}

gboolean place_name_parse(const char *text, PlaceName *name, GError **error)
{
    enum { CORPUS = 1, RECORDING, UTTERANCE, POSITION, PART, LETTERS, SYSTEM, INSERTION };
    static GRegex *form;
    if (g_once_init_enter(&form))
        g_once_init_leave(
            &form, g_regex_new("^\\s*([^/#]+)/([^/#]*)/([^/#]*)#"
                               "(?:end|([1-9][0-9]{0,8})(?:\\.([1-9][0-9]{0,8}))?:([^+\\s]*))"
                               "(?:\\+([^+]+)\\+([1-9][0-9]{0,8}))?()\\s*$",
                               0, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (g_utf8_validate(text, -1, NULL) && g_regex_match(form, text, 0, &match)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        *name = (PlaceName){g_uri_unescape_string(parts[CORPUS], NULL),
                            g_uri_unescape_string(parts[RECORDING], NULL),
                            g_uri_unescape_string(parts[UTTERANCE], NULL),
                            read_number(parts[POSITION], 0),
                            read_number(parts[PART], 1),
                            g_strdup(parts[LETTERS]),
                            *parts[SYSTEM] ? g_uri_unescape_string(parts[SYSTEM], NULL) : NULL,
                            read_number(parts[INSERTION], 0)};
        if (name->corpus && name->recording && name->utterance &&
            (name->insertion ? name->system != NULL : name->position > 0))
            return TRUE;
    }
    return fail(error, _("“%s” is no place; copy one whole from the column “place”"), text);
}

void place_name_clear(PlaceName *name)
{
    g_free(name->corpus);
    g_free(name->recording);
    g_free(name->utterance);
    g_free(name->letters);
    g_free(name->system);
}

static const Utterance *look_up_utterance(Gazetteer *gazetteer, gsize index, const PlaceName *name)
{
    const Corpus *corpus = &gazetteer->dataset->corpora.items[index];
    CorpusPlaces *places = &gazetteer->corpora[index];
    g_autoptr(GString) key = g_string_new(NULL);
    pthread_mutex_lock(&gazetteer->lock);
    if (!places->by_id) {
        places->by_id = g_hash_table_new(g_str_hash, g_str_equal);
        for (gsize i = corpus->utterances.count; i-- > 0;) {
            Utterance *utterance = &corpus->utterances.items[i];
            append_utterance(g_string_truncate(key, 0),
                             vocabulary_text(gazetteer->dataset->names, utterance->recording),
                             utterance->id);
            g_hash_table_insert(places->by_id, arena_string(&gazetteer->memory, key->str, key->len),
                                utterance);
        }
    }
    pthread_mutex_unlock(&gazetteer->lock);
    return g_hash_table_lookup(
        places->by_id,
        append_utterance(g_string_truncate(key, 0), name->recording, name->utterance)->str);
}

/* The byte at the name's position; the text's length if that lies at or past its end. */
static guint32 byte_of(const PlaceName *name, const char *text)
{
    const char *at = text;
    for (guint32 position = 1; *at && position != name->position; position++)
        at = g_utf8_next_char(at);
    return at - text;
}

const Utterance *gazetteer_find_utterance(Gazetteer *gazetteer, const PlaceName *name,
                                          const Corpus **corpus)
{
    for (gsize i = 0; i < gazetteer->dataset->corpora.count; i++) {
        *corpus = &gazetteer->dataset->corpora.items[i];
        const Utterance *utterance = g_str_equal((*corpus)->name, name->corpus)
                                         ? look_up_utterance(gazetteer, i, name)
                                         : NULL;
        if (!utterance)
            continue;
        const char *letters = utterance->text + byte_of(name, utterance->text);
        gboolean same = measure_letters(letters) == (gssize)strlen(name->letters) &&
                        g_str_has_prefix(letters, name->letters);
        return same ? utterance : NULL;
    }
    return NULL;
}

/* The word with the name's position and part. Other options may have cut the text elsewhere, so
 * failing that it is the last word that holds the position, and failing that the next word, or
 * `count`; then `*held` is FALSE. */
static guint32 find_index(const PlaceName *name, const char *text, const WordSource *sources,
                          guint32 count, gboolean *held)
{
    guint32 byte = byte_of(name, text);
    guint32 holder = count;
    guint32 next = count;
    for (guint32 i = 0; i < count && name->position; i++) {
        if (sources[i].position == name->position && sources[i].part == name->part) {
            *held = TRUE;
            return i;
        }
        if (sources[i].start <= byte && byte < sources[i].end)
            holder = i;
        if (next == count && sources[i].start > byte)
            next = i;
    }
    *held = holder < count;
    return *held ? holder : next;
}

const WordSource *gazetteer_find_word(Gazetteer *gazetteer, const PlaceName *name,
                                      const Corpus *corpus, const Utterance *utterance,
                                      guint32 *index)
{
    const WordSource *sources =
        find_sources(gazetteer, corpus, utterance, utterance->tokens, utterance->token_count);
    gboolean held;
    *index = find_index(name, utterance->text, sources, utterance->token_count, &held);
    return held ? &sources[*index] : NULL;
}

gboolean gazetteer_find_pair(Gazetteer *gazetteer, const PlaceName *name, const Corpus *corpus,
                             const System *system, const Result *result, guint32 *pair)
{
    const Utterance *utterance = &corpus->utterances.items[result->utterance];
    guint32 count = counts_ref_words(result->counts);
    gboolean held;
    guint32 index = find_index(
        name, utterance->text,
        find_sources(gazetteer, corpus, utterance, result->alignment->ref, count), count, &held);
    if (name->system ? !g_str_equal(name->system, system->name) : !held)
        return FALSE;

    const char *ops = result->alignment->ops;
    guint32 gap = 0;
    for (; index > 0; gap++)
        index -= ops[gap] != 'I';
    guint32 word = gap;
    while (word < counts_pairs(result->counts) && ops[word] == 'I')
        word++;
    *pair = name->system ? gap + name->insertion - 1 : word;
    return name->insertion <= word - gap;
}
