#include "corpus/amendments.h"

#include "base/comma_list.h"

#define NO_FORM G_MAXSIZE

struct Amendments {
    GHashTable *by_utterance; /* to a GPtrArray of Annotation */
};

static char *make_key(const char *recording, const char *utterance)
{
    return g_strconcat(recording, "\n", utterance, NULL);
}

/* Later places come first, so that no correction moves a word that another has yet to find. At one
 * word, what is put before it comes last. */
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

Amendments *amendments_new(Annotations *annotations, const char *corpus)
{
    if (!annotations_count_amending(annotations, corpus))
        return NULL;
    GHashTable *by_utterance =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < annotations_count(annotations); i++) {
        const Annotation *annotation = annotations_at(annotations, i);
        if (!annotation_amends(annotation) || !g_str_equal(annotation->name.corpus, corpus))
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
    return g_memdup2(&(Amendments){by_utterance}, sizeof(Amendments));
}

void amendments_free(Amendments *amendments)
{
    g_hash_table_unref(amendments->by_utterance);
    g_free(amendments);
}

const GPtrArray *amendments_find(const Amendments *amendments, const char *recording,
                                 const char *utterance)
{
    g_autofree char *key = amendments ? make_key(recording, utterance) : NULL;
    return key ? g_hash_table_lookup(amendments->by_utterance, key) : NULL;
}

/* The index of the named word in the wording; its word count for the end; or NO_FORM. */
static gsize find_word(const AmendedText *amended, const Wording *wording, const PlaceName *name)
{
    if (!place_name_fits(name, amended->text))
        return NO_FORM;
    if (!name->position)
        return wording->words.count;
    guint32 byte = amended->offset + place_name_byte(name, amended->text);
    guint32 next_parts[] = {1, FIRST_ADDED_PART};
    for (gsize i = 0; i < wording->words.count; i++) {
        Origin origin = wording->origins.items[i];
        if (!word_is_bracket(wording->words.items[i]) && byte - origin.offset < origin.length &&
            next_parts[(origin.flags & ORIGIN_ADDED) != 0]++ == name->part)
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

/* Puts `words` before the word `at`, or in its place. They take its place in the text. */
static void put_words(Wording *wording, gsize at, gboolean replaces, const Wording *words)
{
    Wording tail = {0};
    Origin place = wording->words.count ? wording->origins.items[MIN(at, wording->words.count - 1)]
                                        : (Origin){0};
    if (replaces)
        detach_form(wording, at);
    wording_cut(wording, at, &tail);
    for (gsize i = 0; i < words->words.count; i++) {
        Origin origin = words->origins.items[i];
        origin.offset = place.offset;
        origin.length = place.length;
        origin.flags |= replaces && i == 0 ? 0 : ORIGIN_ADDED;
        wording_push(wording, words->words.items[i], origin);
    }
    wording_copy(wording, &tail, replaces, tail.words.count);
    wording_clear(&tail);
}

/* Two systems that insert the same word are two places, but the word was left out only once. */
static gboolean repeats_insertion(const Annotation *annotation, const Annotation *earlier)
{
    const PlaceName *a = &annotation->name, *b = &earlier->name;
    return a->insertion && a->insertion == b->insertion && a->position == b->position &&
           a->part == b->part &&
           g_strcmp0(annotation_get(annotation, ANNOTATION_CORRECTION),
                     annotation_get(earlier, ANNOTATION_CORRECTION)) == 0;
}

/* Where the words for a place go; or NO_FORM. Those before a word go before all that replaced it.
 */
static gsize find_target(const AmendedText *amended, const Wording *wording, const PlaceName *name)
{
    gsize at = name->part < FIRST_ADDED_PART ? find_word(amended, wording, name) : NO_FORM;
    if (at != NO_FORM || !name->insertion || name->part > 1 ||
        !place_name_fits(name, amended->text))
        return at;
    /* The word that it stood before was taken out. */
    guint32 byte = amended->offset + place_name_byte(name, amended->text);
    for (at = 0; at < wording->words.count && wording->origins.items[at].offset < byte;)
        at++;
    return at;
}

void amend_words(const AmendedText *amended, Normalizer *normalizer, Wording *wording)
{
    Wording words = {0};
    for (guint i = 0; i < amended->annotations->len; i++) {
        const Annotation *annotation = amended->annotations->pdata[i];
        const char *text = annotation_get(annotation, ANNOTATION_CORRECTION);
        gsize at = text ? find_target(amended, wording, &annotation->name) : NO_FORM;
        if (at == NO_FORM ||
            (i > 0 && repeats_insertion(annotation, amended->annotations->pdata[i - 1])))
            continue;
        wording_reset(&words);
        if (g_str_equal(text, NO_WORD_SAID) ||
            normalizer_append(normalizer, text, strlen(text), 0, &words, NULL))
            put_words(wording, at, !annotation->name.insertion, &words);
    }
    wording_clear(&words);
}

void amend_labels(const AmendedText *amended, const Wording *wording, const Places *places,
                  Token *tokens)
{
    for (guint i = 0; i < amended->annotations->len; i++) {
        const Annotation *annotation = amended->annotations->pdata[i];
        const char *labels = annotation_get(annotation, ANNOTATION_LABEL);
        gsize at = labels && !annotation->name.insertion
                       ? find_word(amended, wording, &annotation->name)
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
