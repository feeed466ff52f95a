/* Slow play keeps the pitch, and lasts as much longer as it should. */
#include "audio/stretch.h"
#include "base/array.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

enum { RATE = 16000 };

/* One second of a voice-like tone, in Sun's AU format. The caller removes the file. */
static char *write_tone(double hertz)
{
    char *path;
    FILE *file = fdopen(g_file_open_tmp("tone-XXXXXX.au", &path, NULL), "wb");
    const guint32 header[] = {0x2E736E64, 24, 2 * RATE, 3, RATE, 1};
    for (gsize i = 0; i < G_N_ELEMENTS(header); i++)
        fwrite(&(guint32){GUINT32_TO_BE(header[i])}, 4, 1, file);
    for (int i = 0; i < RATE; i++) {
        double phase = 2 * G_PI * hertz * i / RATE;
        gint16 sample = sample_to_16_bits((float)(0.4 * sin(phase) + 0.2 * sin(3 * phase)));
        fwrite(&(gint16){GINT16_TO_BE(sample)}, 2, 1, file);
    }
    fclose(file);
    return path;
}

static void check_tone(double hertz)
{
    g_autofree char *path = write_tone(hertz);
    g_autoptr(AudioDecoder) decoder = audio_decoder_new();
    g_autoptr(GError) error = NULL;
    audio_decoder_select(decoder, (AudioSource){.path = path}, 0, INFINITY, &error);
    g_unlink(path);
    if (error && strstr(error->message, "without ffmpeg")) {
        g_test_skip("there is neither libsndfile nor ffmpeg");
        return;
    }
    g_assert_no_error(error);
    g_autoptr(Stretcher) stretcher = stretcher_new(decoder, 0.5);
    ARRAY_OF(float) slow = {0};
    array_reserve(&slow, RATE);
    for (Sound piece; (piece = stretcher_read(stretcher)).count > 0;)
        memcpy(array_extend(&slow, piece.count), piece.samples, piece.count * sizeof(float));
    g_assert_cmpfloat_with_epsilon((double)slow.count / RATE, 2, 0.03);
    g_autofree float *pitches = pitch_track((Sound){slow.items, slow.count, RATE});
    for (int frame = 10; frame < 185; frame++)
        g_assert_cmpfloat_with_epsilon(pitches[frame], hertz, hertz / 100);
    array_free(&slow);
}

static void test_pitch_is_kept(void)
{
    for (int hertz = 85; hertz < 400; hertz += 61)
        check_tone(hertz);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stretch/pitch-is-kept", test_pitch_is_kept);
    return g_test_run();
}
