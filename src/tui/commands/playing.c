#include "tui/commands/playing.h"

#include "audio/player.h"
#include "tui/screen/text.h"

#include <fcntl.h>
#include <unistd.h>

#define SLOW_SPEED 0.6

enum { UPDATE_MILLISECONDS = 40 };

struct Playback {
    Player *player;
    int standard_error; /* as it was before it was muted; or -1 */
    Place prepared;
    Place last; /* what was played last; zeroed before that */
    UtteranceTiming *timing;
    gboolean is_estimated;
    gboolean is_slow;
    gboolean is_playing;
    double time;
};

/* ALSA and the MP3 decoder complain on standard error, which would land in the middle of the
 * screen. Where it goes to a file, it is left alone. */
static int mute_standard_error(void)
{
    int nowhere = isatty(STDERR_FILENO) ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nowhere < 0)
        return -1;
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (saved >= 0)
        dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    return saved;
}

static Playback *open_playback(Browser *browser)
{
    if (!browser->playback) {
        browser->playback = g_new0(Playback, 1);
        browser->playback->standard_error = mute_standard_error();
        browser->playback->player = player_new();
    }
    return browser->playback;
}

void playing_close(Browser *browser)
{
    g_autofree Playback *playback = g_steal_pointer(&browser->playback);
    if (!playback)
        return;
    player_free(playback->player);
    if (playback->standard_error >= 0) {
        dup2(playback->standard_error, STDERR_FILENO);
        close(playback->standard_error);
    }
    g_free(playback->timing);
}

static gboolean places_equal(Place a, Place b)
{
    return a.result == b.result && a.pair == b.pair;
}

static AudioExcerpt excerpt_at(const Browser *browser, Place place, const UtteranceTiming *timing)
{
    return audio_excerpt_of(browser->dataset, place.corpus, place.result->utterance, NULL,
                            utterance_timing_to_hear(timing, place.result, place.pair));
}

static void play(Browser *browser, Playback *playback, Place place)
{
    g_free(playback->timing);
    playback->timing = utterance_timing_new(place.corpus, place.result->utterance);
    playback->last = place;
    AudioExcerpt excerpt = excerpt_at(browser, place, playback->timing);
    playback->is_estimated = excerpt.span.doubt > 0;
    player_play(playback->player, &excerpt, playback->is_slow ? SLOW_SPEED : 1);
    playback->is_playing = TRUE;
    playback->time = NAN;
}

/* Whether the last sound was this place, or the whole of its turn. */
static gboolean was_played(const Playback *playback, Place place)
{
    Place last = playback->last;
    return last.result && spot_at(last).utterance == spot_at(place).utterance &&
           (last.pair == NO_PAIR || places_equal(last, place));
}

/* The key that started a sound stops it. After a move it plays the new place at once instead. */
void playing_act(Browser *browser, View *view, Action action)
{
    Playback *playback = open_playback(browser);
    Place place;
    view_locate(view, &place);
    if (action == ACTION_PLAY_TURN)
        place.pair = NO_PAIR;
    gboolean again = was_played(playback, place);
    if (action == ACTION_SLOWER) {
        playback->is_slow = !playback->is_slow;
        play(browser, playback, again ? playback->last : place);
    } else if (action == ACTION_REPLAY) {
        play(browser, playback, playback->last.result ? playback->last : place);
    } else if (again && playback->is_playing) {
        player_stop(playback->player);
    } else {
        play(browser, playback, place);
    }
}

gboolean playing_applies(const Browser *browser, const View *view)
{
    Place place;
    return browser->dataset && view_locate(view, &place);
}

gboolean playing_has_audio(const Browser *browser)
{
    for (gsize i = 0; browser->dataset && i < browser->dataset->corpora.count; i++)
        if (browser->dataset->corpora.items[i].audio)
            return TRUE;
    return FALSE;
}

void playing_prepare(Browser *browser)
{
    const View *view = browser_view(browser);
    Place place;
    if (!view || !browser->dataset || !view_locate(view, &place) || !place.corpus->audio)
        return;
    Playback *playback = open_playback(browser);
    if (playback->is_playing || places_equal(place, playback->prepared))
        return;
    g_autofree UtteranceTiming *timing =
        utterance_timing_new(place.corpus, place.result->utterance);
    AudioExcerpt excerpt = excerpt_at(browser, place, timing);
    player_prepare(playback->player, &excerpt);
    playback->prepared = place;
}

void playing_update(Browser *browser)
{
    Playback *playback = browser->playback;
    browser->heard_word = NULL;
    if (playback && playback->is_playing) {
        g_autoptr(GError) error = NULL;
        playback->is_playing = player_poll(playback->player, &playback->time, &error);
        playback->prepared = (Place){0};
        if (error)
            browser_say(browser, STYLE_WARNING, _("Nothing can be played: %s."), error->message);
        guint32 word = utterance_timing_word_at(playback->timing, playback->time);
        if (word < playback->timing->count)
            browser->heard_word = &spot_at(playback->last).utterance->tokens[word];
    }
}

int playing_next_update(const Browser *browser)
{
    return browser->playback && browser->playback->is_playing ? UPDATE_MILLISECONDS : -1;
}

void playing_draw(Browser *browser, Rect area)
{
    const Playback *playback = browser->playback;
    if (!playback || !playback->is_playing)
        return;
    Rect line = rect_take_bottom(&area, 1);
    canvas_erase(&browser->canvas, line);
    Pen pen = pen_at(&browser->canvas, rect_inset(line, 1), 0);
    g_autofree char *time = text_of_time(playback->time);
    pen_text_at_end(&pen, STYLE_MUTED,
                    playback->is_slow ? _("a stop  z full speed  Z again")
                                      : _("a stop  z slower  Z again"));
    pen_printf(&pen, STYLE_BOLD, "%s %s", playback->is_slow ? _("Playing slowly") : _("Playing"),
               time);
    if (playback->is_estimated)
        pen_printf(&pen, STYLE_MUTED, " %s", _("(time estimated)"));
    if (browser->heard_word)
        pen_printf(&pen, STYLE_ACCENT, "  %s",
                   vocabulary_text(browser->dataset->words, browser->heard_word->word));
}
