#include "read/json/document.h"

#include <yajl/yajl_parse.h>

enum { MOST_VALUES = 32000000, MOST_KEYS = 4000000, DEEPEST = 2048, LONGEST_NAME = 64 };

typedef struct {
    JsonDocument *document;
    yajl_handle handle;
    guint32 open[DEEPEST + 1]; /* the lists and objects that are not closed yet */
    guint depth;
    WordId key;                    /* of the next value */
    ARRAY_OF(WordId) next_keys;    /* by key: the one that last followed it */
    ARRAY_OF(guint32) last_holder; /* by key: the object that was last seen to have it */
    char *refusal;
} JsonParser;

static Span name_of_key(Span key, char name[LONGEST_NAME])
{
    gsize length = 0;
    for (gsize i = 0; i < key.length && length < LONGEST_NAME; i++)
        if (key.text[i] != '_' && key.text[i] != '-' && key.text[i] != ' ')
            name[length++] = g_ascii_tolower(key.text[i]);
    return (Span){name, length};
}

WordId json_find_name(const JsonDocument *document, Span key)
{
    char buffer[LONGEST_NAME];
    Span name = name_of_key(key, buffer);
    return vocabulary_find(document->names, name.text, name.length);
}

static inline gboolean is_in_text(const JsonDocument *document, const void *place)
{
    return (guintptr)place - (guintptr)document->text.text <= document->text.length;
}

guint json_line(JsonDocument *document, const JsonValue *value)
{
    if (!is_in_text(document, value->text))
        return 0;
    if (value->text < document->counted)
        document->line -= line_number_at(value->text, document->counted) - 1;
    else
        document->line += line_number_at(document->counted, value->text) - 1;
    document->counted = value->text;
    return document->line;
}

static int refuse_size(JsonParser *parser)
{
    parser->refusal = g_strdup_printf(_("the JSON has more than the limit of %d values, %d "
                                        "different keys or %d levels; split it"),
                                      MOST_VALUES, MOST_KEYS, DEEPEST);
    return FALSE;
}

static inline int add_value(JsonParser *parser, JsonType type, const char *text, gsize length)
{
    if (G_UNLIKELY(parser->document->values.count > MOST_VALUES))
        return refuse_size(parser);
    array_push(&parser->document->values, (JsonValue){text, (guint32)length, parser->key, type});
    return TRUE;
}

static int on_null(void *parser)
{
    return add_value(parser, VALUE_NULL, "", 0);
}

static int on_boolean(void *parser, int value)
{
    const char *text = value ? "true" : "false";
    return add_value(parser, VALUE_BOOLEAN, text, strlen(text));
}

/* yajl points into the text, except where it has undone escapes or reached the end. An escape can
 * spell NUL or half a character, which no text of ours may hold. */
static inline Span lasting_text(JsonDocument *document, const void *bytes, gsize length)
{
    if (G_LIKELY(is_in_text(document, bytes)))
        return (Span){bytes, length};
    if (g_utf8_validate_len(bytes, length, NULL))
        return (Span){arena_string(&document->memory, bytes, length), length};
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)length);
    return (Span){arena_string(&document->memory, valid, strlen(valid)), strlen(valid)};
}

static int on_number(void *data, const char *bytes, size_t length)
{
    JsonParser *parser = data;
    return add_value(parser, VALUE_NUMBER, lasting_text(parser->document, bytes, length).text,
                     length);
}

static int on_string(void *data, const unsigned char *bytes, size_t length)
{
    JsonParser *parser = data;
    Span text = lasting_text(parser->document, bytes, length);
    return add_value(parser, VALUE_STRING, text.text, text.length);
}

static WordId intern_key(JsonParser *parser, Span key)
{
    JsonDocument *document = parser->document;
    WordId id = vocabulary_intern(document->keys, key.text, key.length);
    if (id == document->key_names.count) {
        char buffer[LONGEST_NAME];
        Span name = name_of_key(key, buffer);
        array_push(&document->key_names,
                   vocabulary_intern(document->names, name.text, name.length));
        array_push(&parser->next_keys, 0);
        array_push(&parser->last_holder, 0);
    }
    return id;
}

/* Objects mostly have their keys in one order, so the key is foreseen rather than looked up. */
static int on_key(void *data, const unsigned char *bytes, size_t length)
{
    JsonParser *parser = data;
    const Vocabulary *keys = parser->document->keys;
    WordId key = parser->next_keys.items[parser->key];
    if (vocabulary_length(keys, key) != length ||
        memcmp(vocabulary_text(keys, key), bytes, length) != 0) {
        key = intern_key(parser, lasting_text(parser->document, bytes, length));
        parser->next_keys.items[parser->key] = key;
    }
    parser->key = key;
    return key < MOST_KEYS || refuse_size(parser);
}

static int open_holder(JsonParser *parser, JsonType type)
{
    const JsonDocument *document = parser->document;
    if (parser->depth > DEEPEST)
        return refuse_size(parser);
    parser->open[parser->depth++] = (guint32)document->values.count;
    return add_value(parser, type, document->text.text + yajl_get_bytes_consumed(parser->handle),
                     0);
}

static int on_list(void *parser)
{
    return open_holder(parser, VALUE_LIST);
}

static int on_object(void *parser)
{
    return open_holder(parser, VALUE_OBJECT);
}

static int close_holder(void *data)
{
    JsonParser *parser = data;
    JsonDocument *document = parser->document;
    guint32 place = parser->open[--parser->depth];
    JsonValue *holder = &document->values.items[place];
    holder->length = (guint32)document->values.count - place - 1;
    if (holder->type == VALUE_LIST)
        return TRUE;
    JSON_FOR_EACH(member, holder) {
        if (G_UNLIKELY(parser->last_holder.items[member->key] == place)) {
            Span key = span_of(vocabulary_text(document->keys, member->key));
            parser->refusal = g_strdup_printf(_("an object has the key “%.*s” twice; remove one"),
                                              SPAN_QUOTED(key));
            return FALSE;
        }
        parser->last_holder.items[member->key] = place;
    }
    return TRUE;
}

static void explain(const JsonParser *parser, const char *path, gsize stop, GError **error)
{
    Span text = parser->document->text;
    guint line = line_number_at(text.text, text.text + MIN(stop, text.length));
    if (parser->refusal) {
        fail_at(error, path, line, "%s", parser->refusal);
        return;
    }
    unsigned char *cause = yajl_get_error(parser->handle, FALSE, NULL, 0);
    Span reason = span_trim(span_of((const char *)cause));
    span_take_until(&reason, ':');
    reason = span_trim(reason);
    fail_at(error, path, line, _("this is not valid JSON (%.*s); mend it or export it again"),
            (int)reason.length - span_ends(reason, "."), reason.text);
    yajl_free_error(parser->handle, cause);
}

static gboolean parse(JsonDocument *document, const char *path, Span text, GError **error)
{
    static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = close_holder,
                                             .yajl_start_array = on_list,
                                             .yajl_end_array = close_holder};
    JsonParser parser = {.document = document};
    document->keys = vocabulary_new();
    document->names = vocabulary_new();
    document->text = text;
    document->counted = text.text;
    document->line = 1;
    parser.handle = yajl_alloc(&callbacks, NULL, &parser);
    yajl_config(parser.handle, yajl_dont_validate_strings, 1);
    yajl_config(parser.handle, yajl_allow_multiple_values, 1);
    intern_key(&parser, span_of(""));
    array_reserve(&document->values, MIN(text.length / 12, MOST_VALUES));
    on_list(&parser);

    yajl_status status = yajl_parse(parser.handle, (const unsigned char *)text.text, text.length);
    gsize stop = yajl_get_bytes_consumed(parser.handle);
    if (status == yajl_status_ok)
        status = yajl_complete_parse(parser.handle);
    gboolean whole = status == yajl_status_ok && parser.depth == 1;
    if (whole)
        close_holder(&parser);
    else if (status != yajl_status_ok)
        explain(&parser, path, stop, error);
    else
        fail_at(error, path, 0, _("the JSON ends too early; export it again"));
    yajl_free(parser.handle);
    array_free(&parser.next_keys);
    array_free(&parser.last_holder);
    g_free(parser.refusal);
    return whole;
}

/* Python, which writes most of these files, has NaN and Infinity where JSON has only null. */
static Span without_python_numbers(Span text, Arena *memory)
{
    static const char *const numbers[] = {"NaN", "Infinity", "-Infinity"};
    char *start = arena_alloc(memory, text.length / 3 * 4 + 4), *out = start;
    for (gboolean quoted = FALSE; text.length;) {
        gsize length = quoted && text.text[0] == '\\' ? MIN(2, text.length) : 1, number = 0;
        quoted ^= text.text[0] == '"';
        for (gsize i = 0; !quoted && i < G_N_ELEMENTS(numbers); i++)
            number += span_starts(text, numbers[i]) ? strlen(numbers[i]) : 0;
        out = number ? mempcpy(out, "null", strlen("null")) : mempcpy(out, text.text, length);
        text = span_after(text, MAX(number, length));
    }
    return span_between(start, out);
}

gboolean json_document_parse(JsonDocument *document, const char *path, Span text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (parse(document, path, text, &cause))
        return TRUE;
    if (!span_find(text, "NaN") && !span_find(text, "Infinity")) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    json_document_clear(document);
    return parse(document, path, without_python_numbers(text, &document->memory), error);
}

void json_document_clear(JsonDocument *document)
{
    array_free(&document->values);
    array_free(&document->key_names);
    g_clear_pointer(&document->keys, vocabulary_free);
    g_clear_pointer(&document->names, vocabulary_free);
    arena_clear(&document->memory);
}
