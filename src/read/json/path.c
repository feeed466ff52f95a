#include "read/json/path.h"

#include "read/odd_times.h"

enum { MOST_STEPS = 6, MOST_ROUTES = 32 };

typedef enum { STEP_KEY, STEP_PLACE, STEP_EACH, STEP_ONLY } StepKind;

typedef struct {
    StepKind kind;
    guint32 value; /* a name or a place */
} JsonStep;

/* One alternative of a path. */
struct JsonRoute {
    JsonStep steps[MOST_STEPS];
    guint count;
    gboolean negated;
    Span wanted; /* the text that the value must have; or nothing */
    double per_second;
};

/* FALSE if the document lacks one of its keys. */
static gboolean prepare_route(const JsonDocument *document, Span text, JsonRoute *route)
{
    Span steps = span_take_until(&text, '='), unit = steps;
    *route = (JsonRoute){.wanted = text, .negated = span_ends(steps, "!"), .per_second = 1};
    steps.length = span_take_until(&unit, ':').length - route->negated;
    if (unit.length)
        route->per_second = span_among(unit, "ms") ? 1e3 : 1e7;
    while (steps.length && steps.text[0] != '.') {
        Span word = span_take_until(&steps, '/');
        JsonStep step = {word.text[0] == '[' ? STEP_EACH : STEP_ONLY, 0};
        if (g_ascii_isdigit(word.text[0]))
            step = (JsonStep){STEP_PLACE, (guint32)span_number(word)};
        else if (g_ascii_isalpha(word.text[0]))
            step = (JsonStep){STEP_KEY, json_find_name(document, word)};
        if (step.value == NO_WORD)
            return FALSE;
        g_assert(route->count < MOST_STEPS);
        route->steps[route->count++] = step;
    }
    return TRUE;
}

JsonPath json_path(JsonDocument *document, const char *text)
{
    JsonRoute routes[MOST_ROUTES];
    guint count = 0;
    for (Span rest = span_of(text ? text : ""), word; (word = span_take_word(&rest)).length;) {
        g_assert(count < MOST_ROUTES);
        count += prepare_route(document, word, &routes[count]);
    }
    return (JsonPath){document, arena_copy(&document->memory, routes, count * sizeof *routes),
                      count};
}

static inline const JsonValue *find_member(const JsonDocument *document, const JsonValue *object,
                                           WordId name)
{
    if (object->type != VALUE_OBJECT)
        return NULL;
    JSON_FOR_EACH(member, object)
        if (document->key_names.items[member->key] == name && member->type != VALUE_NULL)
            return member;
    return NULL;
}

static const JsonValue *take_step(const JsonDocument *document, JsonStep step,
                                  const JsonValue *from)
{
    if (step.kind == STEP_KEY)
        return find_member(document, from, step.value);
    if (from->type != (step.kind == STEP_ONLY ? VALUE_OBJECT : VALUE_LIST))
        return NULL;
    JSON_FOR_EACH(item, from) {
        if (step.kind == STEP_ONLY)
            return json_next(item) == item_end ? item : NULL;
        if (!step.value--)
            return item;
    }
    return NULL;
}

/* Follows a route from its step `next` on. Gives the first value, or else adds all to `all`. */
/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_STEPS deep */
static const JsonValue *follow(const JsonDocument *document, const JsonRoute *route, guint next,
                               const JsonValue *value, JsonValues *all)
{
    for (; value && next < route->count && route->steps[next].kind != STEP_EACH; next++)
        value = take_step(document, route->steps[next], value);
    if (!value || value->type == VALUE_NULL)
        return NULL;
    if (next == route->count) {
        if (route->wanted.length && span_equal(json_text(value), route->wanted) == route->negated)
            return NULL;
        if (all)
            array_push(all, value);
        return value;
    }
    if (value->type != VALUE_LIST)
        return NULL;
    JSON_FOR_EACH(item, value) {
        const JsonValue *found = follow(document, route, next + 1, item, all);
        if (found && !all)
            return found;
    }
    return NULL;
}

const JsonValue *json_find(const JsonPath *path, const JsonValue *from)
{
    const JsonValue *found = NULL;
    for (guint i = 0; i < path->count && !found; i++)
        found = follow(path->document, &path->routes[i], 0, from, NULL);
    return found;
}

void json_find_all(const JsonPath *path, const JsonValue *from, JsonValues *found)
{
    found->count = 0;
    for (guint i = 0; i < path->count && !found->count; i++)
        follow(path->document, &path->routes[i], 0, from, found);
}

const JsonValue *json_find_list(const JsonPath *path, const JsonValue *from)
{
    for (guint i = 0; i < path->count; i++) {
        JsonRoute route = path->routes[i];
        route.count--;
        const JsonValue *list = follow(path->document, &route, 0, from, NULL);
        if (list && list->type == VALUE_LIST)
            return list;
    }
    return NULL;
}

const JsonValue *json_look_up(JsonDocument *document, const char *text, const JsonValue *from)
{
    const JsonValue *found = NULL;
    for (Span rest = span_of(text), all; !found && (all = span_take_word(&rest)).length;) {
        JsonRoute route;
        do
            found = prepare_route(document, span_take_until(&all, '&'), &route)
                        ? follow(document, &route, 0, from, NULL)
                        : NULL;
        while (found && all.length);
    }
    return found;
}

static double iso_duration(Span text)
{
    double total = 0;
    for (const char *start = text.text + strlen("PT"), *at = start; at < span_end(text); at++) {
        if (g_ascii_isalpha(*at)) {
            total += span_number(span_between(start, at)) * (*at == 'H'   ? 3600
                                                             : *at == 'M' ? 60
                                                                          : 1);
            start = at + 1;
        }
    }
    return total;
}

/* Protocol Buffers leave out a part that is zero. */
static double protobuf_duration(const JsonDocument *document, const JsonValue *object)
{
    double total = 0;
    JSON_FOR_EACH(member, object) {
        int part =
            span_rank(span_of(vocabulary_text(document->keys, member->key)), "seconds nanos");
        total += part < 0 ? NAN : span_number(json_text(member)) / (part ? 1e9 : 1);
    }
    return total;
}

static double seconds_of(const JsonDocument *document, const JsonValue *value, double per_second)
{
    Span text = json_text(value);
    if (value->type == VALUE_NUMBER)
        return json_measure(text) / per_second;
    if (value->type == VALUE_OBJECT)
        return protobuf_duration(document, value);
    if (span_starts(text, "PT"))
        return iso_duration(text);
    if (span_ends(text, "s"))
        return json_measure((Span){text.text, text.length - 1});
    return span_has(text, ':') ? span_seconds(text) : json_measure(text) / per_second;
}

double json_find_seconds(const JsonPath *path, const JsonValue *from)
{
    for (guint i = 0; i < path->count; i++) {
        const JsonValue *value = follow(path->document, &path->routes[i], 0, from, NULL);
        if (value && (value->length || value->type != VALUE_STRING)) {
            double seconds = seconds_of(path->document, value, path->routes[i].per_second);
            return seconds >= 0 ? seconds : ODD_TIME;
        }
    }
    return NAN;
}
