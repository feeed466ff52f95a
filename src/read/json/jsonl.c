/* JSON Lines, as in NeMo's manifests: an object for each utterance. */
#include "read/formats.h"
#include "read/formats/rows.h"
#include "read/json/json_rows.h"

/* An object on the first line, and more after it; or a manifest's only line. */
static gboolean fits_jsonl(Span text)
{
    text = span_trim(text);
    Span first = span_trim(span_take_until(&text, '\n'));
    return span_starts(first, "{") && span_starts(span_trim(span_after(first, 1)), "\"") &&
           (text.length ? span_ends(first, "}") && span_starts(span_trim(text), "{")
                        : span_find(first, "\"audio_filepath\"") != NULL);
}

static gboolean read_jsonl(Reader *reader, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_new(reader->path);
    g_autoptr(Vocabulary) keys = vocabulary_new();
    Lines lines = {reader->text, 0};
    if (span_starts(span_trim(reader->text), "["))
        return json_format.read(reader, error);
    for (Span line; lines_next_filled(&lines, &line);) {
        g_autoptr(json_t) object = json_parse(reader->path, lines.number, line, error);
        if (!object || !json_add_row(sheet, keys, object, lines.number, error))
            return FALSE;
    }
    g_clear_pointer(&reader->source, g_free);
    return rows_read(reader, sheet, error);
}

const Format jsonl_format = {.name = "jsonl",
                             .extensions = "jsonl ndjson",
                             .aliases = "nemo manifest",
                             .fits = fits_jsonl,
                             .signed_text = TRUE,
                             .read = read_jsonl};
