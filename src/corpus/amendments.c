#include "corpus/amendments.h"

#include "base/bytes.h"
#include "base/comma_list.h"

#define NO_FORM G_MAXSIZE

enum { LONGEST_CONTEXT = 48 }; /* bytes */

struct Amendments {
    GHashTable *by_utterance; /* to a GPtrArray of Annotation */
    Attributes settings;
};

/* Whether the written word at `text` is letters with at most punctuation after them. */
static gboolean is_one_word_anyhow(const char *text)
{
    while (g_unichar_isalpha(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    while (g_unichar_ispunct(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return !*text || g_ascii_isspace(*text);
}

char *correction_context(const PlaceName *name, const char *text, Attributes settings)
{
    guint32 byte = place_name_byte(name, text);
    const char *word = text + byte, *end = word + strcspn(word, " ");
    end += strspn(end, " ");
    end += strcspn(end, " ");
    Blob two_words = {(const guint8 *)word, MIN(end - word, LONGEST_CONTEXT)};
    GString *context = g_string_new(NULL);

    g_string_printf(context, "%08x", (guint32)bytes_hash(two_words, byte));
    if (!name->insertion)
        g_string_append_printf(context, " %s", attributes_get(settings, "unit"));
    if (!name->insertion && (name->part > 1 || !is_one_word_anyhow(word)))
        g_string_append_printf(context, " %s", attributes_get(settings, "normalize"));
    return g_string_free(context, FALSE);
}

gboolean correction_applies(const Annotation *annotation, const char *text, Attributes settings)
{
    if (!annotation_get(annotation, ANNOTATION_CORRECTION) ||
        !place_name_fits(&annotation->name, text))
        return FALSE;
    g_autofree char *context = correction_context(&annotation->name, text, settings);
    return !annotation->context || g_str_equal(context, annotation->context);
}

static char *make_key(const char *recording, const char *utterance)
{
    return g_strconcat(recording, "\n", utterance, NULL);
}

/* Later places come first, so that no correction moves a word that another has yet to find. What is
 * put before one word stands together, in the order in which it was heard. */
static int compare_places(const void *first, const void *second)
{
    const PlaceName *a = &(*(const Annotation *const *)first)->name;
    const PlaceName *b = &(*(const Annotation *const *)second)->name;
    const gint64 differences[] = {
        (gint64)(b->position - 1) - (a->position - 1), (gint64)b->part - a->part,
        (gint64) !!a->insertion - !!b->insertion, (gint64)a->insertion - b->insertion};
    for (gsize i = 0; i < G_N_ELEMENTS(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return g_strcmp0(a->system, b->system);
}

Amendments *amendments_new(Annotations *annotations, const Corpus *corpus)
{
    if (!annotations_count_amending(annotations, corpus->name))
        return NULL;
    GHashTable *by_utterance =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < annotations_count(annotations); i++) {
        const Annotation *annotation = annotations_at(annotations, i);
        if (!annotation_amends(annotation) || !g_str_equal(annotation->name.corpus, corpus->name))
            continue;
        g_autofree char *key = make_key(annotation->name.recording, annotation->name.utterance);
        GPtrArray *own = g_hash_table_lookup(by_utterance, key);
        if (!own)
            g_hash_table_insert(by_utterance, g_steal_pointer(&key), own = g_ptr_array_new());
        g_ptr_array_add(own, (Annotation *)annotation);
    }
    GHashTableIter lists;
    g_hash_table_iter_init(&lists, by_utterance);
    for (void *list; g_hash_table_iter_next(&lists, NULL, &list);)
        g_ptr_array_sort(list, compare_places);
    return g_memdup2(&(Amendments){by_utterance, corpus->settings}, sizeof(Amendments));
}

void amendments_free(Amendments *amendments)
{
    g_hash_table_unref(amendments->by_utterance);
    g_free(amendments);
}

AmendedText amendments_find(const Amendments *amendments, const char *recording,
                            const char *utterance)
{
    if (!amendments)
        return (AmendedText){0};
    g_autofree char *key = make_key(recording, utterance);
    return (AmendedText){g_hash_table_lookup(amendments->by_utterance, key),
                         .settings = amendments->settings};
}

guint32 amended_next_part(const AmendedText *amended, guint32 position, guint32 part)
{
    part++;
    for (guint i = amended->annotations ? amended->annotations->len : 0; i-- > 0;) {
        const Annotation *annotation = amended->annotations->pdata[i];
        const PlaceName *name = &annotation->name;
        part += name->position == position && name->part == part && !name->insertion &&
                g_strcmp0(annotation_get(annotation, ANNOTATION_CORRECTION), NO_WORD_SAID) == 0 &&
                correction_applies(annotation, amended->text, amended->settings);
    }
    return part;
}

static gboolean is_added(const Wording *wording, gsize at)
{
    return (wording->origins.items[at].flags & ORIGIN_ADDED) != 0;
}

/* The index of the named word in the wording; its word count for the end; or NO_FORM.
 * `is_corrected` says whether the words before it have had their corrections. */
static gsize find_word(const AmendedText *amended, const Wording *wording, const PlaceName *name,
                       gboolean is_corrected)
{
    if (!place_name_fits(name, amended->text))
        return NO_FORM;
    if (!name->position)
        return wording->words.count;
    guint32 byte = amended->offset + place_name_byte(name, amended->text);
    guint32 own_part = 0, added_part = FIRST_ADDED_PART;
    for (gsize i = 0; i < wording->words.count; i++) {
        Origin origin = wording->origins.items[i];
        if (word_is_bracket(wording->words.items[i]) || byte - origin.offset >= origin.length)
            continue;
        if (!is_added(wording, i))
            own_part =
                is_corrected ? amended_next_part(amended, name->position, own_part) : own_part + 1;
        if ((is_added(wording, i) ? added_part++ : own_part) == name->part)
            return i;
    }
    return NO_FORM;
}

/* The other words of a written form, such as a number, no longer spell that form. */
static void detach_form(Wording *wording, gsize at)
{
    Origin form = wording->origins.items[at];
    for (gsize i = 0; i < wording->words.count; i++) {
        Origin *origin = &wording->origins.items[i];
        if (origins_shared(origin, &form)) {
            origin->written = wording->words.items[i];
            origin->rule = RULE_NONE;
        }
    }
}

/* Which of `words` takes the place of `old`. */
static gsize find_heir(const Wording *words, WordId old)
{
    for (gsize i = 0; i < words->words.count; i++)
        if (words->words.items[i] == old)
            return i;
    return 0;
}

/* Puts `words` before the word `at`, or in its place. They take its place in the text. */
static void put_words(Wording *wording, gsize at, gboolean replaces, const Wording *words)
{
    Wording tail = {0};
    Origin place = wording->words.count ? wording->origins.items[MIN(at, wording->words.count - 1)]
                                        : (Origin){0};
    gsize heir = replaces ? find_heir(words, wording->words.items[at]) : NO_FORM;
    if (replaces)
        detach_form(wording, at);
    wording_cut(wording, at, &tail);
    for (gsize i = 0; i < words->words.count; i++) {
        Origin origin = words->origins.items[i];
        origin.offset = place.offset;
        origin.length = place.length;
        origin.flags |= i == heir ? 0 : ORIGIN_ADDED;
        wording_push(wording, words->words.items[i], origin);
    }
    wording_copy(wording, &tail, replaces, tail.words.count);
    wording_clear(&tail);
}

/* The word that an insertion stands before or, if that was taken out, the next one. */
static gsize find_gap(const AmendedText *amended, const Wording *wording, const PlaceName *name)
{
    gsize at = find_word(amended, wording, name, TRUE);
    if (at != NO_FORM)
        return at;
    guint32 byte = amended->offset + place_name_byte(name, amended->text);
    for (at = 0; at < wording->words.count; at++)
        if (!is_added(wording, at) && wording->origins.items[at].offset + (name->part == 1) > byte)
            break;
    return at;
}

/* A word that the correction of an insertion supplied. */
typedef struct {
    const PlaceName *name;
    WordId word;
} SuppliedWord;

typedef ARRAY_OF(SuppliedWord) SuppliedWords;

/* Two systems that insert the same word are two places, but the word was left out only once. So the
 * gap before `at` gets a word as often as any one system's corrections have it. Takes from `words`
 * those that are there already. */
static void drop_supplied(Wording *words, const PlaceName *name, const Wording *wording, gsize at,
                          SuppliedWords *supplied)
{
    gsize kept = 0;
    for (gsize i = 0; i < words->words.count; i++) {
        WordId word = words->words.items[i];
        int lacking = 0;
        array_push(supplied, (SuppliedWord){name, word});
        for (const SuppliedWord *own = supplied->items; own < supplied->items + supplied->count;
             own++)
            lacking += own->word == word && own->name->position == name->position &&
                       own->name->part == name->part &&
                       g_str_equal(own->name->system, name->system);
        for (gsize before = at; before > 0 && is_added(wording, before - 1); before--)
            lacking -= wording->words.items[before - 1] == word;
        for (gsize k = 0; k < kept; k++)
            lacking -= words->words.items[k] == word;
        words->words.items[kept] = word;
        words->origins.items[kept] = words->origins.items[i];
        kept += lacking > 0;
    }
    words->words.count = words->origins.count = kept;
}

void amend_words(const AmendedText *amended, Normalizer *normalizer, Wording *wording)
{
    Wording words = {0};
    SuppliedWords supplied = {0};
    for (int replaces = TRUE; replaces >= FALSE; replaces--) {
        for (guint i = 0; i < amended->annotations->len; i++) {
            const Annotation *annotation = amended->annotations->pdata[i];
            const PlaceName *name = &annotation->name;
            if (replaces != !name->insertion || name->part >= FIRST_ADDED_PART ||
                !correction_applies(annotation, amended->text, amended->settings))
                continue;
            const char *text = annotation_get(annotation, ANNOTATION_CORRECTION);
            gsize at = replaces ? find_word(amended, wording, name, FALSE)
                                : find_gap(amended, wording, name);
            wording_reset(&words);
            if (at == NO_FORM ||
                !(g_str_equal(text, NO_WORD_SAID) ||
                  normalizer_append(normalizer, text, strlen(text), 0, &words, NULL)))
                continue;
            if (!replaces)
                drop_supplied(&words, name, wording, at, &supplied);
            put_words(wording, at, replaces, &words);
        }
    }
    wording_clear(&words);
    array_free(&supplied);
}

void amend_labels(const AmendedText *amended, const Wording *wording, const Places *places,
                  Token *tokens)
{
    for (guint i = 0; i < amended->annotations->len; i++) {
        const Annotation *annotation = amended->annotations->pdata[i];
        const char *labels = annotation_get(annotation, ANNOTATION_LABEL);
        gsize at = labels && !annotation->name.insertion
                       ? find_word(amended, wording, &annotation->name, TRUE)
                       : NO_FORM;
        for (gsize token = 0; at != NO_FORM && token < places->count; token++)
            if (places->items[token] == at)
                token_take_labels(&tokens[token], labels, NULL);
    }
}

/* The number of a label, or 0. */
static int find_label(const char *const *names, const char *label)
{
    for (int number = 1; names[number]; number++)
        if (g_ascii_strcasecmp(names[number], label) == 0)
            return number;
    return 0;
}

static gboolean fail_label(const char *label, GError **error)
{
    const char *const *const kinds[] = {category_names, phenomenon_names, pos_names};
    g_autoptr(GString) known = g_string_new("none");
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        for (const char *const *name = kinds[i] + 1; *name; name++)
            comma_list_add(known, *name);
    return fail(error, _("there is no label “%s”; choose from: %s"), label, known->str);
}

/* These phenomena make a word conversational. The others leave it its category. */
static gboolean is_conversational(Phenomenon phenomenon)
{
    return phenomenon != PHENOMENON_NONE && phenomenon != PHENOMENON_REPETITION &&
           phenomenon != PHENOMENON_REPAIR;
}

gboolean token_take_labels(Token *token, const char *text, GError **error)
{
    g_auto(GStrv) labels = g_strsplit_set(text, " ,", -1);
    for (GStrv label = labels; *label; label++) {
        Pos pos = find_label(pos_names, *label);
        Category category = find_label(category_names, *label);
        Phenomenon phenomenon = find_label(phenomenon_names, *label);
        if (phenomenon || g_ascii_strcasecmp(*label, "none") == 0) {
            category =
                is_conversational(phenomenon) ? CATEGORY_CONVERSATIONAL : token_category(*token);
        } else if (category) {
            phenomenon = token_phenomenon(*token);
            if (category != CATEGORY_CONVERSATIONAL && is_conversational(phenomenon))
                phenomenon = PHENOMENON_NONE;
        } else if (pos || !**label) {
            category = token_category(*token);
            phenomenon = token_phenomenon(*token);
        } else {
            return fail_label(*label, error);
        }
        token_set_labels(token, pos ? pos : token->pos, category, phenomenon);
    }
    return TRUE;
}
