#include "read/input.h"

#include "read/arrange.h"
#include "read/file_names.h"
#include "read/folder.h"
#include "read/guess/first_words.h"

gboolean input_start(Input *input, GError **error)
{
    input->transcripts = new_transcripts();
    if (g_file_test(input->path, G_FILE_TEST_IS_DIR)) {
        Transcript *transcript =
            is_kaldi_folder(input->path)
                ? kaldi_folder_read(input->path, input->request, error)
                : folder_read(input->path, input->request, input->threads, error);
        if (transcript)
            g_ptr_array_add(input->transcripts, transcript);
        return transcript && arrange_transcript(transcript, error);
    }
    g_autofree char *stem = file_stem(input->path);
    if (!input_load(input, stem, error))
        return FALSE;
    return (input->format == &plain_format && !input->reader->format_given) ||
           input_finish(input, error);
}

static void settle_on_kaldi(Input *input)
{
    input->format = &kaldi_format;
    input->reader->format_given = TRUE;
}

void input_consult(Input *input, Input *other)
{
    if (!input->reader || input == other)
        return;
    if (!other->reader) {
        if (first_words_are_ids_of(input->reader->text, other->transcripts->pdata[0]))
            settle_on_kaldi(input);
    } else if (first_words_are_shuffled(input->reader->text, other->reader->text)) {
        settle_on_kaldi(input);
        settle_on_kaldi(other);
    }
}

gboolean input_finish(Input *input, GError **error)
{
    if (!input->reader)
        return TRUE;
    if (!input_parse(input, error))
        return FALSE;
    for (guint i = 0; i < input->transcripts->len; i++)
        if (!arrange_transcript(input->transcripts->pdata[i], error))
            return FALSE;
    return TRUE;
}

static GPtrArray *read_path(const char *path, ReadRequest request, GError **error)
{
    g_auto(Input) input = {.path = path, .request = request, .threads = request.options->threads};
    if (!input_start(&input, error) || !input_finish(&input, error))
        return NULL;
    return g_steal_pointer(&input.transcripts);
}

Transcript *transcript_read(const char *path, Side side, const ReadOptions *options, GError **error)
{
    g_autoptr(GPtrArray) all =
        read_path(path, (ReadRequest){.options = options, .side = side}, error);
    return all ? g_ptr_array_steal_index(all, 0) : NULL;
}

GPtrArray *transcript_read_all(const char *path, Side side, const ReadOptions *options,
                               GError **error)
{
    return read_path(path, (ReadRequest){.options = options, .side = side, .both_sides = TRUE},
                     error);
}
