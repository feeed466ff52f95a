#include "export/clips.h"

#include "audio/timing.h"
#include "base/files/staged_file.h"
#include "export/export.h"
#include "table/table_private.h"
#include "table/talk.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { BLOCK = 4096, LONGEST_NAME_PART = 40, WAV_HEADER_BYTES = 44 };

static const Column own_columns[] = {
    {"clip", COLUMN_TEXT, N_("The clip's file"), FALSE},
    {"clip_start", COLUMN_SECONDS, N_("Where in the recording the clip begins"), FALSE},
    {"clip_end", COLUMN_SECONDS, N_("Where in the recording the clip ends"), FALSE},
    {"clip_problem", COLUMN_TEXT, N_("Why there is no clip"), FALSE},
};

typedef struct {
    const ClipRequest *request;
    const char *folder;
    AudioFolders *folders;
    AudioDecoder *decoder;
    const Utterance *timed; /* whose `timing` it is */
    UtteranceTiming *timing;
    Table *list;
    guint written;
    GError *first_problem;
} ClipWriter;

gboolean clips_check_folder(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (listing ? !g_dir_read_name(listing) : !g_file_test(folder, G_FILE_TEST_EXISTS))
        return TRUE;
    return fail_at(error, folder, 0, _("clips need a new or empty folder; choose another name"));
}

/* Only letters and digits of users' text reach a file's name. */
static void append_name_part(GString *name, const char *text)
{
    g_string_append(name, *text ? "_" : "");
    for (gsize end = name->len + LONGEST_NAME_PART; *text && name->len < end;
         text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        gboolean plain = g_unichar_isalnum(character) || g_unichar_ismark(character);
        g_string_append_unichar(name, plain ? character : '-');
    }
}

static void put_number(FILE *stream, guint32 number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        putc((int)(number >> 8 * i & 0xFF), stream);
}

static void put_header(FILE *stream, guint32 rate, guint32 data_bytes)
{
    enum { FORMAT_BYTES = 16, PCM = 1, CHANNELS = 1, SAMPLE_BYTES = 2 };
    fputs("RIFF", stream);
    put_number(stream, WAV_HEADER_BYTES - 8 + data_bytes, 4);
    fputs("WAVEfmt ", stream);
    put_number(stream, FORMAT_BYTES, 4);
    put_number(stream, PCM, 2);
    put_number(stream, CHANNELS, 2);
    put_number(stream, rate, 4);
    put_number(stream, rate * SAMPLE_BYTES, 4);
    put_number(stream, SAMPLE_BYTES, 2);
    put_number(stream, 8 * SAMPLE_BYTES, 2);
    fputs("data", stream);
    put_number(stream, data_bytes, 4);
}

/* Writes the decoder's selection. */
static gboolean write_wav(ClipWriter *writer, const char *name, GError **error)
{
    if (g_mkdir_with_parents(writer->folder, 0777) != 0)
        return fail_at(error, writer->folder, 0, "%s", g_strerror(errno));
    g_autofree char *path = g_build_filename(writer->folder, name, NULL);
    g_autoptr(StagedFile) file = staged_file_open(path, error);
    if (!file)
        return FALSE;
    FILE *stream = staged_file_stream(file);
    float samples[BLOCK];
    gint16 coded[BLOCK];
    guint64 bytes = 0;
    put_header(stream, 0, 0);
    for (gsize count; (count = audio_decoder_read(writer->decoder, samples, BLOCK)) > 0;) {
        for (gsize i = 0; i < count; i++)
            coded[i] = GINT16_TO_LE(sample_to_16_bits(samples[i]));
        fwrite(coded, sizeof *coded, count, stream);
        if ((bytes += count * sizeof *coded) > G_MAXINT32)
            return fail_at(error, path, 0, _("a clip cannot be larger than 2 GB"));
    }
    if (fseek(stream, 0, SEEK_SET) != 0)
        return fail_at(error, path, 0, "%s", g_strerror(errno));
    put_header(stream, audio_decoder_rate(writer->decoder), bytes);
    return staged_file_commit(file, error);
}

static void list_row(ClipWriter *writer, guint row, const Cell *own)
{
    const Table *table = writer->request->table;
    guint count = table_column_count(table), first = G_N_ELEMENTS(own_columns);
    g_autofree Cell *cells = g_new(Cell, first + count);
    g_autoptr(GString) scratch = g_string_new(NULL);
    memcpy(cells, own, first * sizeof *own);
    for (guint i = 0; i < count; i++)
        cells[first + i] = table_keep_cell(writer->list, table_cell(table, row, i, scratch));
    table_add_row(writer->list, cells);
}

static Cell time_cell(const ClipWriter *writer)
{
    return cell_real(round(audio_decoder_time(writer->decoder) * 1e3) / 1e3);
}

static gboolean write_row(ClipWriter *writer, guint row, Place place, GError **error)
{
    const ClipRequest *request = writer->request;
    guint32 index = place.result->utterance;
    if (table_talk(request->table))
        place.pair = NO_PAIR;
    Spot spot = spot_at(place);
    if (writer->timed != spot.utterance) {
        g_free(writer->timing);
        writer->timing = utterance_timing_new(place.corpus, index);
        writer->timed = spot.utterance;
    }
    AudioExcerpt excerpt =
        audio_excerpt_of(request->dataset, place.corpus, index, request->audio,
                         utterance_timing_to_hear(writer->timing, place.result, place.pair));
    g_autoptr(GError) problem = NULL;
    if (!audio_excerpt_select(&excerpt, writer->folders, writer->decoder, &problem)) {
        list_row(writer, row, (Cell[]){{0}, {0}, {0}, cell_text(problem->message)});
        if (!writer->first_problem)
            writer->first_problem = g_steal_pointer(&problem);
        return TRUE;
    }
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%0*u", (int)log10(table_row_count(request->table)) + 1, row + 1);
    append_name_part(name, excerpt.names.recording);
    append_name_part(name, excerpt.names.speaker);
    Cell start = time_cell(writer);
    if (!write_wav(writer, g_string_append(name, ".wav")->str, error))
        return FALSE;
    list_row(writer, row, (Cell[]){cell_text(name->str), start, time_cell(writer), {0}});
    writer->written++;
    return TRUE;
}

static gboolean write_rows(ClipWriter *writer, GError **error)
{
    const ClipRequest *request = writer->request;
    guint rows = table_row_count(request->table);
    for (guint row = 0; row < rows; row++) {
        Place place;
        if (!table_locate_row(request->table, row, &place))
            return fail_usage(error,
                              _("the rows of %s are no places in a recording; take clips from "
                                "a list such as errors or utterances"),
                              table_name(request->table));
        if (!task_advance(request->task, row, rows, error) || !write_row(writer, row, place, error))
            return FALSE;
    }
    if (!writer->written)
        return fail(error, "%s",
                    writer->first_problem ? writer->first_problem->message
                                          : _("there is no row to take a clip of"));
    g_autofree char *path = g_build_filename(writer->folder, "clips.tsv", NULL);
    Export export = {.format = export_format_named("tsv", NULL),
                     .tables = (const Table *[]){writer->list},
                     .table_count = 1};
    return export_to_file(&export, path, error);
}

static char *report(const ClipWriter *writer)
{
    GString *text = g_string_new(NULL);
    guint missing = table_row_count(writer->list) - writer->written;
    g_string_printf(text,
                    ngettext("Wrote %u clip and its list clips.tsv to %s.",
                             "Wrote %u clips and their list clips.tsv to %s.", writer->written),
                    writer->written, writer->folder);
    if (missing)
        g_string_append_printf(
            g_string_append_c(text, ' '),
            ngettext("%u row has none: %s.", "%u rows have none; the first: %s.", missing), missing,
            writer->first_problem->message);
    return g_string_free(text, FALSE);
}

char *clips_write(const ClipRequest *request, const char *folder, GError **error)
{
    if (!clips_check_folder(folder, error))
        return NULL;
    g_autoptr(AudioFolders) folders = audio_folders_new();
    g_autoptr(AudioDecoder) decoder = audio_decoder_new();
    g_autoptr(Table) list = table_new("clips", own_columns, G_N_ELEMENTS(own_columns));
    for (guint i = 0; i < table_column_count(request->table); i++)
        table_add_column(list, *table_column(request->table, i));
    ClipWriter writer = {request, folder, folders, decoder, .list = list};
    char *text = write_rows(&writer, error) ? report(&writer) : NULL;
    g_free(writer.timing);
    g_clear_error(&writer.first_problem);
    return text;
}
