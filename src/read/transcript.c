#include "read/transcript.h"

#include "read/input.h"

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

const char *transcript_segment_path(const Transcript *transcript, const Segment *segment)
{
    const char *path = NULL;
    for (gsize i = 0; i < transcript->files.count; i++) {
        const TranscriptFile *file = &transcript->files.items[i];
        if (g_str_equal(file->recording, segment->recording) &&
            (!path || g_strcmp0(file->speaker, segment->speaker) == 0))
            path = file->path;
    }
    return path ? path : transcript->path;
}

gsize segment_count_words(const Segment *segment)
{
    gsize count = 0;
    for (Span rest = span_trim_wide(segment_text(segment)); rest.length; count++)
        span_take_first(&rest);
    return count;
}

void transcript_free(Transcript *transcript)
{
    if (!transcript)
        return;
    g_free(transcript->path);
    array_free(&transcript->segments);
    array_free(&transcript->recordings);
    array_free(&transcript->files);
    array_free(&transcript->notes);
    arena_clear(&transcript->memory);
    g_free(transcript);
}
