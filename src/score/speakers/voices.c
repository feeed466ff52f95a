#include "score/speakers/voices.h"

#include "base/pair_map.h"
#include "score/speakers/attribution.h"

#include <math.h>

/* A segment can be this long and still tell roughly when its words were said. */
static const double LONGEST_TELLING_SECONDS = 30;

/* Counts a side's speakers, one recording at a time. */
typedef struct {
    GHashTable *speakers;
    const char *recording;
    const char *last;
    guint most; /* in any recording */
} SpeakerCensus;

static void count_speaker(SpeakerCensus *census, const char *recording, const char *speaker)
{
    if (!speaker || (speaker == census->last && recording == census->recording))
        return;
    if (g_strcmp0(recording, census->recording) != 0)
        g_hash_table_remove_all(census->speakers);
    g_hash_table_add(census->speakers, (gpointer)speaker);
    *census = (SpeakerCensus){census->speakers, recording, speaker,
                              MAX(census->most, g_hash_table_size(census->speakers))};
}

static gboolean is_named_by_id(const Hypothesis *hypothesis, const Segment *segment)
{
    return hypothesis->pairing == PAIR_ID && segment->id && segment->speaker &&
           strncmp(segment->id, segment->speaker, strlen(segment->speaker)) == 0;
}

gboolean voices_are_named(const Comparison *comparison, const Hypothesis *hypothesis)
{
    const Transcript *reference = comparison->reference;
    g_autoptr(GHashTable) speakers = g_hash_table_new(g_str_hash, g_str_equal);
    SpeakerCensus heard = {.speakers = speakers};
    SpeakerCensus said = {.speakers = speakers};

    for (gsize i = 0; i < hypothesis->passages.count && !hypothesis->transcript->both_sides; i++) {
        const Passage *passage = &hypothesis->passages.items[i];
        for (guint32 k = 0; k < passage->hyp_count; k++) {
            if (is_named_by_id(hypothesis, &passage->hyp[k]))
                return FALSE;
            count_speaker(&heard, reference->segments.items[passage->utterances[0]].recording,
                          passage->hyp[k].speaker);
        }
    }
    for (gsize i = 0; i < reference->segments.count && heard.most > 0; i++)
        count_speaker(&said, reference->segments.items[i].recording,
                      reference->segments.items[i].speaker);
    return said.most > 0 && MAX(said.most, heard.most) <= MAX_SPEAKERS;
}

/* Where a system names no speaker, its channel stands for one. */
static const char *voice_of(const Segment *segment)
{
    const char *name = segment->speaker;
    if (!name && segment->detail)
        name = segment->detail->channel;
    return name ? name : "";
}

/* Output without times that has one turn for each speaker, where the reference has more, is a
 * stream for each of them. So they all overlap. */
static void overlap_untimed_streams(Voices *voices, Turns ref_turns)
{
    g_auto(PairMap) speakers = {0};
    Turn *turns = voices->turns.items;
    for (gsize i = 0; i < voices->turns.count; i++) {
        gsize known = speakers.pairs.count;
        if (!isnan(turns[i].start) || pair_map_intern(&speakers, turns[i].speaker, 0) + 1 < known)
            return;
    }
    gsize changes = 0;
    for (gsize i = 1; i < ref_turns.count; i++)
        changes += ref_turns.items[i].speaker != ref_turns.items[i - 1].speaker;
    for (gsize i = 0; changes >= speakers.pairs.count && i < voices->turns.count; i++) {
        turns[i].start = -INFINITY;
        turns[i].end = INFINITY;
    }
}

static void find_turns(Voices *voices, const Written *hyp, Turns ref_turns, Vocabulary *names)
{
    const Wording *wording = &hyp->wording;
    guint32 word = 0;
    for (gsize i = 0; i < hyp->starts.count; i++) {
        const Segment *segment = &hyp->segments[i];
        const char *voice = voice_of(segment);
        guint32 limit = i + 1 < hyp->starts.count ? hyp->starts.items[i + 1] : G_MAXUINT32;
        guint32 first = word;
        while (word < wording->words.count && wording->origins.items[word].offset < limit)
            word++;
        WordId speaker = vocabulary_intern(names, voice, strlen(voice));
        array_push(&voices->turns,
                   (Turn){first, word - first, speaker, segment->start, segment->end});
        voices->differ |= speaker != voices->turns.items[0].speaker;
    }
    if (voices->differ)
        overlap_untimed_streams(voices, ref_turns);
}

Turns voices_turns(const Voices *voices)
{
    return (Turns){voices->turns.items, voices->differ ? voices->turns.count : 0};
}

/* The length past which a segment spans the call: it says nothing of when its words were said. */
static double find_longest_useful(const Voices *voices, Turns ref_turns)
{
    double start = NAN;
    double end = NAN;
    if (ref_turns.count <= voices->turns.count)
        return INFINITY;
    for (gsize i = 0; i < ref_turns.count; i++) {
        start = fmin(start, ref_turns.items[i].start);
        end = fmax(end, ref_turns.items[i].end);
    }
    return fmax((end - start) / 2, LONGEST_TELLING_SECONDS);
}

static guint32 count_characters(const Written *hyp, guint32 place, const Vocabulary *words)
{
    WordId word = hyp->wording.words.items[place];
    return word_is_bracket(word) ? 0 : word_count_characters(words, word);
}

static void describe_words(Voices *voices, const Written *hyp, Turns ref_turns,
                           const Vocabulary *words)
{
    double longest = find_longest_useful(voices, ref_turns);
    voices->words_before += voices->of_word.count;
    voices->of_word.count = 0;
    for (gsize i = 0; i < voices->turns.count; i++) {
        const Turn *turn = &voices->turns.items[i];
        const Segment *segment = &hyp->segments[i];
        guint32 end = turn->first_word + turn->word_count;
        WordClock clock = {.span = {segment->start, segment->end}};
        if (segment->end - segment->start > longest)
            clock.span.start = NAN;
        for (guint32 place = turn->first_word; place < end; place++)
            clock.characters += count_characters(hyp, place, words);
        for (guint32 place = turn->first_word; place < end; place++) {
            WordTime time = hyp->has_word_times ? written_word_time(hyp, place) : NO_WORD_TIME;
            WordInterval span = word_clock_next(&clock, count_characters(hyp, place, words), time);
            array_push(&voices->of_word,
                       (WordSpeaker){(span.start + span.end) / 2, voices->words_before + place,
                                     turn->speaker, NO_WORD});
        }
    }
}

void voices_start(Voices *voices, gboolean are_named)
{
    voices->are_named = are_named;
    voices->words_before = voices->of_word.count = 0;
}

void voices_read(Voices *voices, const Written *hyp, Turns ref_turns, Vocabulary *names,
                 const Vocabulary *words)
{
    voices->turns.count = 0;
    voices->differ = FALSE;
    if (voices->are_named || hyp->starts.count > 1)
        find_turns(voices, hyp, ref_turns, names);
    if (voices->are_named)
        describe_words(voices, hyp, ref_turns, words);
}

/* A forgiven stretch may have more reference words than the system wrote. Those count as said with
 * the stretch's last word. */
static WordSpeaker describe_pair(const Voices *voices, const Pair *pair)
{
    while (pair->hyp == NO_PLACE && pair->continued)
        pair--;
    return pair->hyp == NO_PLACE ? (WordSpeaker){NAN, voices->words_before, NO_WORD, NO_WORD}
                                 : voices->of_word.items[pair->hyp];
}

const WordSpeaker *voices_of_share(const Voices *voices, UtteranceShare share, const Pairs *pairs,
                                   Arena *memory)
{
    if (!voices->are_named)
        return NULL;
    WordSpeaker *speakers = arena_alloc(memory, share.pair_count * sizeof *speakers);
    guint32 count = 0;
    for (guint32 i = 0; i < share.pair_count; i++)
        if (pair_counts(share.pairs[i]) && share.pairs[i].op != 'D')
            speakers[count++] =
                describe_pair(voices, &pairs->items[share.places ? share.places[i] : i]);
    return count ? speakers : NULL;
}

void voices_clear(Voices *voices)
{
    array_free(&voices->turns);
    array_free(&voices->of_word);
}
