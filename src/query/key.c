#include "query/key.h"

#include "base/sorting.h"

/* Bins that are one wide lie within this distance of 0. */
enum { BIN_REACH = 512 };

static guint32 bin_code(Key *key, Spot *spot)
{
    const double *bins = key->definition->bins;
    double number = key->definition->number(key, spot);
    if (!bins)
        return fabs(number) < BIN_REACH ? (guint32)(floor(number) + BIN_REACH) : NO_CODE;
    if (!isfinite(number) || number < bins[0])
        return NO_CODE;
    guint32 bin = 0;
    while (number >= bins[bin + 1])
        bin++;
    return bin;
}

static Range bin_range(const KeyDefinition *definition, guint32 code)
{
    const double *bins = definition->bins;
    Range range = bins ? (Range){bins[code], bins[code + 1]}
                       : (Range){(double)code - BIN_REACH, (double)code - BIN_REACH + 1};
    range.high -= definition->values == VALUES_WHOLE;
    return range;
}

Key *key_open(const KeyDefinition *definition, const char *name, const Dataset *dataset,
              const Query *query, GError **error)
{
    g_autoptr(Key) key = g_new(Key, 1);
    *key = (Key){.definition = definition,
                 .code = definition->number ? bin_code : definition->code,
                 .dataset = dataset,
                 .name = g_strdup(name),
                 .texts = vocabulary_new(),
                 .scratch = g_string_new(NULL),
                 .last_code = NO_CODE};
    if (definition->open && !definition->open(key, query, error))
        return NULL;
    return g_steal_pointer(&key);
}

void key_free(Key *key)
{
    if (!key)
        return;
    g_free(key->name);
    if (key->state)
        key->definition->free_state(key->state);
    vocabulary_free(key->texts);
    g_string_free(key->scratch, TRUE);
    g_free(key);
}

guint32 key_code_of_text(Key *key, const char *text)
{
    if (!text || !*text)
        return NO_CODE;
    if (!key->closed)
        return vocabulary_intern(key->texts, text, strlen(text));
    return MIN(vocabulary_find(key->texts, text, strlen(text)), vocabulary_count(key->texts));
}

/* What the key's codes are ids in; NULL for labels and ranges. */
static const Vocabulary *key_vocabulary(const Key *key)
{
    KeyValues values = key->definition->values;
    if (values == VALUES_WORDS || values == VALUES_NAMES)
        return values == VALUES_WORDS ? key->dataset->words : key->dataset->names;
    return values == VALUES_TEXTS ? key->texts : NULL;
}

const char *key_text(Key *key, guint32 code)
{
    const char *const *labels = key->definition->labels;
    if (code == NO_CODE)
        return "";
    if (labels)
        return *labels[code] ? labels[code] : N_("none");
    if (key_vocabulary(key))
        return vocabulary_text(key_vocabulary(key), code);
    g_autofree char *range = range_format(bin_range(key->definition, code));
    return vocabulary_text(key->texts, key_code_of_text(key, range));
}

void key_rank_codes(const Key *key, guint64 *codes, guint count)
{
    const KeyDefinition *definition = key->definition;
    guint32 last = definition->labels && !*definition->labels[0] ? 0 : NO_CODE;
    for (guint i = 0; i < count; i++)
        codes[i] = codes[i] == last ? EMPTY_KEY : codes[i];
    if (key_vocabulary(key) && definition->level != LEVEL_SYSTEM)
        rank_texts(key_vocabulary(key), codes, count);
}
