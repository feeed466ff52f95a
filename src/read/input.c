#include "read/input.h"

#include "read/arrange.h"
#include "read/file_names.h"

gboolean input_start(Input *input, GError **error)
{
    if (!g_file_test(input->path, G_FILE_TEST_IS_DIR)) {
        input->file = (InputFile){g_strdup(input->path), .stem = file_stem(input->path),
                                  .request = input->request};
        return file_read(&input->file, error);
    }
    input->request.both_sides = FALSE;
    if (is_kaldi_folder(input->path))
        return kaldi_folder_read(input->path, input->request, &input->file, error);
    input->folder = folder_read(input->path, input->request, input->threads, error);
    return input->folder != NULL;
}

void input_testify(const Input *input, Witness *witness)
{
    const GPtrArray *transcripts =
        input->transcripts ? input->transcripts : input->file.transcripts;
    if (input->folder)
        folder_testify(input->folder, witness);
    for (guint i = 0; transcripts && i < transcripts->len; i++)
        witness_add(witness, transcripts->pdata[i]);
}

gboolean input_reconsider(Input *input, Witness *witness, GError **error)
{
    if (input->folder)
        return folder_reconsider(input->folder, witness, error);
    return !witness || file_reconsider(&input->file, witness, error);
}

gboolean input_finish(Input *input, GError **error)
{
    if (input->folder) {
        Transcript *whole = folder_join(input->folder, input->keep_order, error);
        g_clear_pointer(&input->folder, folder_free);
        if (!whole)
            return FALSE;
        input->transcripts = transcript_list_new();
        g_ptr_array_add(input->transcripts, whole);
    } else if (file_finish(&input->file, input->keep_order, error)) {
        input->transcripts = g_steal_pointer(&input->file.transcripts);
        file_clear(&input->file);
    } else {
        return FALSE;
    }
    for (guint i = 0; i < input->transcripts->len; i++)
        if (!arrange_transcript(input->transcripts->pdata[i], error))
            return FALSE;
    return TRUE;
}

void input_clear(Input *input)
{
    file_clear(&input->file);
    g_clear_pointer(&input->folder, folder_free);
    g_clear_pointer(&input->transcripts, g_ptr_array_unref);
}

static GPtrArray *read_path(const char *path, ReadRequest request, GError **error)
{
    g_auto(Input) input = {.path = path, .request = request, .threads = request.options->threads};
    if (!input_start(&input, error) || !input_reconsider(&input, NULL, error) ||
        !input_finish(&input, error))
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
