/* The orders of two sides are too many to search at once, so the speakers lead the way.
 *
 * 1. The speakers are assigned to each other as for cpWER, and each pair's words are aligned. That
 *    links most words to a word of the other side.
 * 2. A speaker who is left over is aligned with all words of the other side that are not yet right.
 * 3. Both sides are read in step, so that linked words come out together. Of the words that may
 *    come next, the earliest goes first. Where links cannot all be kept, the least likely is cut.
 *
 * Words that a system gave to the wrong speaker have no link. They come out near their place, where
 * a plain alignment of the two orders finds them, or else a rearrangement (rearrange.h). */
#include "align/weave.h"

#include "align/speakers.h"

#include <math.h>

/* Different words are linked only if their turns are no farther apart than this. */
static const double NEAR_SECONDS = 0.5;

typedef struct {
    const SpokenText *text;
    const Turn **turns; /* by word */
    SpeakerTexts speakers;
    guint32 *links; /* by word: its partner on the other side, or STEP_GAP */
    double *due;    /* by word: when it should come out */
    TurnStreams streams;
    Progress progress;
} WovenSide;

typedef struct {
    WovenSide sides[SIDES];
    EditAligner *aligner;
    Steps *path;
} Loom;

static void open_side(WovenSide *side, const SpokenText *text)
{
    guint32 count = text->words.count;
    g_autofree guint32 *names = g_new(guint32, count + 1);
    *side = (WovenSide){text, turns_by_word(text->turns), .links = g_new(guint32, count + 1),
                        .due = g_new0(double, count + 1)};
    for (guint32 word = 0; word < count; word++) {
        names[word] = side->turns[word]->speaker;
        side->links[word] = STEP_GAP;
    }
    speaker_texts_set(&side->speakers, text->words, names);
    streams_assign(&side->streams, text->turns, count);
    side->progress = side->streams.start;
}

static void close_side(WovenSide *side)
{
    g_free(side->turns);
    speaker_texts_clear(&side->speakers);
    g_free(side->links);
    g_free(side->due);
    streams_clear(&side->streams);
}

static gboolean is_right(const Loom *loom, guint side, guint32 word)
{
    guint32 partner = loom->sides[side].links[word];
    return partner != STEP_GAP && loom->sides[side].text->words.words[word] ==
                                      loom->sides[!side].text->words.words[partner];
}

/* The seconds between the turns of two words: 0 if they overlap or are not timed. */
static double seconds_apart(const Loom *loom, guint side, guint32 word, guint32 partner)
{
    const Turn *ours = loom->sides[side].turns[word];
    const Turn *theirs = loom->sides[!side].turns[partner];
    double gap = MAX(ours->start - theirs->end, theirs->start - ours->end);
    return gap > 0 ? gap : 0;
}

static void cut_link(Loom *loom, guint side, guint32 word)
{
    guint32 *partner = &loom->sides[side].links[word];
    if (*partner != STEP_GAP)
        loom->sides[!side].links[*partner] = STEP_GAP;
    *partner = STEP_GAP;
}

static void make_link(Loom *loom, guint side, guint32 word, guint32 partner)
{
    cut_link(loom, !side, partner);
    loom->sides[side].links[word] = partner;
    loom->sides[!side].links[partner] = word;
}

static void link_counterparts(Loom *loom, guint32 ref_speaker, guint32 hyp_speaker)
{
    const SpeakerTexts *ref = &loom->sides[ON_REF].speakers;
    const SpeakerTexts *hyp = &loom->sides[ON_HYP].speakers;
    edit_align(loom->aligner, speaker_text(ref, ref_speaker), speaker_text(hyp, hyp_speaker),
               FEWEST_ERRORS, loom->path);
    for (gsize i = 0; i < loom->path->count; i++) {
        guint32 said = speaker_place(ref, ref_speaker, loom->path->items[i].ref);
        guint32 heard = speaker_place(hyp, hyp_speaker, loom->path->items[i].hyp);
        if (said == STEP_GAP || heard == STEP_GAP)
            continue;
        make_link(loom, ON_REF, said, heard);
        if (!is_right(loom, ON_REF, said) &&
            seconds_apart(loom, ON_REF, said, heard) > NEAR_SECONDS)
            cut_link(loom, ON_REF, said);
    }
}

/* Links the speaker's words to equal words that overlap them in time and are not yet right. */
static void link_leftover(Loom *loom, guint side, guint32 speaker)
{
    const SpeakerTexts *speakers = &loom->sides[side].speakers;
    Sequence ours = speaker_text(speakers, speaker);
    Sequence theirs = loom->sides[!side].text->words;
    g_autofree WordId *words = g_new(WordId, theirs.count + 1);
    g_autofree guint32 *places = g_new0(guint32, theirs.count + 1);
    guint32 count = 0;
    for (guint32 word = 0; word < theirs.count; word++) {
        if (!is_right(loom, !side, word)) {
            words[count] = theirs.words[word];
            places[count++] = word;
        }
    }
    edit_align(loom->aligner, ours, (Sequence){words, count}, FEWEST_ERRORS, loom->path);
    for (gsize i = 0; i < loom->path->count; i++) {
        Step step = loom->path->items[i];
        guint32 word = speaker_place(speakers, speaker, step.ref);
        if (word != STEP_GAP && step.hyp != STEP_GAP &&
            ours.words[step.ref] == theirs.words[places[step.hyp]] &&
            loom->sides[side].links[word] == STEP_GAP &&
            seconds_apart(loom, side, word, places[step.hyp]) == 0)
            make_link(loom, side, word, places[step.hyp]);
    }
}

static void link_speakers(Loom *loom, PairMap *counterparts)
{
    const SpeakerTexts *ref = &loom->sides[ON_REF].speakers;
    const SpeakerTexts *hyp = &loom->sides[ON_HYP].speakers;
    g_autofree guint32 *assigned = speakers_assign(
        &(SpeakerProblem){ref, hyp, loom->aligner->id_count, NULL}, &loom->aligner->finder);
    g_autofree guint8 *taken = g_new0(guint8, ref->names.count + 1);

    for (guint32 speaker = 0; speaker < hyp->names.count; speaker++) {
        if (assigned[speaker] == UNASSIGNED)
            continue;
        taken[assigned[speaker]] = TRUE;
        pair_map_intern(counterparts, ref->names.items[assigned[speaker]],
                        hyp->names.items[speaker]);
        link_counterparts(loom, assigned[speaker], speaker);
    }
    for (guint32 speaker = 0; speaker < hyp->names.count; speaker++)
        if (assigned[speaker] == UNASSIGNED)
            link_leftover(loom, ON_HYP, speaker);
    for (guint32 speaker = 0; speaker < ref->names.count; speaker++)
        if (!taken[speaker])
            link_leftover(loom, ON_REF, speaker);
}

/* Spreads each turn's words over its time. An error is due with both its neighbours, so that no
 * other speaker comes between the words of a number or compound that is spelled another way. */
static void time_reference(Loom *loom)
{
    WovenSide *ref = &loom->sides[ON_REF];
    for (guint32 word = 0; word < ref->text->words.count; word++) {
        const Turn *turn = ref->turns[word];
        guint32 index = word - turn->first_word;
        if (index > 0 && !(is_right(loom, ON_REF, word - 1) && is_right(loom, ON_REF, word)))
            ref->due[word] = ref->due[word - 1];
        else
            ref->due[word] = turn->start + (turn->end - turn->start) * index / turn->word_count;
    }
}

/* A linked word is due with its partner. Others follow the word before them at once, unless they
 * lead up to a substitution or to the first link of their turn. */
static void time_hypothesis(Loom *loom, const Turn *turn)
{
    WovenSide *hyp = &loom->sides[ON_HYP];
    guint32 first_link = turn->first_word;
    guint32 end = turn->first_word + turn->word_count;
    while (first_link < end && hyp->links[first_link] == STEP_GAP)
        first_link++;
    double due = -INFINITY;
    for (guint32 word = end; word-- > turn->first_word;) {
        if (hyp->links[word] == STEP_GAP) {
            hyp->due[word] = word == turn->first_word && first_link == end ? turn->start : due;
            continue;
        }
        hyp->due[word] = loom->sides[ON_REF].due[hyp->links[word]];
        due = word == first_link || !is_right(loom, ON_HYP, word) ? hyp->due[word] : -INFINITY;
    }
}

/* A word that may be read next. */
typedef struct {
    guint side;
    guint stream;
    guint32 word;
} Head;

typedef struct {
    Head items[SIDES * MAX_STREAMS];
    guint count;
} Heads;

static void find_heads(const Loom *loom, Heads *heads)
{
    heads->count = 0;
    for (guint side = 0; side < SIDES; side++) {
        const WovenSide *woven = &loom->sides[side];
        for (guint stream = 0; stream < woven->streams.count; stream++)
            if (streams_allow(&woven->streams, &woven->progress, stream))
                heads->items[heads->count++] = (Head){side, stream, woven->progress.next[stream]};
    }
}

/* The head that must come out with this one: itself if it has no link, NULL if it must wait. */
static const Head *find_companion(const Loom *loom, const Heads *heads, const Head *head)
{
    guint32 partner = loom->sides[head->side].links[head->word];
    if (partner == STEP_GAP)
        return head;
    for (const Head *other = heads->items; other < heads->items + heads->count; other++)
        if (other->side != head->side && other->word == partner)
            return other;
    return NULL;
}

/* Every head waits for its partner. Cuts the link that reaches farthest in time, else in words. */
static void cut_least_likely(Loom *loom, const Heads *heads)
{
    const Head *worst = heads->items;
    double farthest = -1;
    for (const Head *head = heads->items; head < heads->items + heads->count; head++) {
        const WovenSide *other = &loom->sides[!head->side];
        guint32 partner = loom->sides[head->side].links[head->word];
        guint32 ahead = partner;
        for (guint stream = 0; stream < other->streams.count; stream++)
            if (other->progress.next[stream] <= partner)
                ahead = MIN(ahead, partner - other->progress.next[stream]);
        double distance =
            seconds_apart(loom, head->side, head->word, partner) * MAX_ALIGNED_WORDS + ahead;
        if (distance > farthest) {
            farthest = distance;
            worst = head;
        }
    }
    cut_link(loom, worst->side, worst->word);
}

static void read_head(Loom *loom, const Head *head, Step *step)
{
    WovenSide *side = &loom->sides[head->side];
    side->progress.next[head->stream] = side->streams.words.items[head->word].next;
    *(head->side == ON_REF ? &step->ref : &step->hyp) = head->word;
}

static void read_in_step(Loom *loom)
{
    Heads heads;
    loom->path->count = 0;
    for (find_heads(loom, &heads); heads.count > 0; find_heads(loom, &heads)) {
        const Head *next = NULL;
        const Head *companion = NULL;
        for (const Head *head = heads.items; head < heads.items + heads.count; head++) {
            if (next && !(loom->sides[head->side].due[head->word] <
                          loom->sides[next->side].due[next->word]))
                continue;
            const Head *found = find_companion(loom, &heads, head);
            if (found) {
                next = head;
                companion = found;
            }
        }
        if (!next) {
            cut_least_likely(loom, &heads);
            continue;
        }
        Step step = {STEP_GAP, STEP_GAP};
        read_head(loom, next, &step);
        read_head(loom, companion, &step);
        array_push(loom->path, step);
    }
}

gboolean weave_sides(EditAligner *aligner, const SpokenText sides[SIDES], PairMap *counterparts,
                     Steps *path)
{
    Loom loom = {.aligner = aligner, .path = path};
    gboolean is_possible = TRUE;
    for (guint side = 0; side < SIDES; side++) {
        open_side(&loom.sides[side], &sides[side]);
        is_possible &= loom.sides[side].speakers.names.count <= MAX_SPEAKERS;
    }
    if (is_possible) {
        link_speakers(&loom, counterparts);
        time_reference(&loom);
        for (gsize turn = 0; turn < sides[ON_HYP].turns.count; turn++)
            time_hypothesis(&loom, &sides[ON_HYP].turns.items[turn]);
        read_in_step(&loom);
        edit_realign(aligner, sides[ON_REF].words, sides[ON_HYP].words, FEWEST_ERRORS, path);
    }
    for (guint side = 0; side < SIDES; side++)
        close_side(&loom.sides[side]);
    return is_possible;
}
