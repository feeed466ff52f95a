/* A Kaldi data folder: "text", with speakers in "utt2spk" and times in "segments". */
#include "read/folder.h"
#include "read/odd_times.h"
#include "read/source.h"

/* Completes `segment` from the rest of its line. FALSE if that is broken. */
typedef gboolean Completion(Transcript *transcript, Segment *segment, Span rest);

static gboolean has_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

gboolean is_kaldi_folder(const char *path)
{
    return has_file(path, "text") &&
           (has_file(path, "utt2spk") || has_file(path, "wav.scp") || has_file(path, "segments"));
}

static gboolean set_speaker(Transcript *transcript, Segment *segment, Span rest)
{
    Span speaker = span_take_word(&rest);
    segment->speaker = arena_string(&transcript->memory, speaker.text, speaker.length);
    return speaker.length > 0;
}

static gboolean set_times(Transcript *transcript, Segment *segment, Span rest)
{
    Span recording = span_take_word(&rest);
    segment->recording = arena_string(&transcript->memory, recording.text, recording.length);
    Span first = span_take_word(&rest), last = span_take_word(&rest);
    double end = stated_time(last, span_number(last));
    segment->start = stated_time(first, span_number(first));
    segment->end = end < 0 && end != ODD_TIME ? NAN : end; /* -1 is the end of the recording */
    transcript->recording_source = NAMED_IN_TEXT;
    transcript->files.items[0].one_recording = transcript->in_lines = FALSE;
    return !isnan(segment->start) && !isnan(end);
}

static gboolean complete(Transcript *transcript, const char *path, const char *encoding,
                         Completion *completion, GError **error)
{
    g_autoptr(GHashTable) segments = g_hash_table_new(g_str_hash, g_str_equal);
    gsize length = 0;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) || transcript->is_blank)
        return TRUE;
    g_autofree char *text = source_load(path, encoding, &length, error);
    if (!text)
        return FALSE;
    for (gsize i = 0; i < transcript->segments.count; i++)
        g_hash_table_insert(segments, (gpointer)transcript->segments.items[i].id,
                            &transcript->segments.items[i]);
    Lines lines = {{text, length}, 0};
    for (Span line; lines_next_filled(&lines, &line);) {
        Span id = span_take_word(&line);
        g_autofree char *key = g_strndup(id.text, id.length);
        Segment *segment = g_hash_table_lookup(segments, key);
        if (segment && !completion(transcript, segment, line))
            return fail_at(error, path, lines.number,
                           _("the line lacks its speaker, or its recording, start and end"));
    }
    return TRUE;
}

gboolean kaldi_folder_read(const char *path, ReadRequest request, InputFile *file, GError **error)
{
    g_autofree char *speakers = g_build_filename(path, "utt2spk", NULL);
    g_autofree char *times = g_build_filename(path, "segments", NULL);
    ReadOptions options = *request.options;
    const char *encoding = side_encoding(&options, request.side);

    options.format[request.side] = (char *)kaldi_format.name;
    *file = (InputFile){g_build_filename(path, "text", NULL), .stem = g_strdup("text"),
                        .request = request};
    file->request.options = &options;
    gboolean done = file_read(file, error) &&
                    complete(file->transcripts->pdata[0], speakers, encoding, set_speaker, error) &&
                    complete(file->transcripts->pdata[0], times, encoding, set_times, error);
    file->request = request;
    file->doubtful = FALSE;
    return done;
}
