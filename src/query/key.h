/* The properties that tables are filtered and grouped by. A key gives each spot a small number, its
 * code, which stands for one of the key's values. */
#pragma once

#include "base/error.h"
#include "query/spot.h"

/* What a key's value is a property of. */
typedef enum { LEVEL_SYSTEM, LEVEL_RESULT, LEVEL_PAIR, LEVEL_COUNT } Level;

typedef enum {
    VALUES_LABELS, /* codes index the definition's labels */
    VALUES_WORDS,  /* codes are ids of the dataset's words */
    VALUES_NAMES,  /* codes are ids of the dataset's names */
    VALUES_TEXTS,  /* codes are given out as texts turn up */
    VALUES_WHOLE,  /* ranges of whole numbers, LOW..HIGH with both ends included */
    VALUES_REAL,   /* ranges of numbers, LOW..HIGH with HIGH left out */
} KeyValues;

/* The code of a spot that has no value; its text is "". */
#define NO_CODE NO_WORD

/* Reaches an attribute whose name is also one of ours. */
#define ATTRIBUTE_PREFIX "meta."

/* What of a pair decides its code. */
typedef enum {
    READS_ANYTHING,
    READS_LABELS, /* only the tag and traits of spot_word() */
    READS_WORD,   /* only its word */
} KeyReads;

typedef struct Key Key;

typedef struct {
    const char *name;
    const char *help;
    Level level;
    KeyValues values;
    guint32 (*code)(Key *key, Spot *spot);
    const char *const *labels;    /* ending in NULL; "" is shown as "none" */
    double (*number)(Spot *spot); /* for ranges */
    KeyReads reads;
    gboolean unlisted; /* of use to drill-downs, but not offered in pickers */
} KeyDefinition;

struct Key {
    const KeyDefinition *definition;
    const Dataset *dataset;
    char *name;
    char *attribute;   /* as the dataset spells it; or NULL */
    Vocabulary *texts; /* of VALUES_TEXTS and of ranges */
    gboolean closed;   /* a text that `texts` lacks gets a code past all others */
    GString *scratch;
    const void *last_source; /* what the last code was worked out from */
    guint32 last_source_part;
    guint32 last_code;
};

/* Our own keys, ending in a zeroed one. */
const KeyDefinition *key_definitions(void);
/* The definition of that name; else that of attributes. */
const KeyDefinition *key_find_definition(const char *name);
/* The names by which the dataset's attributes are known as keys, sorted. */
GStrv key_attribute_names(const Dataset *dataset);
/* The one of those `names` that `name` means, in another case if need be; or NULL. */
char *key_match_attribute(GStrv names, const char *name);
/* The attribute that a key's name stands for, if it is none of ours. */
const char *key_attribute_of(const char *name);
/* The keys that are worth offering: ours first, then the attributes. */
GStrv key_offered_names(const Dataset *dataset);

/* An unknown name is an error that lists the keys. One thread uses a key at a time. */
Key *key_new(const Dataset *dataset, const char *name, GError **error);
void key_free(Key *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Key, key_free)

static inline guint32 key_code(Key *key, Spot *spot)
{
    return key->definition->code(key, spot);
}

/* Valid as long as the key. */
const char *key_text(Key *key, guint32 code);
/* Replaces codes with sorting keys (sorting.h). No value and "none" go last; corpora and systems
 * keep the order in which they were indexed. */
void key_rank_codes(const Key *key, guint64 *codes, guint count);

/* For `code` functions: the code of a text, where NULL and "" have NO_CODE. */
guint32 key_code_of_text(Key *key, const char *text);

typedef struct {
    double low; /* infinite where the end is open */
    double high;
} Range;

/* Reads LOW..HIGH, where either end may be left out, or one whole number. */
gboolean range_parse(const char *text, KeyValues values, Range *range);
char *range_format(Range range);
/* The range that a code of a key with ranges stands for. */
Range key_bin(const Key *key, guint32 code);

/* The ways that the categories of a run's words on one side can mix. */
enum { MIX_NONE, MIX_FUNCTION_CONTENT = CATEGORY_COUNT, MIX_OTHER, MIX_COUNT };
extern const char *const mix_names[];
/* That of the run which the pair is in; a single category has its own number. */
guint32 spot_mix(Spot *spot, gboolean of_hyp);
/* 'S' for a run with words on both sides, else 'D' or 'I'. */
char run_op(const Run *run);

/* The operations in the order C, S, D, I, ending in NULL. */
extern const char *const op_names[];

/* The result's own attribute, else its utterance's; or NULL. */
const char *spot_attribute(const Spot *spot, const char *attribute);
