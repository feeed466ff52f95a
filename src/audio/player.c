#include "audio/player.h"

#include "audio/device.h"
#include "audio/stretch.h"

#include <math.h>
#include <pthread.h>

/* The device is fed no further ahead than this. Some take all that they are given at once, and
 * could then neither be stopped nor followed. */
#define MOST_SECONDS_AHEAD 0.2

enum { NAP_MICROSECONDS = 5000, QUIT_SECONDS = 1 };

typedef struct {
    AudioExcerpt excerpt;
    GStringChunk *texts;
    double speed; /* 0 only prepares */
} PlayOrder;

struct Player {
    pthread_t thread;
    gboolean has_thread;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    PlayOrder *order; /* waiting for the thread; or NULL */
    guint turn;       /* counts plays and stops, so that the thread knows when it is out of date */
    gboolean quits;
    gboolean playing;
    double start; /* the second of the recording that was heard at `started`; or NAN */
    gint64 started;
    double speed;
    GError *failure;
};

static PlayOrder *order_new(const AudioExcerpt *excerpt, double speed)
{
    PlayOrder *order = g_new(PlayOrder, 1);
    *order = (PlayOrder){*excerpt, g_string_chunk_new(256), speed};
    AudioNames *names = &order->excerpt.names;
    const char **texts[] = {&order->excerpt.folder, &names->recording, &names->speaker, &names->id,
                            &names->channel};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = *texts[i] ? g_string_chunk_insert(order->texts, *texts[i]) : NULL;
    return order;
}

static void order_free(PlayOrder *order)
{
    g_string_chunk_free(order->texts);
    g_free(order);
}

static double seconds_since(gint64 time)
{
    return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

/* Waits until `seconds` after `started`. Returns FALSE as soon as that turn is over. */
static gboolean keep_pace(Player *player, guint turn, gint64 started, double seconds)
{
    for (;; g_usleep(NAP_MICROSECONDS)) {
        pthread_mutex_lock(&player->lock);
        gboolean current = player->turn == turn;
        pthread_mutex_unlock(&player->lock);
        if (!current || seconds_since(started) >= seconds)
            return current;
    }
}

static gboolean play_selection(Player *player, guint turn, AudioDecoder *decoder, double speed,
                               GError **error)
{
    g_autoptr(SoundDevice) device = sound_device_open(audio_decoder_rate(decoder), error);
    if (!device)
        return FALSE;
    gint64 started = g_get_monotonic_time();
    pthread_mutex_lock(&player->lock);
    if (player->turn == turn) {
        player->start = audio_decoder_time(decoder);
        player->started = started;
        player->speed = speed;
    }
    pthread_mutex_unlock(&player->lock);

    g_autoptr(Stretcher) stretcher = stretcher_new(decoder, speed);
    double written = 0;
    for (Sound sound; keep_pace(player, turn, started, written - MOST_SECONDS_AHEAD) &&
                      (sound = stretcher_read(stretcher)).count > 0;) {
        if (!sound_device_write(device, sound, error))
            return FALSE;
        written += (double)sound.count / sound.rate;
    }
    g_clear_pointer(&device, sound_device_close);
    keep_pace(player, turn, started, written);
    return TRUE;
}

static void *serve(void *data)
{
    Player *player = data;
    g_autoptr(AudioFolders) folders = audio_folders_new();
    g_autoptr(AudioDecoder) decoder = audio_decoder_new();
    pthread_mutex_lock(&player->lock);
    while (!player->quits) {
        PlayOrder *order = g_steal_pointer(&player->order);
        guint turn = player->turn;
        if (!order) {
            pthread_cond_wait(&player->changed, &player->lock);
            continue;
        }
        pthread_mutex_unlock(&player->lock);
        g_autoptr(GError) error = NULL;
        if (audio_excerpt_select(&order->excerpt, folders, decoder, &error) &&
            sound_device_prepare(&error) && order->speed > 0)
            play_selection(player, turn, decoder, order->speed, &error);
        pthread_mutex_lock(&player->lock);
        if (player->turn == turn && order->speed > 0) {
            player->playing = FALSE;
            player->failure = g_steal_pointer(&error);
        }
        order_free(order);
    }
    pthread_mutex_unlock(&player->lock);
    return NULL;
}

Player *player_new(void)
{
    Player *player = g_new0(Player, 1);
    pthread_mutex_init(&player->lock, NULL);
    pthread_cond_init(&player->changed, NULL);
    player->has_thread = pthread_create(&player->thread, NULL, serve, player) == 0;
    return player;
}

/* The caller holds the lock. Takes `order`, which may be NULL. */
static void give_order(Player *player, PlayOrder *order)
{
    g_clear_pointer(&player->order, order_free);
    player->order = order;
    player->turn++;
    player->playing = order && order->speed > 0 && player->has_thread;
    player->start = NAN;
    pthread_cond_signal(&player->changed);
}

void player_free(Player *player)
{
    pthread_mutex_lock(&player->lock);
    player->quits = TRUE;
    give_order(player, NULL);
    pthread_mutex_unlock(&player->lock);
    /* A device or a network drive that hangs must not keep the program from ending. */
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec += QUIT_SECONDS;
    if (player->has_thread && pthread_timedjoin_np(player->thread, NULL, &limit) != 0)
        return;
    pthread_mutex_destroy(&player->lock);
    pthread_cond_destroy(&player->changed);
    g_clear_error(&player->failure);
    g_free(player);
}

void player_play(Player *player, const AudioExcerpt *excerpt, double speed)
{
    pthread_mutex_lock(&player->lock);
    g_clear_error(&player->failure);
    give_order(player, order_new(excerpt, speed));
    if (!player->has_thread)
        fail(&player->failure, _("no thread can be started to play the sound"));
    pthread_mutex_unlock(&player->lock);
}

void player_stop(Player *player)
{
    pthread_mutex_lock(&player->lock);
    give_order(player, NULL);
    pthread_mutex_unlock(&player->lock);
}

void player_prepare(Player *player, const AudioExcerpt *excerpt)
{
    pthread_mutex_lock(&player->lock);
    if (!player->playing)
        give_order(player, order_new(excerpt, 0));
    pthread_mutex_unlock(&player->lock);
}

gboolean player_poll(Player *player, double *time, GError **error)
{
    pthread_mutex_lock(&player->lock);
    gboolean playing = player->playing;
    *time = playing ? player->start + player->speed * seconds_since(player->started) : NAN;
    if (player->failure)
        g_propagate_error(error, g_steal_pointer(&player->failure));
    pthread_mutex_unlock(&player->lock);
    return playing;
}
