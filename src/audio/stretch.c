/* Waveform-similarity overlap-add (WSOLA; Verhelst and Roelands, 1993). The output is made of short
 * pieces of the input, each faded into the next. They are taken closer together than they are put
 * down, so some sound is used twice and time passes more slowly. A piece that began just anywhere
 * would clash with the periods of the voice in the one before. So each may move a little from where
 * it is due, to where it looks most like what followed the piece before it in the input. */
#include "audio/stretch.h"

#include <math.h>
#include <string.h>

#define HOP_SECONDS 0.015
/* To either side. Both together span a period of the lowest voice. */
#define TOLERANCE_SECONDS 0.008

struct Stretcher {
    AudioDecoder *decoder;
    double speed;
    gsize hop;
    gsize tolerance;
    float *input;  /* a window on the selection; zero after its end */
    gsize size;    /* of that window */
    gsize filled;  /* how much of it is sound */
    double due;    /* where in it the next piece is due */
    float *sequel; /* the `hop` samples that followed the last piece */
    float *output;
};

static void fill_input(Stretcher *self)
{
    self->filled +=
        audio_decoder_read(self->decoder, self->input + self->filled, self->size - self->filled);
    memset(self->input + self->filled, 0, (self->size - self->filled) * sizeof(float));
}

Stretcher *stretcher_new(AudioDecoder *decoder, double speed)
{
    Stretcher *self = g_new(Stretcher, 1);
    gsize hop = (gsize)(HOP_SECONDS * audio_decoder_rate(decoder));
    gsize tolerance = (gsize)(TOLERANCE_SECONDS * audio_decoder_rate(decoder));
    gsize size = 2 * tolerance + 2 * hop;
    *self = (Stretcher){decoder,
                        speed,
                        hop,
                        tolerance,
                        g_new(float, size),
                        size,
                        .sequel = g_new(float, hop),
                        .output = g_new(float, hop)};
    if (speed < 1) {
        fill_input(self);
        memcpy(self->sequel, self->input, hop * sizeof(float));
    }
    return self;
}

void stretcher_free(Stretcher *stretcher)
{
    g_free(stretcher->input);
    g_free(stretcher->sequel);
    g_free(stretcher->output);
    g_free(stretcher);
}

/* The start of the piece with the highest normalised correlation. */
static const float *find_piece(const Stretcher *self)
{
    const float *best = self->input;
    float best_score = -INFINITY;
    for (gsize start = 0; start <= (gsize)self->due + self->tolerance; start++) {
        const float *piece = self->input + start;
        float product = 0, energy = 1e-9F;
        for (gsize i = 0; i < self->hop; i++) {
            product += piece[i] * self->sequel[i];
            energy += piece[i] * piece[i];
        }
        if (product / sqrtf(energy) > best_score) {
            best_score = product / sqrtf(energy);
            best = piece;
        }
    }
    return best;
}

/* Slides the window so that the next piece is due at most `tolerance` into it. */
static void advance(Stretcher *self)
{
    self->due += self->speed * (double)self->hop;
    gsize passed = MIN((gsize)fmax(self->due - (double)self->tolerance, 0), self->filled);
    self->due -= (double)passed;
    self->filled -= passed;
    memmove(self->input, self->input + passed, self->filled * sizeof(float));
    fill_input(self);
}

Sound stretcher_read(Stretcher *self)
{
    Sound sound = {self->output, 0, audio_decoder_rate(self->decoder)};
    if (self->speed >= 1) {
        sound.count = audio_decoder_read(self->decoder, self->output, self->hop);
    } else if (self->due < (double)self->filled) {
        const float *piece = find_piece(self);
        for (; sound.count < self->hop; sound.count++) {
            float share = (float)sound.count / (float)self->hop;
            sound.samples[sound.count] =
                (1 - share) * self->sequel[sound.count] + share * piece[sound.count];
        }
        memcpy(self->sequel, piece + self->hop, self->hop * sizeof(float));
        advance(self);
    }
    return sound;
}
