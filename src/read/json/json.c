/* A JSON document: a recogniser's output, or a list of utterances such as SegLST. */
#include "read/columns.h"
#include "read/formats.h"
#include "read/formats/rows.h"
#include "read/json/vendor.h"

/* In the order in which they are tried. */
static const JsonDialect *const dialects[] = {
    &aws_dialect,        &deepgram_dialect,    &google_dialect,  &azure_dialect,
    &assemblyai_dialect, &whisper_cpp_dialect, &whisper_dialect,
};

/* Not "[cough] yes", nor "{ a / b }". */
static gboolean fits_json(Span text)
{
    text = span_trim(text);
    if (!span_starts(text, "{") && !span_starts(text, "["))
        return FALSE;
    Span inside = span_trim(span_after(text, 1));
    if (text.text[0] == '{')
        return span_starts(inside, "\"");
    return span_starts(inside, "{") || (span_starts(inside, "\"") && span_ends(text, "]"));
}

static gboolean read_dialect(Reader *reader, const JsonDialect *dialect, const json_t *root,
                             GError **error)
{
    Vendor vendor = {.reader = reader, .turn = reader_segment(reader, 0)};
    reader->transcript->format = dialect->name;
    dialect->read(&vendor, root);
    draft_add_run(reader, vendor.turn);
    return !vendor.lacking ||
           fail_at(error, reader->path, 0,
                   _("this looks like %s output, but a segment or word has no “%.*s”; export it "
                     "again"),
                   dialect->name, (int)strcspn(vendor.lacking, " "), vendor.lacking);
}

static gboolean refuse(const Reader *reader, GError **error)
{
    return fail_at(error, reader->path, 0,
                   _("this kind of JSON cannot be read; the known kinds are Whisper, whisperX, "
                     "whisper.cpp, AWS Transcribe, Google, Azure, Deepgram, AssemblyAI, SegLST and "
                     "lists of objects with a “text”"));
}

static gboolean read_objects(Reader *reader, json_t *root, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_new(reader->path);
    g_autoptr(Vocabulary) keys = vocabulary_new();
    const ReadOptions *options = reader->request.options;
    gsize count = json_is_array(root) ? json_array_size(root) : 1;
    if (!count)
        return TRUE;
    for (gsize i = 0; i < count; i++) {
        json_t *object = json_is_array(root) ? json_array_get(root, i) : root;
        if (!json_is_object(object))
            return refuse(reader, error);
        if (!json_add_row(sheet, keys, object, 0, error))
            return FALSE;
    }
    if (!options->ref_column && !options->hyp_columns &&
        sheet_column(sheet, REFERENCE_NAMES " " TEXT_NAMES " " HYPOTHESIS_NAMES) == NO_COLUMN)
        return refuse(reader, error);
    if (sheet_column(sheet, "session_id") != NO_COLUMN)
        reader->transcript->format = "seglst";
    return rows_read(reader, sheet, error);
}

static gboolean read_json(Reader *reader, GError **error)
{
    g_autoptr(json_t) root = json_parse(reader->path, 1, reader->text, error);
    if (!root)
        return FALSE;
    g_clear_pointer(&reader->source, g_free);
    if (json_is_array(root) || json_member(root, "pred_text audio_filepath hypothesis"))
        return read_objects(reader, root, error);
    for (gsize i = 0; i < G_N_ELEMENTS(dialects); i++)
        if (dialects[i]->fits(root))
            return read_dialect(reader, dialects[i], root, error);
    return refuse(reader, error);
}

const Format json_format = {
    .name = "json",
    .extensions = "json",
    .aliases = "seglst whisper whisperx whisper.cpp aws google azure deepgram assemblyai",
    .fits = fits_json,
    .read = read_json};
