#include "read/file.h"

#include "read/arrange.h"
#include "read/columns.h"
#include "read/guess/choice.h"
#include "read/source.h"

static void free_reader(Input *input)
{
    if (input->reader)
        reader_clear(input->reader);
    g_clear_pointer(&input->reader, g_free);
}

void input_clear(Input *input)
{
    free_reader(input);
    g_clear_pointer(&input->transcripts, g_ptr_array_unref);
}

/* A text file is a table if the user names a column for it, and its first line has that. */
static gboolean has_named_column(const Reader *reader)
{
    const ReadOptions *options = reader->request.options;
    const char *name = reader->request.side == SIDE_REFERENCE ? options->ref_column
                       : options->hyp_columns                 ? options->hyp_columns[0]
                                                              : NULL;
    Span rest = span_trim(reader->text), header = span_take_until(&rest, '\n');
    for (const char *separator = "\t,;"; name && *separator; separator++)
        for (Span cells = header; cells.length && span_has(header, *separator);)
            if (span_equal(span_take_until(&cells, *separator), span_of(name)))
                return TRUE;
    return FALSE;
}

gboolean input_load(Input *input, const char *stem, GError **error)
{
    const ReadOptions *options = input->request.options;
    const char *format = options->format[input->request.side];
    Reader *reader = input->reader = g_new0(Reader, 1);

    *reader = (Reader){.request = input->request,
                       .path = input->path,
                       .stem = g_strdup(stem),
                       .format_given = format != NULL,
                       .transcripts = input->transcripts};
    if (format && !(input->format = format_named(format, error)))
        return FALSE;
    SheetChoice sheet = {input->request.options->sheet,
                         REFERENCE_NAMES " " TEXT_NAMES " " HYPOTHESIS_NAMES, sheet_name_rank};
    reader->source = source_load_sheet(input->path, side_encoding(options, input->request.side),
                                       &sheet, &reader->text.length, error);
    reader->text.text = reader->source;
    if (reader->source && !format)
        input->format = has_named_column(reader) ? &table_format
                                                 : choose_format(input->path, reader->text, error);
    return reader->source && input->format;
}

static void complete(Transcript *transcript, const char *stem, const Format *format)
{
    Arena *memory = &transcript->memory;
    TranscriptFile file = {.path = arena_string(memory, transcript->path, strlen(transcript->path)),
                           .stem = arena_string(memory, stem, strlen(stem)),
                           .one_recording = TRUE};
    if (!transcript->format)
        transcript->format = format->name;
    if (!transcript->segments.count) {
        transcript->is_blank = transcript->in_lines = TRUE;
        transcript->recording_source = NAMED_BY_FILE;
        array_push(&transcript->segments, (Segment){.text = "",
                                                    .recording = file.stem,
                                                    .start = NAN,
                                                    .end = NAN,
                                                    .line = 1,
                                                    .flags = SEGMENT_SPACER});
    }
    array_push(&transcript->files, file);
}

gboolean input_parse(Input *input, GError **error)
{
    Reader *reader = input->reader;
    reader_begin_transcript(reader);
    if (reader->text.length && !input->format->read(reader, error))
        return FALSE;
    if (reader->overflowed)
        return fail_at(error, input->path, 0,
                       _("the file has more than the limit of %d utterances; split it"),
                       MOST_SEGMENTS);
    for (guint i = 0; i < input->transcripts->len; i++) {
        complete(input->transcripts->pdata[i], reader->stem, input->format);
        arrange_file(input->transcripts->pdata[i]);
    }
    free_reader(input);
    return TRUE;
}

GPtrArray *new_transcripts(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)transcript_free);
}

Transcript *input_read_member(const char *path, const char *stem, ReadRequest request,
                              GError **error)
{
    g_auto(Input) input = {.path = path, .request = request, .transcripts = new_transcripts()};
    input.request.both_sides = FALSE;
    if (!input_load(&input, stem, error) || !input_parse(&input, error))
        return NULL;
    if (input.transcripts->len == 1)
        return g_ptr_array_steal_index(input.transcripts, 0);
    fail_at(error, path, 0,
            _("a file in a folder can hold only one system; choose one with --hyp-column"));
    return NULL;
}
