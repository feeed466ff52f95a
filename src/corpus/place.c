#include "corpus/place.h"

#include <pthread.h>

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
        source_finder_run(places->finder, utterance, tokens, count, sources);
        if (own)
            *slot = sources;
        else
            g_hash_table_insert(gazetteer->of_alternatives, (void *)tokens, sources);
        found = sources;
    }
    pthread_mutex_unlock(&gazetteer->lock);
    return found;
}

static GString *append_utterance(GString *out, const char *recording, const char *id)
{
    return place_name_append(g_string_append_c(place_name_append(out, recording), '/'), id);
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
    g_string_append_c(place_name_append(g_string_truncate(out, 0), corpus->name), '/');
    append_utterance(out, vocabulary_text(gazetteer->dataset->names, utterance->recording),
                     utterance->id);
    if (ref_index < count) {
        WordSource source =
            find_sources(gazetteer, corpus, utterance, result->alignment->ref, count)[ref_index];
        append_number(out, '#', source.position);
        if (source.part > 1)
            append_number(out, '.', source.part);
        const char *letters = utterance->text + source.letter;
        g_string_append_len(g_string_append_c(out, ':'), letters,
                            place_name_measure_letters(letters));
    } else {
        g_string_append(out, "#end");
    }
    if (result->alignment->ops[pair] == 'I')
        append_number(place_name_append(g_string_append_c(out, '+'), system->name), '+',
                      number_insertion(gazetteer, result->alignment->ops, pair));
    return out->str;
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
        return place_name_fits(name, utterance->text) ? utterance : NULL;
    }
    return NULL;
}

/* The word with the name's position and part. Other options may have cut the text elsewhere, so
 * failing that it is the last word that holds the position, and failing that the next word, or
 * `count`; then `*held` is FALSE. */
static guint32 find_index(const PlaceName *name, const char *text, const WordSource *sources,
                          guint32 count, gboolean *held)
{
    guint32 byte = place_name_byte(name, text);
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
