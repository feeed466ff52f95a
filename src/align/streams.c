#include "align/streams.h"

#include <string.h>

static gboolean interleaves(const Turn *a, const Turn *b)
{
    return a->speaker != b->speaker && a->start < b->end && b->start < a->end;
}

/* A stream that `turn` would have to wait for anyway, else a new one, else the first to end. */
static guint choose_stream(const Turn *const *latest, guint count, const Turn *turn)
{
    guint soonest = 0;
    for (guint stream = 0; stream < count; stream++) {
        if (!interleaves(latest[stream], turn))
            return stream;
        if (latest[stream]->end < latest[soonest]->end)
            soonest = stream;
    }
    return count < MAX_STREAMS ? count : soonest;
}

gboolean turns_overlap(const Turn *turns, gsize count)
{
    const Turn *previous = NULL;
    for (gsize i = 0; i < count; i++) {
        if (turns[i].word_count == 0)
            continue;
        /* Until two neighbours interleave, each turn waits for the one before. */
        if (previous && interleaves(previous, &turns[i]))
            return TRUE;
        previous = &turns[i];
    }
    return FALSE;
}

/* Notes in `reach`, as differences from word to word, what `turn` may overtake. */
static Progress make_gate(TurnStreams *streams, const Turn *const *latest, const Turn *turn)
{
    Progress gate = {0};
    for (guint stream = 0; stream < streams->count; stream++) {
        const Turn *other = latest[stream];
        gate.next[stream] = other->first_word;
        if (interleaves(other, turn)) {
            gint32 shorter = MIN(other->word_count, turn->word_count);
            streams->words.items[other->first_word].reach += shorter;
            streams->words.items[turn->first_word + turn->word_count].reach -= shorter;
        } else {
            gate.next[stream] += other->word_count;
        }
    }
    return gate;
}

void streams_assign(TurnStreams *streams, const Turn *turns, gsize turn_count, guint32 word_count)
{
    streams->count = streams->words.count = streams->gates.count = 0;
    memset(&streams->start, 0xFF, sizeof streams->start);
    for (guint32 word = 0; word <= word_count; word++)
        array_push(&streams->words, (StreamWord){word + 1, STREAM_END, 0});
    StreamWord *words = streams->words.items;
    const Turn *latest[MAX_STREAMS] = {0};
    for (gsize i = 0; i < turn_count; i++) {
        const Turn *turn = &turns[i];
        if (turn->word_count == 0)
            continue;
        words[turn->first_word].gate = streams->gates.count;
        array_push(&streams->gates, make_gate(streams, latest, turn));
        guint stream = choose_stream(latest, streams->count, turn);
        if (stream == streams->count)
            streams->start.next[streams->count++] = turn->first_word;
        else
            words[latest[stream]->first_word + latest[stream]->word_count - 1].next =
                turn->first_word;
        words[turn->first_word + turn->word_count - 1].next = STREAM_END;
        latest[stream] = turn;
    }
    for (guint32 word = 0; word < word_count; word++)
        words[word + 1].reach += words[word].reach;
}

gboolean streams_allow(const TurnStreams *streams, const Progress *progress, guint stream)
{
    if (progress->next[stream] == STREAM_END)
        return FALSE;
    guint32 gate = streams->words.items[progress->next[stream]].gate;
    for (guint other = 0; gate != STREAM_END && other < streams->count; other++)
        if (progress->next[other] < streams->gates.items[gate].next[other])
            return FALSE;
    return TRUE;
}

void streams_clear(TurnStreams *streams)
{
    array_free(&streams->words);
    array_free(&streams->gates);
}
