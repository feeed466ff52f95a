#include "align/streams.h"

#include <string.h>

static gboolean interleaves(const Turn *a, const Turn *b)
{
    return a->speaker != b->speaker && a->start < b->end && b->start < a->end;
}

/* A lane that `turn` would have to wait for anyway, else a new one, else the first to end. */
static guint choose_lane(const Turn *const *latest, guint count, const Turn *turn)
{
    guint soonest = 0;
    for (guint lane = 0; lane < count; lane++) {
        if (!interleaves(latest[lane], turn))
            return lane;
        if (latest[lane]->end < latest[soonest]->end)
            soonest = lane;
    }
    return count < MAX_LANES ? count : soonest;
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
static Progress make_gate(TurnLanes *lanes, const Turn *const *latest, const Turn *turn)
{
    Progress gate = {0};
    for (guint lane = 0; lane < lanes->count; lane++) {
        const Turn *other = latest[lane];
        gate.next[lane] = other->first_word;
        if (interleaves(other, turn)) {
            gint32 shorter = MIN(other->word_count, turn->word_count);
            lanes->words.items[other->first_word].reach += shorter;
            lanes->words.items[turn->first_word + turn->word_count].reach -= shorter;
        } else {
            gate.next[lane] += other->word_count;
        }
    }
    return gate;
}

void lanes_assign(TurnLanes *lanes, const Turn *turns, gsize turn_count, guint32 word_count)
{
    lanes->count = lanes->words.count = lanes->gates.count = 0;
    memset(&lanes->start, 0xFF, sizeof lanes->start);
    for (guint32 word = 0; word <= word_count; word++)
        array_push(&lanes->words, (LaneWord){word + 1, LANE_END, 0});
    LaneWord *words = lanes->words.items;
    const Turn *latest[MAX_LANES] = {0};
    for (gsize i = 0; i < turn_count; i++) {
        const Turn *turn = &turns[i];
        if (turn->word_count == 0)
            continue;
        words[turn->first_word].gate = lanes->gates.count;
        array_push(&lanes->gates, make_gate(lanes, latest, turn));
        guint lane = choose_lane(latest, lanes->count, turn);
        if (lane == lanes->count)
            lanes->start.next[lanes->count++] = turn->first_word;
        else
            words[latest[lane]->first_word + latest[lane]->word_count - 1].next = turn->first_word;
        words[turn->first_word + turn->word_count - 1].next = LANE_END;
        latest[lane] = turn;
    }
    for (guint32 word = 0; word < word_count; word++)
        words[word + 1].reach += words[word].reach;
}

gboolean lanes_allow(const TurnLanes *lanes, const Progress *progress, guint lane)
{
    if (progress->next[lane] == LANE_END)
        return FALSE;
    guint32 gate = lanes->words.items[progress->next[lane]].gate;
    for (guint other = 0; gate != LANE_END && other < lanes->count; other++)
        if (progress->next[other] < lanes->gates.items[gate].next[other])
            return FALSE;
    return TRUE;
}

void lanes_clear(TurnLanes *lanes)
{
    array_free(&lanes->words);
    array_free(&lanes->gates);
}
