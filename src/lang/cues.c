#include "lang/cues.h"

#include "base/pack.h"
#include "lang/hash.h"
#include "lang/tags.h"

/* Beside the bits of tags, where POS_NONE stands for a boundary. */
enum { MATCH_CUE = 1 << POS_COUNT, MATCH_PAUSE = MATCH_CUE << 1 };
enum { MOST_PLACES = 2 * PHRASE_MARGIN + 1, MOST_CHOICES = 10000 };

/* What the word at one place must be, or must not be. */
typedef struct {
    int offset; /* from the rule's last target */
    gboolean negated;
    guint32 classes;
    guint first_word;
    guint word_count;
} CueTest;

typedef struct {
    guint first_test;
    guint test_count;
    int first_target; /* an offset */
    Pos pos;          /* POS_NONE keeps the tag */
    Phenomenon phenomenon;
    Category category; /* CATEGORY_NONE leaves it to the tag */
    gboolean asks;
} CueRule;

typedef ARRAY_OF(guint) RuleNumbers;

struct Cues {
    ARRAY_OF(CueRule) rules;
    ARRAY_OF(CueTest) tests;
    ARRAY_OF(WordId) words;
    ARRAY_OF(RuleNumbers) by_target; /* by the id of the rules' last target in the word lists */
};

typedef struct {
    Cues *cues;
    WordLists *lists;
    GHashTable *sets; /* names to Tests */
} Parser;

static guint32 class_named(const char *name)
{
    if (g_str_equal(name, "^") || g_str_equal(name, "$"))
        return 1 << POS_NONE;
    if (g_str_equal(name, "CUE"))
        return MATCH_CUE;
    if (g_str_equal(name, "PAUSE"))
        return MATCH_PAUSE;
    Pos pos = label_from_name(pos_names, name);
    return pos ? 1U << pos : 0;
}

static gboolean parse_choices(Parser *parser, char *text, CueTest *test, GError **error)
{
    Cues *cues = parser->cues;
    test->first_word = cues->words.count;
    for (char *choice; (choice = strsep(&text, "|"));) {
        const CueTest *set = g_hash_table_lookup(parser->sets, choice);
        if (cues->words.count - test->first_word > MOST_CHOICES)
            return fail(error, _("a place can have at most %d words"), MOST_CHOICES);
        guint32 classes = set ? set->classes : class_named(choice);
        test->classes |= classes;
        for (guint i = 0; set && i < set->word_count; i++)
            array_push(&cues->words, cues->words.items[set->first_word + i]);
        if (set || classes)
            continue;
        if (!*choice || g_ascii_isupper(*choice) || strpbrk(choice, "@[]!&"))
            return fail(error, _("“%s” is no lower-case word, tag or set defined above"), choice);
        WordId word = word_lists_intern(parser->lists, choice);
        array_push(&cues->words, word);
    }
    test->word_count = cues->words.count - test->first_word;
    return TRUE;
}

static gboolean parse_result(char *text, CueRule *rule, GError **error)
{
    for (char *name; (name = strsep(&text, "/"));) {
        Pos pos = label_from_name(pos_names, name);
        Phenomenon phenomenon = label_from_name(phenomenon_names, name);
        Category category = label_from_name(category_names, name);
        gboolean asks = g_str_equal(name, "question");
        if (!pos && !phenomenon && !category && !asks && !g_str_equal(name, "plain"))
            return fail(error, _("“%s” is no phenomenon, tag or category, nor “plain”"), name);
        rule->asks |= asks;
        rule->category = category ? category : rule->category;
        rule->pos = pos ? pos : rule->pos;
        rule->phenomenon = phenomenon ? phenomenon : rule->phenomenon;
    }
    return TRUE;
}

/* Files the rule under each word of its last target, which `test` gives. */
static gboolean file_rule(Cues *cues, const CueTest *test, GError **error)
{
    if (test->negated || test->classes)
        return fail(error, _("the last place in brackets must name words"));
    for (guint i = 0; i < test->word_count; i++) {
        WordId word = cues->words.items[test->first_word + i];
        while (cues->by_target.count <= word)
            array_push(&cues->by_target, (RuleNumbers){0});
        array_push(&cues->by_target.items[word], cues->rules.count);
    }
    return TRUE;
}

static gboolean parse_place(Parser *parser, char *text, int offset, GError **error)
{
    gboolean files_rule = offset == 0;
    for (char *part; (part = strsep(&text, "&")); files_rule = FALSE) {
        CueTest test = {.offset = offset, .negated = *part == '!'};
        if (!parse_choices(parser, part + test.negated, &test, error) ||
            (files_rule && !file_rule(parser->cues, &test, error)))
            return FALSE;
        if (!files_rule)
            array_push(&parser->cues->tests, test);
    }
    return TRUE;
}

static gboolean parse_rule(Parser *parser, char *result, char **places, int count, GError **error)
{
    int first = -1;
    int last = -1;
    for (int i = 0; i < count; i++) {
        if (first < 0 && *places[i] == '[') {
            first = i;
            places[i]++;
        }
        if (first >= 0 && last < 0 && g_str_has_suffix(places[i], "]")) {
            last = i;
            places[i][strlen(places[i]) - 1] = '\0';
        }
    }
    if (last < 0)
        return fail(error, _("a rule needs brackets around the words that it labels"));
    if (last > PHRASE_MARGIN || count - 1 - last > PHRASE_MARGIN)
        return fail(error, _("a rule can look only %d places to each side"), PHRASE_MARGIN);

    Cues *cues = parser->cues;
    CueRule rule = {.first_test = cues->tests.count, .first_target = first - last};
    for (int i = 0; i < count; i++)
        if (!parse_place(parser, places[i], i - last, error))
            return FALSE;
    rule.test_count = cues->tests.count - rule.first_test;
    if (!parse_result(result, &rule, error))
        return FALSE;
    array_push(&cues->rules, rule);
    return TRUE;
}

static gboolean parse_line(Parser *parser, const char *line, GError **error)
{
    g_autofree char *copy = g_strdup(line);
    char *fields[1 + MOST_PLACES + 1];
    int count = 0;
    for (char *rest = copy, *field;
         count < (int)G_N_ELEMENTS(fields) && (field = strsep(&rest, " \t"));)
        if (*field)
            fields[count++] = field;
    if (count != 2 || *fields[0] != '@')
        return parse_rule(parser, count ? fields[0] : copy, fields + 1, count - 1, error);
    CueTest set = {0};
    if (!parse_choices(parser, fields[1], &set, error))
        return FALSE;
    g_hash_table_insert(parser->sets, g_strdup(fields[0]), g_memdup2(&set, sizeof set));
    return TRUE;
}

Cues *cues_parse(GStrv lines, WordLists *lists, GError **error)
{
    g_autoptr(GHashTable) sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Parser parser = {g_new0(Cues, 1), lists, sets};
    for (char **line = lines; *line; line++) {
        lists->checksum = hash_text(lists->checksum, *line, strlen(*line) + 1);
        if (!parse_line(&parser, *line, error)) {
            g_prefix_error(error, _("in the rule “%s”: "), g_strdelimit(*line, "\t", ' '));
            cues_free(parser.cues);
            return NULL;
        }
    }
    return parser.cues;
}

Cues *cues_load(const char *lang, const char *file_name, WordLists *lists, GError **error)
{
    g_auto(GStrv) lines = pack_read_list(lang, file_name, error);
    Cues *cues = lines ? cues_parse(lines, lists, error) : NULL;
    if (lines && !cues) {
        g_autofree char *path = pack_find_file(lang, file_name);
        g_prefix_error(error, "%s: ", path);
    }
    return cues;
}

void cues_free(Cues *cues)
{
    for (gsize i = 0; i < cues->by_target.count; i++)
        array_free(&cues->by_target.items[i]);
    array_free(&cues->by_target);
    array_free(&cues->rules);
    array_free(&cues->tests);
    array_free(&cues->words);
    g_free(cues);
}

static gboolean passes(const Cues *cues, const CueTest *test, const TaggerPhrase *phrase,
                       const PhraseWord *target)
{
    const PhraseWord *word = target + test->offset;
    gboolean pause = word[test->offset < 0].after_pause;
    guint32 classes = 1U << word->pos | (pause ? MATCH_PAUSE : 0) |
                      (word_is_conversational(word) ? MATCH_CUE : 0);
    gboolean found = (classes & test->classes) != 0;
    WordId listed = phrase_form(phrase, word)->listed;
    for (guint i = 0; !found && listed != NO_WORD && i < test->word_count; i++)
        found = cues->words.items[test->first_word + i] == listed;
    return found != test->negated;
}

static gboolean fits(const Cues *cues, const CueRule *rule, const TaggerPhrase *phrase,
                     const PhraseWord *target)
{
    if (target->given && target[rule->first_target].given)
        return FALSE;
    for (guint i = 0; i < rule->test_count; i++)
        if (!passes(cues, &cues->tests.items[rule->first_test + i], phrase, target))
            return FALSE;
    return TRUE;
}

/* The first rule that fits with `word` as its last target, or NULL. */
static inline const CueRule *find_rule(const Cues *cues, const TaggerPhrase *phrase,
                                       const PhraseWord *word)
{
    WordId listed = phrase_form(phrase, word)->listed;
    if (listed >= cues->by_target.count)
        return NULL;
    const RuleNumbers *numbers = &cues->by_target.items[listed];
    for (gsize i = 0; i < numbers->count; i++)
        if (fits(cues, &cues->rules.items[numbers->items[i]], phrase, word))
            return &cues->rules.items[numbers->items[i]];
    return NULL;
}

void cues_apply(const Cues *cues, TaggerPhrase *phrase)
{
    for (PhraseWord *last = phrase->words; last < phrase->words + phrase->count; last++) {
        const CueRule *rule = find_rule(cues, phrase, last);
        if (!rule)
            continue;
        for (PhraseWord *word = last + rule->first_target; word <= last; word++) {
            if (!word->given && word->form != BOUNDARY_FORM) {
                word->pos = rule->pos ? rule->pos : word->pos;
                word->phenomenon = rule->phenomenon;
                word->category = rule->category;
            }
        }
    }
}

gboolean cues_find_question(const Cues *cues, const TaggerPhrase *phrase, gsize first)
{
    for (gsize i = first; i < phrase->count; i++) {
        const CueRule *rule = find_rule(cues, phrase, &phrase->words[i]);
        if (rule && rule->asks)
            return TRUE;
    }
    return FALSE;
}
