/* Plays excerpts on a thread of its own. No call waits for a file or the device. */
#pragma once

#include "audio/timing.h"

typedef struct Player Player;

/* There can be only one at a time. */
Player *player_new(void);
void player_free(Player *player);

/* Replaces what is playing. It copies the excerpt. `speed` is at most 1. */
void player_play(Player *player, const AudioExcerpt *excerpt, double speed);
void player_stop(Player *player);
/* While nothing plays, opens the excerpt's file, so that playing from it starts sooner. */
void player_prepare(Player *player, const AudioExcerpt *excerpt);

/* Whether it is playing or about to. `time` gets the second of the recording that is being heard,
 * or NAN. Once it has ended, the first call gives the reason if that was a failure. */
gboolean player_poll(Player *player, double *time, GError **error);
