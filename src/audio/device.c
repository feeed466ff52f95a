#include "audio/device.h"

#include "audio/decoder.h"
#include "base/optional.h"

#ifdef HAVE_AO
#include <ao/ao.h>

/* Sound that is in the buffer still plays after a stop, so it is kept short. */
#define BUFFER_MILLISECONDS "80"

static struct {
    __typeof__(ao_initialize) *initialize;
    __typeof__(ao_default_driver_id) *default_driver;
    __typeof__(ao_open_live) *open;
    __typeof__(ao_play) *play;
    __typeof__(ao_close) *close;
} ao;

gboolean sound_device_prepare(GError **error)
{
    const OptionalSymbol symbols[] = {{"ao_initialize", &ao.initialize},
                                      {"ao_default_driver_id", &ao.default_driver},
                                      {"ao_open_live", &ao.open},
                                      {"ao_play", &ao.play},
                                      {"ao_close", &ao.close}};
    if (ao.close)
        return TRUE;
    if (!optional_load(AO_SONAME, symbols, G_N_ELEMENTS(symbols), error))
        return FALSE;
    ao.initialize();
    return TRUE;
}

SoundDevice *sound_device_open(int rate, GError **error)
{
    if (!sound_device_prepare(error))
        return NULL;
    ao_sample_format format = {
        .bits = 16, .rate = rate, .channels = 1, .byte_format = AO_FMT_NATIVE};
    ao_option buffer = {(char *)"buffer_time", (char *)BUFFER_MILLISECONDS, NULL};
    int driver = ao.default_driver();
    ao_device *device = driver >= 0 ? ao.open(driver, &format, &buffer) : NULL;
    if (!device)
        fail(error, _("no sound device can be opened; you can still export clips"));
    return (SoundDevice *)device;
}

gboolean sound_device_write(SoundDevice *device, Sound sound, GError **error)
{
    g_autofree gint16 *samples = g_new(gint16, sound.count);
    for (gsize i = 0; i < sound.count; i++)
        samples[i] = sample_to_16_bits(sound.samples[i]);
    return ao.play((ao_device *)device, (char *)samples, sound.count * sizeof *samples) ||
           fail(error, _("the sound device has stopped working"));
}

void sound_device_close(SoundDevice *device)
{
    ao.close((ao_device *)device);
}

#else

gboolean sound_device_prepare(GError **error)
{
    return fail(error, _("playing needs libao, and this program was built without it; you can "
                         "still export clips"));
}

SoundDevice *sound_device_open(G_GNUC_UNUSED int rate, GError **error)
{
    sound_device_prepare(error);
    return NULL;
}

gboolean sound_device_write(G_GNUC_UNUSED SoundDevice *device, G_GNUC_UNUSED Sound sound,
                            GError **error)
{
    return sound_device_prepare(error);
}

void sound_device_close(G_GNUC_UNUSED SoundDevice *device)
{
}

#endif
