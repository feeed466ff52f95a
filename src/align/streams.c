#include "align/streams.h"

#include <string.h>

const Turn **turns_by_word(Turns turns)
{
    ARRAY_OF(const Turn *) by_word = {0};
    for (gsize turn = 0; turn < turns.count; turn++)
        for (guint32 i = 0; i < turns.items[turn].word_count; i++)
            array_push(&by_word, &turns.items[turn]);
    return by_word.items;
}

/* A stream that `turn` would have to wait for anyway, else a new one, else the first to end. */
static guint choose_stream(const Turn *const *latest, guint count, const Turn *turn)
{
    guint soonest = 0;
    for (guint stream = 0; stream < count; stream++) {
        if (!turns_interleave(latest[stream], turn))
            return stream;
        if (latest[stream]->end < latest[soonest]->end)
            soonest = stream;
    }
    return count < MAX_STREAMS ? count : soonest;
}

OverlapSize turns_measure_overlap(Turns turns)
{
    OverlapSize size = {0};
    const Turn *latest[MAX_STREAMS] = {0};
    for (gsize i = 0; i < turns.count; i++) {
        const Turn *turn = &turns.items[i];
        if (turn->word_count == 0)
            continue;
        guint32 shared = 0;
        for (guint stream = 0; stream < size.streams; stream++)
            if (turns_interleave(latest[stream], turn))
                shared = MAX(shared, MIN(latest[stream]->word_count, turn->word_count));
        guint stream = choose_stream(latest, size.streams, turn);
        size = (OverlapSize){size.words + shared, MAX(size.widest, shared),
                             MAX(size.streams, stream + 1)};
        latest[stream] = turn;
    }
    return size;
}

/* Notes in `reach`, as differences from word to word, what `turn` may overtake. */
static Progress make_gate(TurnStreams *streams, const Turn *const *latest, const Turn *turn)
{
    Progress gate = {0};
    for (guint stream = 0; stream < streams->count; stream++) {
        const Turn *other = latest[stream];
        gate.next[stream] = other->first_word;
        if (turns_interleave(other, turn)) {
            gint32 shorter = MIN(other->word_count, turn->word_count);
            streams->words.items[other->first_word].reach += shorter;
            streams->words.items[turn->first_word + turn->word_count].reach -= shorter;
        } else {
            gate.next[stream] += other->word_count;
        }
    }
    return gate;
}

void streams_assign(TurnStreams *streams, Turns turns, guint32 word_count)
{
    streams->count = streams->words.count = streams->gates.count = 0;
    memset(&streams->start, 0xFF, sizeof streams->start);
    for (guint32 word = 0; word <= word_count; word++)
        array_push(&streams->words, (StreamWord){word + 1, STREAM_END, 0});
    StreamWord *words = streams->words.items;
    const Turn *latest[MAX_STREAMS] = {0};
    for (gsize i = 0; i < turns.count; i++) {
        const Turn *turn = &turns.items[i];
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

void streams_clear(TurnStreams *streams)
{
    array_free(&streams->words);
    array_free(&streams->gates);
}
