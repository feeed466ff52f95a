#include "read/json/json_rows.h"

enum { MOST_KEYS = 256, MOST_JSON_MIB = 64, MOST_VALUES = 3000000 };

/* Python, which writes most of these files, has NaN and Infinity where JSON has only null. */
static GString *without_python_numbers(Span text)
{
    static const char *const numbers[] = {"NaN", "Infinity", "-Infinity"};
    GString *out = g_string_sized_new(text.length);
    for (gboolean quoted = FALSE; text.length;) {
        gsize length = quoted && text.text[0] == '\\' ? MIN(2, text.length) : 1, number = 0;
        quoted ^= text.text[0] == '"';
        for (gsize i = 0; !quoted && i < G_N_ELEMENTS(numbers); i++)
            number += span_starts(text, numbers[i]) ? strlen(numbers[i]) : 0;
        g_string_append_len(out, number ? "null" : text.text, number ? -1 : (gssize)length);
        text = span_after(text, MAX(number, length));
    }
    return out;
}

/* Each value takes jansson some hundred bytes, however short it is in the file. */
static gboolean is_too_large(Span text)
{
    gsize values = 0;
    for (gsize i = 0; text.length > MOST_VALUES && i < text.length; i++)
        values += text.text[i] == ',' || text.text[i] == '[' || text.text[i] == '{';
    return values > MOST_VALUES || text.length > (gsize)MOST_JSON_MIB << 20;
}

json_t *json_parse(const char *path, guint line, Span text, GError **error)
{
    json_error_t cause;
    if (is_too_large(text)) {
        fail_at(error, path, 0,
                _("the JSON is larger than the limit of %d MiB or %d values; split it, or write "
                  "JSON Lines"),
                MOST_JSON_MIB, MOST_VALUES);
        return NULL;
    }
    json_t *json = json_loadb(text.text, text.length, JSON_REJECT_DUPLICATES, &cause);
    if (!json && (strstr(cause.text, "'NaN") || strstr(cause.text, "'Infinity") ||
                  strstr(cause.text, "'-"))) {
        g_autoptr(GString) mended = without_python_numbers(text);
        json = json_loadb(mended->str, mended->len, JSON_REJECT_DUPLICATES, &cause);
    }
    if (!json && !cause.text[0]) {
        fail_at(error, path, 0, _("there is not enough memory to read the file"));
    } else if (!json) {
        g_autofree char *reason = g_utf8_make_valid(cause.text, -1);
        fail_at(error, path, line + (guint)MAX(cause.line, 1) - 1,
                _("this is not valid JSON (%s); mend it or export it again"), reason);
    }
    return json;
}

/* NULL for a value that is no cell. */
static const char *copy_value(const json_t *value, Arena *memory)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    Span text = span_of(json_is_true(value) ? "true" : "false");
    if (json_is_string(value)) {
        text = span_trim((Span){json_string_value(value), json_string_length(value)});
    } else if (json_is_integer(value)) {
        g_snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        text = span_of(number);
    } else if (json_is_real(value)) {
        text = span_of(g_ascii_formatd(number, sizeof number, "%.15g", json_real_value(value)));
    } else if (json_is_null(value)) {
        return "";
    } else if (!json_is_boolean(value)) {
        return NULL;
    }
    return arena_string(memory, text.text, text.length);
}

gboolean json_add_row(Sheet *sheet, Vocabulary *keys, json_t *object, guint line, GError **error)
{
    const char *cells[MOST_KEYS], *key = NULL;
    json_t *value = NULL;
    guint count = 0;

    if (!json_is_object(object))
        return fail_at(error, sheet->path, line,
                       _("each utterance must be a JSON object, as in {\"text\": \"hello\"}"));
    json_object_foreach(object, key, value)
    {
        const char *cell = copy_value(value, &sheet->memory);
        if (!cell)
            continue;
        WordId column = vocabulary_intern(keys, key, strlen(key));
        if (column >= MOST_KEYS)
            return fail_at(error, sheet->path, line,
                           _("the objects have more than the limit of %d different keys"),
                           MOST_KEYS);
        if (column == sheet->names.count)
            array_push(&sheet->names, arena_string(&sheet->memory, key, strlen(key)));
        while (count <= column)
            cells[count++] = NULL;
        cells[column] = cell;
    }
    array_push(&sheet->rows,
               (SheetRow){arena_copy(&sheet->memory, cells, count * sizeof *cells), count, line});
    return sheet_check_size(sheet, error);
}
