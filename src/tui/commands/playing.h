/* Plays what is under the cursor, and follows the sound. */
#pragma once

#include "tui/views/view.h"

/* For the four actions of listening. */
void playing_act(Browser *browser, View *view, Action action);
gboolean playing_applies(const Browser *browser, const View *view);
/* Whether any recordings are known. */
gboolean playing_has_audio(const Browser *browser);

/* Gets the cursor's place ready to play. Finding it in a long MP3 file, or starting ffmpeg, takes
 * longer than one should wait after a key. */
void playing_prepare(Browser *browser);
/* Brings the browser up to date with the sound. */
void playing_update(Browser *browser);
/* The milliseconds until the next update is due, or -1. */
int playing_next_update(const Browser *browser);
/* While something plays, says what in the last line of `area`. */
void playing_draw(Browser *browser, Rect area);
/* Stops the sound for good. */
void playing_close(Browser *browser);
