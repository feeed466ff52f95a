/* Finds recordings in a folder and reads stretches of them, through libsndfile. */
#pragma once

#include "audio/pitch.h"
#include "base/error.h"

typedef struct AudioFolder AudioFolder;

/* Lists the folder and those below it. Fails in a build without libsndfile. */
AudioFolder *audio_folder_open(const char *path, GError **error);
void audio_folder_free(AudioFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AudioFolder, audio_folder_free)

/* The path of the file called `name` plus an audio extension, whatever the case; or NULL. */
const char *audio_folder_find(const AudioFolder *folder, const char *name);

/* Reads from `start` to `end` seconds and mixes the channels. Fails if that is not within the
 * file. The caller frees the samples. */
gboolean audio_read(const AudioFolder *folder, const char *path, double start, double end,
                    Sound *sound, GError **error);
