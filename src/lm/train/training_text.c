#include "lm/train/training_text.h"

#include "lang/train/treebank.h"
#include "lm/model.h"
#include "text/normalizer.h"

#include <string.h>

enum { SEED = 1 };

#define JOINING_CHANCE 0.3
/* The count that a list's first word is taken to have beyond the text's; its Nth has an Nth. */
#define LISTED_COUNT 20.0

/* The least share of all words that each class is brought up to. */
static const double least_rates[CLASS_COUNT] = {0.015, 0.004};

typedef struct {
    const TrainingTextOptions *options;
    Normalizer *normalizer;
    Wording wording;
    Sentences *text;
    WordIds written; /* the treebanks' sentences, each followed by NO_WORD */
} TextCollector;

/* The words of one class that may be added, and how often. */
typedef struct {
    WordIds words;
    ARRAY_OF(double) running_weights;
    double shortfall; /* how many to add */
} Fillers;

static void keep_first_alternatives(Wording *wording)
{
    if (!wording->has_brackets)
        return;
    Places places = {0};
    wording_first_alternatives(wording, &places);
    for (gsize i = 0; i < places.count; i++)
        wording->words.items[i] = wording->words.items[places.items[i]];
    wording->words.count = places.count;
    array_free(&places);
}

/* Leaves the text's words in the wording. */
static gboolean normalize(TextCollector *gathering, const char *text, gsize length, GError **error)
{
    wording_reset(&gathering->wording);
    return normalizer_append(gathering->normalizer, text, length, 0, &gathering->wording, error);
}

static gboolean add_transcript(TextCollector *gathering, const char *path, GError **error)
{
    g_autoptr(Transcript) transcript =
        transcript_read(path, SIDE_REFERENCE, gathering->options->read, error);
    if (!transcript)
        return FALSE;
    normalizer_forget(gathering->normalizer);
    for (gsize i = 0; i < transcript->segments.count; i++) {
        const Segment *segment = &transcript->segments.items[i];
        if (segment->flags & SEGMENT_IGNORED)
            continue;
        wording_reset(&gathering->wording);
        if (!normalizer_append_segment(gathering->normalizer, transcript, segment,
                                       &gathering->wording, error))
            return FALSE;
        keep_first_alternatives(&gathering->wording);
        sentences_add(gathering->text, gathering->wording.words.items,
                      gathering->wording.words.count);
    }
    return TRUE;
}

static gboolean add_treebank(TextCollector *gathering, const char *path, GError **error)
{
    g_auto(Treebank) treebank = {0};
    g_autoptr(Vocabulary) words = vocabulary_new();
    g_autoptr(GString) line = g_string_new(NULL);
    if (!treebank_read(&treebank, path, gathering->options->lang, words, error))
        return FALSE;

    for (gsize sentence = 0; sentence < treebank.ends.count; sentence++) {
        gsize count = 0;
        const Token *tokens = treebank_sentence(&treebank, sentence, &count);
        g_string_truncate(line, 0);
        for (gsize i = 0; i < count; i++)
            g_string_append_c(g_string_append(line, vocabulary_text(words, tokens[i].word)), ' ');
        if (!normalize(gathering, line->str, line->len, error)) {
            g_prefix_error(error, "%s: ", path);
            return FALSE;
        }
        const Wording *wording = &gathering->wording;
        if (!gathering->options->as_speech) {
            sentences_add(gathering->text, wording->words.items, wording->words.count);
            continue;
        }
        for (gsize i = 0; i < wording->words.count; i++)
            array_push(&gathering->written, wording->words.items[i]);
        array_push(&gathering->written, NO_WORD);
    }
    return TRUE;
}

static gsize count_word(const WordIds *words, WordId word)
{
    gsize count = 0;
    for (gsize i = 0; i < words->count; i++)
        count += words->items[i] == word;
    return count;
}

static gboolean find_fillers(TextCollector *gathering, guint word_class, Fillers *fillers,
                             GError **error)
{
    g_auto(GStrv) list = language_model_class_list(gathering->options->lang, word_class, error);
    if (!list)
        return FALSE;
    double weight = 0;
    fillers->shortfall = least_rates[word_class] * (double)gathering->written.count;
    for (guint rank = 0; list[rank]; rank++) {
        if (!normalize(gathering, list[rank], strlen(list[rank]), error))
            return FALSE;
        if (gathering->wording.words.count != 1)
            continue;
        WordId word = gathering->wording.words.items[0];
        if (count_word(&fillers->words, word) > 0)
            continue;
        double seen = (double)count_word(&gathering->written, word);
        fillers->shortfall -= seen;
        array_push(&fillers->words, word);
        weight += seen + LISTED_COUNT / (double)fillers->words.count;
        array_push(&fillers->running_weights, weight);
    }
    return TRUE;
}

/* Adds a filler to the turn, or none, so that `chances` calls make up the shortfall. */
static gboolean maybe_add(WordIds *turn, const Fillers *fillers, gsize chances, GRand *random)
{
    gsize count = fillers->words.count;
    if (count == 0 || g_rand_double(random) * (double)chances >= fillers->shortfall)
        return FALSE;
    double drawn = g_rand_double(random) * fillers->running_weights.items[count - 1];
    gsize chosen = 0;
    while (fillers->running_weights.items[chosen] < drawn)
        chosen++;
    array_push(turn, fillers->words.items[chosen]);
    return TRUE;
}

static void maybe_end_turn(Sentences *text, WordIds *turn, GRand *random)
{
    if (g_rand_double(random) < JOINING_CHANCE)
        return;
    sentences_add(text, turn->items, turn->count);
    turn->count = 0;
}

/* Hesitations go anywhere; a backchannel is a sentence of its own. */
static void speak(const WordIds *written, const Fillers *fillers, Sentences *text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    gsize sentence_count = count_word(written, NO_WORD);
    WordIds turn = {0};

    for (gsize i = 0; i < written->count; i++) {
        if (written->items[i] != NO_WORD) {
            maybe_add(&turn, &fillers[CLASS_HESITATION], written->count - sentence_count, random);
            array_push(&turn, written->items[i]);
            continue;
        }
        maybe_end_turn(text, &turn, random);
        if (maybe_add(&turn, &fillers[CLASS_BACKCHANNEL], sentence_count, random))
            maybe_end_turn(text, &turn, random);
    }
    sentences_add(text, turn.items, turn.count);
    array_free(&turn);
}

static gboolean add_written_as_speech(TextCollector *gathering, GError **error)
{
    Fillers fillers[CLASS_COUNT] = {0};
    gboolean found = TRUE;
    for (guint i = 0; found && i < CLASS_COUNT; i++)
        found = find_fillers(gathering, i, &fillers[i], error);
    if (found)
        speak(&gathering->written, fillers, gathering->text);
    for (guint i = 0; i < CLASS_COUNT; i++) {
        array_free(&fillers[i].words);
        array_free(&fillers[i].running_weights);
    }
    return found;
}

Sentences *training_text_read(const char *const *paths, const TrainingTextOptions *options,
                              GError **error)
{
    g_autoptr(TextRules) rules =
        text_rules_load(&(TextOptions){.profile = PROFILE_STANDARD, .lang = options->lang}, error);
    if (!rules)
        return NULL;
    g_autoptr(Sentences) text = sentences_new();
    g_autoptr(Normalizer) normalizer = normalizer_new(rules, text->vocabulary);
    TextCollector gathering = {.options = options, .normalizer = normalizer, .text = text};

    gboolean done = TRUE;
    for (const char *const *path = paths; done && *path; path++)
        done = treebank_has_name(*path) ? add_treebank(&gathering, *path, error)
                                        : add_transcript(&gathering, *path, error);
    done = done && add_written_as_speech(&gathering, error);
    done = done && (text->words.count > 0 || fail_at(error, paths[0], 0, _("there are no words")));
    wording_clear(&gathering.wording);
    array_free(&gathering.written);
    return done ? g_steal_pointer(&text) : NULL;
}
