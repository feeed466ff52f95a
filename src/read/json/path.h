/* Paths say where a value stands in JSON:
 *
 *     results/0/words   steps are keys, whatever their case and separators, or places in a list
 *     segments/[]       each item of a list
 *     results/?         the only member of an object
 *     .                 the value itself
 *     text content      the first of these that leads to a value other than null
 *     type=word         only if the value is this text; != only if it is there and another
 *     offset:ms         the value is a time in milliseconds; :ticks in tenths of a microsecond
 */
#pragma once

#include "read/json/document.h"

typedef struct JsonRoute JsonRoute;

/* A path that is prepared for one document, and lives as long as that. */
typedef struct {
    const JsonDocument *document;
    const JsonRoute *routes; /* the alternatives whose keys the document has */
    guint count;
} JsonPath;

typedef ARRAY_OF(const JsonValue *) JsonValues;

/* `text` may be NULL, for a path that leads nowhere. */
JsonPath json_path(JsonDocument *document, const char *text);

/* The first value that the path leads to from `from`; or NULL. All these take NULL for `from`. */
const JsonValue *json_find(const JsonPath *path, const JsonValue *from);
/* Replaces `found` by all values that the first alternative with any leads to. */
void json_find_all(const JsonPath *path, const JsonValue *from, JsonValues *found);
/* For a path whose alternatives end in “[]”: the first of those lists, even if it is empty. */
const JsonValue *json_find_list(const JsonPath *path, const JsonValue *from);
/* The first value as seconds. It may be a number, "1.5s", "0:01:02,5", ISO 8601's "PT1M2.5S" or
 * {"seconds": 1, "nanos": 5}. NAN if there is none, and ODD_TIME if it is something else. */
double json_find_seconds(const JsonPath *path, const JsonValue *from);

/* For a path that is used once. Here “a&b” is a further form, which leads to b if a leads to
 * something. */
const JsonValue *json_look_up(JsonDocument *document, const char *text, const JsonValue *from);
