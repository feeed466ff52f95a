/* The sound card, through libao. Only one thread may use these functions. */
#pragma once

#include "audio/pitch.h"
#include "base/error.h"

typedef struct SoundDevice SoundDevice;

/* Loads the library ahead of time, so that the first sound starts sooner. */
gboolean sound_device_prepare(GError **error);
SoundDevice *sound_device_open(int rate, GError **error);
/* Waits while the device's buffer is full. */
gboolean sound_device_write(SoundDevice *device, Sound sound, GError **error);
/* Lets what was written play out. */
void sound_device_close(SoundDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SoundDevice, sound_device_close)
