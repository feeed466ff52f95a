#include "audio/audio.h"

#include "base/optional.h"
#include "read/file_names.h"
#include "read/partners.h"

#include <math.h>

#ifdef HAVE_SNDFILE
#include <sndfile.h>
#endif

enum { MOST_DEPTH = 4, LEAST_RATE = 4000, MOST_RATE = 192000, MOST_SECONDS = 300, BLOCK = 4096 };

/* Aligners round their times, so the last word may end a little after the file. */
#define END_TOLERANCE 0.05

struct AudioFolder {
    GHashTable *paths; /* by the key of the name without its extension */
#ifdef HAVE_SNDFILE
    __typeof__(sf_open) *open;
    __typeof__(sf_seek) *seek;
    __typeof__(sf_readf_float) *read;
    __typeof__(sf_close) *close;
    __typeof__(sf_strerror) *describe;
#endif
};

#ifdef HAVE_SNDFILE

static gboolean load_library(AudioFolder *folder, GError **error)
{
    const OptionalSymbol symbols[] = {{"sf_open", &folder->open},
                                      {"sf_seek", &folder->seek},
                                      {"sf_readf_float", &folder->read},
                                      {"sf_close", &folder->close},
                                      {"sf_strerror", &folder->describe}};
    return optional_load(SNDFILE_SONAME, symbols, G_N_ELEMENTS(symbols), error);
}

static gboolean read_mixed(const AudioFolder *folder, SNDFILE *file, int channels, Sound sound)
{
    g_autofree float *block = g_new(float, (gsize)BLOCK *channels);
    for (gsize done = 0; done < sound.count; done += BLOCK) {
        sf_count_t wanted = (sf_count_t)MIN(sound.count - done, BLOCK);
        if (folder->read(file, block, wanted) != wanted)
            return FALSE;
        for (sf_count_t i = 0; i < wanted; i++) {
            float sum = 0;
            for (int channel = 0; channel < channels; channel++)
                sum += block[i * channels + channel];
            sound.samples[done + i] = isfinite(sum) ? sum / (float)channels : 0;
        }
    }
    return TRUE;
}

static gboolean check_stretch(const char *path, const SF_INFO *info, double start, double end,
                              GError **error)
{
    if (info->samplerate < LEAST_RATE || info->samplerate > MOST_RATE)
        return fail_at(error, path, 0, _("the sampling rate must be from %d to %d Hz; convert it"),
                       LEAST_RATE, MOST_RATE);
    double length = (double)info->frames / info->samplerate;
    if (!(start >= 0 && start < length && end >= start && end <= length + END_TOLERANCE))
        return fail_at(error, path, 0,
                       _("words from %.2f to %.2f s lie outside the audio, which lasts %.2f s; "
                         "check their times"),
                       start, end, length);
    return end - start <= MOST_SECONDS ||
           fail_at(error, path, 0, _("the utterance at %.2f s is longer than the limit of %d s"),
                   start, MOST_SECONDS);
}

gboolean audio_read(const AudioFolder *folder, const char *path, double start, double end,
                    Sound *sound, GError **error)
{
    SF_INFO info = {0};
    SNDFILE *file = folder->open(path, SFM_READ, &info);
    if (!file)
        return fail_at(error, path, 0,
                       _("it cannot be read as audio; convert it to WAV or FLAC (%s)"),
                       folder->describe(NULL));
    gboolean done = check_stretch(path, &info, start, end, error);
    if (done) {
        sf_count_t first = (sf_count_t)(start * info.samplerate);
        gsize count = (gsize)(MIN((sf_count_t)(end * info.samplerate), info.frames) - first);
        *sound = (Sound){g_new(float, count + 1), count, info.samplerate};
        done = (folder->seek(file, first, SEEK_SET) == first &&
                read_mixed(folder, file, info.channels, *sound)) ||
               fail_at(error, path, 0, _("the audio is damaged or cut short before %.2f s"), end);
        if (!done)
            g_clear_pointer(&sound->samples, g_free);
    }
    folder->close(file);
    return done;
}

#else

static gboolean load_library(G_GNUC_UNUSED AudioFolder *folder, GError **error)
{
    return fail(error, _("--audio needs libsndfile, and this program was built without it; "
                         "install libsndfile and build again, or give --word-measures"));
}

gboolean audio_read(G_GNUC_UNUSED const AudioFolder *folder, G_GNUC_UNUSED const char *path,
                    G_GNUC_UNUSED double start, G_GNUC_UNUSED double end,
                    G_GNUC_UNUSED Sound *sound, GError **error)
{
    return load_library(NULL, error);
}

#endif

/* Of files with one name, lossless ones win, then the first in order. */
static gboolean is_better(const char *path, const char *rival)
{
    gboolean lossless = span_among(file_extension(path), "wav flac");
    if (lossless != span_among(file_extension(rival), "wav flac"))
        return lossless;
    return strcmp(path, rival) < 0;
}

static void add_file(AudioFolder *folder, const char *path)
{
    g_autofree char *stem = file_stem(path);
    const char *rival = audio_folder_find(folder, stem);
    if (!rival || is_better(path, rival))
        g_hash_table_insert(folder->paths, name_key(stem, -1), g_strdup(path));
}

/* Lists one folder, and queues those within it. */
static gboolean list_folder(AudioFolder *folder, const char *path, GPtrArray *queue, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, error);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (*name == '.')
            continue;
        if (g_file_test(child, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(queue, g_steal_pointer(&child));
        else if (is_media_extension(file_extension(name)))
            add_file(folder, child);
    }
    return listing != NULL;
}

AudioFolder *audio_folder_open(const char *path, GError **error)
{
    g_autoptr(AudioFolder) folder = g_new0(AudioFolder, 1);
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    folder->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!load_library(folder, error) || !list_folder(folder, path, queue, error))
        return NULL;
    for (guint depth = 0, next = 0; depth < MOST_DEPTH; depth++)
        for (guint end = queue->len; next < end; next++)
            list_folder(folder, queue->pdata[next], queue, NULL);
    return g_steal_pointer(&folder);
}

void audio_folder_free(AudioFolder *folder)
{
    g_hash_table_unref(folder->paths);
    g_free(folder);
}

const char *audio_folder_find(const AudioFolder *folder, const char *name)
{
    g_autofree char *key = name_key(name, -1);
    return g_hash_table_lookup(folder->paths, key);
}
