/* Parsed JSON, as one flat array of values in the order of the text. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/vocabulary.h"
#include "read/span.h"

typedef enum {
    VALUE_NULL,
    VALUE_BOOLEAN,
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_LIST,
    VALUE_OBJECT
} JsonType;

/* What a list or an object holds follows it directly. */
typedef struct {
    const char *text; /* a string's content, a number as written, or where a list or object opens */
    guint32 length;   /* of the text; for a list or object, how many values it holds at any depth */
    guint32 key : 29; /* its key in an object, among the document's `keys` */
    guint32 type : 3; /* JsonType */
} JsonValue;

/* Starts zeroed. */
typedef struct {
    ARRAY_OF(JsonValue) values; /* the first is a list of the values at the top of the text */
    Vocabulary *keys;           /* as written */
    Vocabulary *names;          /* keys without case and separators: startTime is start_time */
    ARRAY_OF(WordId) key_names; /* by key */
    Span text;
    const char *counted; /* lines are counted up to here */
    guint line;
    Arena memory;
} JsonDocument;

/* Parses one value or several after one another, as in JSON Lines. `text` must outlive the
 * document. */
gboolean json_document_parse(JsonDocument *document, const char *path, Span text, GError **error);
void json_document_clear(JsonDocument *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JsonDocument, json_document_clear)

/* The name that `key` is a spelling of, or NO_WORD if no key of the document is one. */
WordId json_find_name(const JsonDocument *document, Span key);
/* The line on which a value begins, which is quickest in the order of the text; 0 if unknown. */
guint json_line(JsonDocument *document, const JsonValue *value);

static inline gboolean json_holds_values(const JsonValue *value)
{
    return value->type >= VALUE_LIST;
}

/* The value after this one and all that it holds. */
static inline const JsonValue *json_next(const JsonValue *value)
{
    return value + 1 + (json_holds_values(value) ? value->length : 0);
}

/* Walks over what a list or object holds directly, and over nothing for another value. */
#define JSON_FOR_EACH(item, holder)                                                                \
    for (const JsonValue *item = (holder) + 1, *item##_end = json_next(holder); /* NOLINT */       \
         (item) < item##_end; (item) = json_next(item))

/* A time or a confidence, or NAN. Programs write up to 17 digits of these, of which the last mean
 * nothing and take longest to convert. */
static inline double json_measure(Span text)
{
    enum { ENOUGH = 15 };
    if (text.length > ENOUGH && span_has((Span){text.text, ENOUGH - 6}, '.') &&
        span_all_digits(span_after(text, ENOUGH - 4)))
        text.length = ENOUGH;
    return span_number(text);
}

/* A string, number or truth value as text; empty for anything else, and for NULL. */
static inline Span json_text(const JsonValue *value)
{
    return value && !json_holds_values(value) ? (Span){value->text, value->length} : (Span){"", 0};
}
