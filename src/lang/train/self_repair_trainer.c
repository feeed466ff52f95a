#include "lang/train/self_repair_trainer.h"

#include "lang/hash.h"
#include "lang/labeller.h"
#include "lang/self_repair.h"
#include "read/source.h"
#include "text/normalizer.h"

#include <math.h>
#include <string.h>

/* The model is the mean of the last epochs, since each ends wherever its last onsets pushed it. */
enum { EPOCHS = 20, AVERAGED_EPOCHS = 14, INVENTED_PERCENT = 8, SEED = 1 };
/* Half of the sentences are run together in groups of this many, as unpunctuated turns are. */
enum { RUN_ON = 3 };
static const double RATE = 0.1, DECAY = 0.005;

/* A word at which a repair may begin. The labels mark words, not repairs, so within a run of marked
 * words several readings can be right. */
typedef struct {
    guint32 first; /* of its candidates */
    guint8 count;
    guint8 right;         /* a bit for each candidate that agrees with the labels */
    guint8 may_be_fluent; /* it agrees with them that no repair begins here */
} Onset;
G_STATIC_ASSERT(LONGEST_REPARANDUM <= 8);

struct SelfRepairTrainer {
    ARRAY_OF(Onset) onsets;
    ARRAY_OF(Reparandum) candidates;
    GRand *random;
};

/* One file's reader, with the sentence at hand. */
typedef struct {
    SelfRepairTrainer *trainer;
    Normalizer *normalizer;
    Labeller *labeller;
    Wording wording;
    Clause clause;
    ARRAY_OF(Token) tokens;
    ARRAY_OF(guint8) marked; /* in step with the tokens */
    gboolean has_marks;
    WordId hesitation;
    Token latest[POS_COUNT]; /* for each tag, the content word that was new last */
} MarkedTalkReader;

SelfRepairTrainer *self_repair_trainer_new(void)
{
    SelfRepairTrainer *trainer = g_new0(SelfRepairTrainer, 1);
    trainer->random = g_rand_new_with_seed(SEED);
    return trainer;
}

void self_repair_trainer_free(SelfRepairTrainer *trainer)
{
    array_free(&trainer->onsets);
    array_free(&trainer->candidates);
    g_rand_free(trainer->random);
    g_free(trainer);
}

/* `run` is the number of marked words just before the onset. */
static void add_onset(SelfRepairTrainer *trainer, const Clause *clause, gsize at, gsize run,
                      gboolean run_goes_on)
{
    array_reserve(&trainer->candidates, LONGEST_REPARANDUM);
    Reparandum *candidates = trainer->candidates.items + trainer->candidates.count;
    Onset onset = {trainer->candidates.count, clause_list_reparanda(clause, at, candidates), 0,
                   !run || run_goes_on};
    for (guint i = 0; i < onset.count && candidates[i].length <= run; i++) {
        const ClauseWord *start = &clause->words[at - candidates[i].length];
        gboolean is_copied = start->stem == clause->words[at].stem;
        if (is_copied || candidates[i].length == run || start->interregnum)
            onset.right |= 1U << i;
        onset.may_be_fluent &= !is_copied;
    }
    if (!onset.count || (!onset.right && !onset.may_be_fluent))
        return;
    trainer->candidates.count += onset.count;
    array_push(&trainer->onsets, onset);
}

/* Labels the sentence, and adds the onsets from token `first` to token `last`. */
static void add_onsets(MarkedTalkReader *reader, gsize first, gsize last)
{
    for (gsize i = 0; i < reader->tokens.count; i++)
        reader->tokens.items[i].pos = POS_NONE;
    labeller_label(reader->labeller, reader->tokens.items, reader->tokens.count);
    const TaggerPhrase *phrase = labeller_phrase(reader->labeller);
    Clause *clause = &reader->clause;
    clause_read(clause, phrase);
    for (gsize at = 0, run = 0; at < clause->count; at++) {
        gsize token = phrase->words[clause->words[at].word].first;
        if (token >= first && token <= last)
            add_onset(reader->trainer, clause, at, run, reader->marked.items[token]);
        run = reader->marked.items[token] ? run + 1 : 0;
    }
}

static void insert_marked(MarkedTalkReader *reader, gsize at, WordId word)
{
    gsize moved = reader->tokens.count - at;
    array_push(&reader->tokens, (Token){0});
    array_push(&reader->marked, FALSE);
    memmove(&reader->tokens.items[at + 1], &reader->tokens.items[at], moved * sizeof(Token));
    memmove(&reader->marked.items[at + 1], &reader->marked.items[at], moved);
    reader->tokens.items[at] = (Token){.word = word};
    reader->marked.items[at] = TRUE;
}

/* Editors seldom cut a content word that the speaker corrected, so such repairs are made up: "we
 * drove" becomes "we went we drove", with a rare word of the same tag. Only verbs go without a
 * hesitation, as fluent speech has many a "the day the war ended". */
static void invent_correction(MarkedTalkReader *reader)
{
    gsize count = reader->tokens.count;
    if (count < 2 || memchr(reader->marked.items, TRUE, count))
        return;
    GRand *random = reader->trainer->random;
    gsize at = g_rand_int_range(random, 0, (gint32)count - 1);
    Token lead = reader->tokens.items[at];
    Token right = reader->tokens.items[at + 1];
    if (token_category(lead) != CATEGORY_FUNCTION || token_category(right) != CATEGORY_CONTENT)
        return;
    Token wrong = reader->latest[right.pos];
    if (right.word > reader->latest[right.pos].word)
        reader->latest[right.pos] = right;
    if (!wrong.pos || g_rand_int_range(random, 0, 100) >= INVENTED_PERCENT)
        return;
    insert_marked(reader, at, lead.word);
    insert_marked(reader, at + 1, wrong.word);
    if (right.pos != POS_VERB || g_rand_boolean(random))
        insert_marked(reader, at + 2, reader->hesitation);
    gsize onset = at + reader->tokens.count - count;
    add_onsets(reader, onset, onset);
}

static void end_sentence(MarkedTalkReader *reader)
{
    add_onsets(reader, 0, reader->tokens.count);
    invent_correction(reader);
    reader->tokens.count = reader->marked.count = 0;
}

static gboolean read_word(MarkedTalkReader *reader, char *line, GError **error)
{
    const char *word = strsep(&line, "\t");
    gboolean marked = line && g_ascii_strcasecmp(g_strchug(line), "reparandum") == 0;
    reader->has_marks |= marked;
    wording_reset(&reader->wording);
    if (!normalizer_append(reader->normalizer, word, strlen(word), FALSE, &reader->wording, error))
        return FALSE;
    for (gsize i = 0; i < reader->wording.words.count; i++) {
        array_push(&reader->tokens, (Token){.word = reader->wording.words.items[i]});
        array_push(&reader->marked, marked);
    }
    return TRUE;
}

static gboolean read_lines(MarkedTalkReader *reader, char *text, const char *path, GError **error)
{
    g_autoptr(GError) problem = NULL;
    guint number = 1;
    guint sentences = 0;
    for (char *line; (line = strsep(&text, "\n")); number++) {
        if (*g_strchomp(line) && !read_word(reader, line, &problem))
            return fail_at(error, path, number, "%s", problem->message);
        if (!text || (!*line && ++sentences % (2 * RUN_ON) >= RUN_ON - 1))
            end_sentence(reader);
    }
    return TRUE;
}

gboolean self_repair_trainer_read(SelfRepairTrainer *trainer, const char *lang, const char *path,
                                  GError **error)
{
    gsize length = 0;
    g_autofree char *text = source_load(path, NULL, &length, error);
    g_autoptr(Grammar) grammar = text ? grammar_load(lang, error) : NULL;
    g_autoptr(TextRules) rules =
        grammar ? text_rules_load(&(TextOptions){.profile = PROFILE_BASIC, .lang = lang}, error)
                : NULL;
    if (!rules)
        return FALSE;
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    g_autoptr(Normalizer) normalizer = normalizer_new(rules, vocabulary);
    g_autoptr(Labeller) labeller = labeller_new(grammar, vocabulary);
    MarkedTalkReader reader = {.trainer = trainer, .normalizer = normalizer, .labeller = labeller};
    reader.clause.language = hash_text(0, lang, strlen(lang));
    reader.hesitation = vocabulary_intern(vocabulary, "%hes", 4);
    gboolean done = read_lines(&reader, text, path, error);
    wording_clear(&reader.wording);
    clause_clear(&reader.clause);
    array_free(&reader.tokens);
    array_free(&reader.marked);
    return done && (reader.has_marks ||
                    fail_at(error, path, 0,
                            _("no repair is marked here; put a tab and “reparandum” after each "
                              "word that is taken back")));
}

typedef struct {
    double value;
    double squares; /* of all gradients so far */
    double sum;     /* of its values after each of the averaged epochs */
} LearntWeight;

/* One step of AdaGrad, which raises the summed probability of the onset's right readings. */
static void learn_onset(LearntWeight *weights, const Onset *onset, const Reparandum *candidates)
{
    double odds[LONGEST_REPARANDUM];
    double total = 1;
    double right = onset->may_be_fluent;
    for (guint i = 0; i < onset->count; i++) {
        double score = 0;
        for (guint k = 0; k < REPARANDUM_FEATURES; k++)
            score += weights[candidates[i].features[k]].value;
        total += odds[i] = exp(score);
        right += onset->right >> i & 1 ? odds[i] : 0;
    }
    for (guint i = 0; i < onset->count; i++) {
        double mistake = odds[i] / total - (onset->right >> i & 1 ? odds[i] / right : 0);
        for (guint k = 0; k < REPARANDUM_FEATURES; k++) {
            LearntWeight *weight = &weights[candidates[i].features[k]];
            double slope = mistake + DECAY * weight->value;
            weight->squares += slope * slope;
            weight->value -= RATE * slope / sqrt(weight->squares + 1);
        }
    }
}

gboolean self_repair_trainer_write(SelfRepairTrainer *trainer, const char *path, GError **error)
{
    g_autofree LearntWeight *weights = g_new0(LearntWeight, SELF_REPAIR_WEIGHTS);
    gint32 count = (gint32)trainer->onsets.count;
    for (guint epoch = 0; epoch < EPOCHS; epoch++) {
        for (gint32 step = 0; step < count; step++) {
            const Onset *onset =
                &trainer->onsets.items[g_rand_int_range(trainer->random, 0, count)];
            learn_onset(weights, onset, trainer->candidates.items + onset->first);
        }
        for (guint i = 0; epoch >= EPOCHS - AVERAGED_EPOCHS && i < SELF_REPAIR_WEIGHTS; i++)
            weights[i].sum += weights[i].value;
    }
    g_autofree gint8 *bytes = g_new(gint8, SELF_REPAIR_WEIGHTS);
    for (guint i = 0; i < SELF_REPAIR_WEIGHTS; i++) {
        long units = lround(weights[i].sum / AVERAGED_EPOCHS * SELF_REPAIR_UNITS_PER_NAT);
        bytes[i] = (gint8)CLAMP(units, -G_MAXINT8, G_MAXINT8);
    }
    return model_file_write(path, &self_repair_format, &(ModelSection){bytes, SELF_REPAIR_WEIGHTS},
                            error);
}
