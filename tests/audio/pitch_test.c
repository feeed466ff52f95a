#include "audio/decoder.h"
#include "audio/prosody.h"
#include "read/sheet.h"
#include "support/support.h"

#include <math.h>

static double glide(double seconds)
{
    return 90 * pow(4, seconds);
}

/* A second of a rising voice that lacks its fundamental, then half a second of noise. */
static Sound make_sound(int rate)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Sound sound = {g_new0(float, rate * 3 / 2), rate * 3 / 2, rate};
    double phase = 0;
    for (int i = 0; i < rate * 3 / 2; i++) {
        double sample = 0.2 + g_rand_double_range(random, -0.03, 0.03);
        phase += 2 * G_PI * glide((double)i / rate) / rate;
        for (int harmonic = 2; i < rate && harmonic <= 5; harmonic++)
            sample += 0.3 / harmonic * sin(harmonic * phase);
        sound.samples[i] = (float)sample;
    }
    return sound;
}

static void test_glide(void)
{
    static const int rates[] = {8000, 11025, 15999, 16000, 44100};
    for (gsize r = 0; r < G_N_ELEMENTS(rates); r++) {
        Sound sound = make_sound(rates[r]);
        g_autofree float *track = pitch_track(sound);
        for (int frame = 3; frame < 97; frame++)
            g_assert_cmpfloat_with_epsilon(track[frame] / glide(frame * FRAME_SECONDS), 1, 0.02);
        for (int frame = 105; frame < 145; frame++)
            g_assert_cmpfloat(track[frame], ==, 0);
        g_free(sound.samples);
    }
}

static void test_silence(void)
{
    float zeros[800] = {0};
    for (gsize count = 0; count <= G_N_ELEMENTS(zeros); count += 200) {
        Sound sound = {zeros, count, 8000};
        g_autofree float *track = pitch_track(sound);
        g_assert_cmpfloat(track[sound_frame_count(sound) - 1], ==, 0);
    }
}

static void test_words(void)
{
    Sound sound = make_sound(16000);
    Prosody words[] = {prosody_of_times(10.25, 10.75), prosody_of_times(11.1, 11.4),
                       prosody_of_times(NAN, NAN)};
    prosody_measure(words, G_N_ELEMENTS(words), sound, 10);
    g_assert_cmpfloat_with_epsilon(words[0].of[PROSODY_MEAN_PITCH], semitones(180), 0.3);
    g_assert_cmpfloat_with_epsilon(words[0].of[PROSODY_RISE_FALL], -6, 0.3);
    /* The harmonics' powers add up to 0.021, and the noise's is 0.03² / 3. */
    g_assert_cmpfloat_with_epsilon(words[0].of[PROSODY_MEAN_LEVEL], -16.75, 0.3);
    g_assert_cmpfloat_with_epsilon(words[1].of[PROSODY_MEAN_LEVEL], -35.2, 0.3);
    g_assert_true(isnan(words[1].of[PROSODY_MEAN_PITCH]));
    g_assert_true(isnan(words[2].of[PROSODY_PEAK_LEVEL]));
    g_free(sound.samples);
}

static const char praat_script[] =
    "form Pitch\n  sentence path\nendform\n"
    "Read from file: path$\n"
    "seconds = Get total duration\n"
    "To Pitch: 0.01, 75, 600\n"
    "writeInfoLine: seconds\n"
    "for frame from 0 to seconds * 100\n"
    "  hertz = Get value at time: frame / 100, \"Hertz\", \"nearest\"\n"
    "  appendInfoLine: hertz\n"
    "endfor\n";

typedef struct {
    double voiced; /* frames, according to Praat */
    double both;
    double close;
} Agreement;

static void compare_clip(AudioDecoder *decoder, const char *path, const char *script,
                         Agreement *agreement)
{
    const char *command[] = {"praat_nogui", "--no-pref-files", "--run", script, path, NULL};
    g_autofree char *output = NULL;
    g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &output, NULL, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    Sound sound;
    g_assert_true(audio_decoder_load(decoder, (AudioSource){.path = path}, 0,
                                     g_ascii_strtod(lines[0], NULL), &sound, NULL));
    g_autofree float *track = pitch_track(sound);
    for (gsize i = 0; i < sound_frame_count(sound) && lines[i + 1]; i++) {
        double theirs = g_ascii_strtod(lines[i + 1], NULL);
        agreement->voiced += theirs > 0;
        agreement->both += theirs > 0 && track[i] > 0;
        agreement->close += theirs > 0 && fabs(track[i] - theirs) <= 0.05 * theirs;
    }
    g_free(sound.samples);
}

static void test_against_praat(void)
{
    const char *corpora = g_getenv("MISHEARD_CORPORA");
    g_autofree char *praat = g_find_program_in_path("praat_nogui");
    g_autofree char *path =
        g_build_filename(corpora ? corpora : "/", "data/audio/librispeech-other", NULL);
    g_autoptr(AudioDecoder) decoder = audio_decoder_new();
    if (!praat || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_test_skip("it needs Praat and MISHEARD_CORPORA");
        return;
    }
    const char *script = test_file("pitch.praat", praat_script);
    g_autofree char *list = g_build_filename(path, "clips.tsv", NULL);
    g_autoptr(Sheet) clips = sheet_read(list, NULL, "file", NULL);
    Agreement agreement = {0};
    for (gsize i = 0; i < clips->rows.count; i++) {
        g_autofree char *clip = g_build_filename(path, sheet_cell(&clips->rows.items[i], 0), NULL);
        compare_clip(decoder, clip, script, &agreement);
    }
    g_test_message("Praat calls %.0f frames voiced; we too: %.0f; within 5%%: %.0f",
                   agreement.voiced, agreement.both, agreement.close);
    g_assert_cmpfloat(agreement.both, >, 0.9 * agreement.voiced);
    g_assert_cmpfloat(agreement.close, >, 0.9 * agreement.both);
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/pitch/glide", test_glide);
    g_test_add_func("/pitch/silence", test_silence);
    g_test_add_func("/pitch/words", test_words);
    g_test_add_func("/pitch/against-praat", test_against_praat);
    return g_test_run();
}
