#include "score/talk/dialogue.h"

#include "read/cutting.h"

#include <math.h>

/* A question is sought among this many utterances on each side, and this many sentences back. */
enum { UTTERANCE_REACH = 8, SENTENCE_REACH = 4, REMEMBERED = 32 };
G_STATIC_ASSERT(REMEMBERED > 2 * UTTERANCE_REACH);
/* Seconds from a question's last word after which a reply is no longer taken for its answer. */
static const double LONGEST_WAIT = 8;

/* A recording is judged by its first lines. Running text has 40 words to a line and 200 in all. */
enum { LINES_JUDGED = 50, RUNNING_LINE_BYTES = 180, RUNNING_TEXT_BYTES = 1000 };

/* Moments are seconds where lines have durations. Elsewhere they only keep the sentences in order.
 */
typedef struct {
    double start;
    double end;
    const char *speaker;
    guint32 first_token;
    guint32 token_count;
    SentenceRole role;
} SpokenSentence;

typedef ARRAY_OF(SpokenSentence) SpokenSentences;

/* The sentences of an utterance, which depend on nothing but the reference. */
typedef struct {
    const Segment *utterance; /* NULL while the place is free */
    SpokenSentences sentences;
} KnownUtterance;

struct Dialogue {
    const Transcript *reference;
    Normalizer *normalizer;
    Labeller *labeller;
    const Recording *recording; /* of the utterance at hand */
    TalkLayout layout;
    gboolean has_durations;
    KnownUtterance known[REMEMBERED]; /* by index, round and round */
    SpokenSentences variant;          /* of an utterance with alternatives, as one system took it */

    /* For reading a neighbour. The tokens also serve to keep a system's as they came. */
    Written written;
    Places places;
    ARRAY_OF(Token) tokens;
};

Dialogue *dialogue_new(const Transcript *reference, const Grammar *grammar, Normalizer *normalizer,
                       const Vocabulary *words)
{
    Dialogue *dialogue = g_new(Dialogue, 1);
    *dialogue = (Dialogue){
        .reference = reference, .normalizer = normalizer, .labeller = labeller_new(grammar, words)};
    return dialogue;
}

void dialogue_free(Dialogue *dialogue)
{
    for (guint i = 0; i < REMEMBERED; i++)
        array_free(&dialogue->known[i].sentences);
    array_free(&dialogue->variant);
    labeller_free(dialogue->labeller);
    written_clear(&dialogue->written);
    array_free(&dialogue->places);
    array_free(&dialogue->tokens);
    g_free(dialogue);
}

/* What the full stop at `dot` means. It ends nothing inside a word or after an abbreviation. */
static Punctuation read_dot(const Segment *segment, const char *dot)
{
    const char *end = segment->text + segment->length;
    if ((dot + 1 < end && dot[1] == '.') || (dot > segment->text && dot[-1] == '.'))
        return PUNCTUATION_COMMA;
    if (dot + 1 == end)
        return PUNCTUATION_STOP;
    if (g_ascii_isalnum(dot[1]))
        return PUNCTUATION_NONE;
    const char *start = dot;
    while (start > segment->text && dot - start < 16 && !g_ascii_isspace(start[-1]))
        start--;
    gboolean is_letter = dot - start == 1 && g_ascii_isalpha(*start) && *start != 'I';
    return is_letter || word_is_abbreviation((Span){start, dot + 1 - start}) ? PUNCTUATION_NONE
                                                                             : PUNCTUATION_STOP;
}

/* The strongest punctuation between two offsets in a segment's text, outside tags and comments. */
static Punctuation find_punctuation(const Segment *segment, guint32 from, guint32 to)
{
    Punctuation strongest = PUNCTUATION_NONE;
    gboolean in_tag = FALSE;
    for (const char *at = segment->text + from; at < segment->text + to; at++) {
        if (g_ascii_isalnum(*at) || *at == ' ' || (*at & 0xC0) == 0x80)
            continue;
        gunichar sign = g_utf8_get_char(at);
        Punctuation found = PUNCTUATION_NONE;
        if (sign == '<' || sign == '[' || sign == '(' || sign == '>' || sign == ']' || sign == ')')
            in_tag = sign == '<' || sign == '[' || sign == '(';
        else if (sign == '?' || sign == u'？' || sign == u'؟')
            found = PUNCTUATION_QUESTION;
        else if (sign == '!' || sign == u'！' || sign == u'。')
            found = PUNCTUATION_STOP;
        else if (sign == '.')
            found = read_dot(segment, at);
        else if (sign == ',' || sign == ';' || sign == u'，' || sign == u'…')
            found = PUNCTUATION_COMMA;
        strongest = in_tag ? strongest : MAX(strongest, found);
    }
    return strongest;
}

TalkLayout recording_talk_layout(const Transcript *reference, const Recording *recording)
{
    const Segment *lines = &reference->segments.items[recording->first];
    const Segment *end = lines + MIN(recording->count, LINES_JUDGED);
    const Segment *previous = NULL;
    gsize count = 0;
    gsize bytes = 0;
    gsize changes = 0;
    for (const Segment *line = lines; line < end; line++) {
        if (!line->length)
            continue;
        count++;
        bytes += line->length;
        changes += previous && g_strcmp0(line->speaker, previous->speaker) != 0;
        previous = line;
    }
    /* One change among many lines is all of one speaker's words and then all of the other's. */
    gboolean runs_on = changes <= 1 && bytes >= MAX(RUNNING_TEXT_BYTES, count * RUNNING_LINE_BYTES);
    gboolean takes_turns = changes > 0 && changes >= (count - 1) - count / 10;
    if (!runs_on && !takes_turns)
        return LAYOUT_SENTENCES;
    /* A few marks may belong to abbreviations. */
    gsize punctuated = 0;
    for (const Segment *line = lines; line < end && punctuated <= count / 10; line++)
        punctuated += find_punctuation(line, 0, line->length) >= PUNCTUATION_STOP;
    return punctuated > count / 10 ? LAYOUT_SENTENCES
           : runs_on               ? LAYOUT_RUNNING_TEXT
                                   : LAYOUT_WHOLE_TURNS;
}

/* Starts alone say no more than the order of the lines does. */
static gboolean has_durations(const Transcript *reference, const Recording *recording)
{
    const Segment *lines = &reference->segments.items[recording->first];
    guint32 count = recording->timed ? MIN(recording->count, LINES_JUDGED) : 0;
    guint32 lasting = 0;
    for (guint32 i = 0; i < count; i++)
        lasting += lines[i].end > lines[i].start;
    return lasting > count / 2;
}

static void enter_recording(Dialogue *dialogue, guint32 index)
{
    const Recording *recording = dialogue->recording;
    if (recording && index - recording->first < recording->count)
        return;
    recording = dialogue->reference->recordings.items;
    for (gsize count = dialogue->reference->recordings.count; count > 1; count -= count / 2)
        recording += recording[count / 2].first <= index ? count / 2 : 0;
    dialogue->recording = recording;
    dialogue->has_durations = has_durations(dialogue->reference, recording);
    dialogue->layout = recording_talk_layout(dialogue->reference, recording);
}

static inline Punctuation punctuation_after(const Written *written, const Places *places, gsize at)
{
    const Segment *segment = written->segments;
    const Origin *origins = written->wording.origins.items;
    const Origin *word = &origins[places->items[at]];
    guint32 to = at + 1 < places->count ? origins[places->items[at + 1]].offset : segment->length;
    /* From the word's last byte, since some profiles leave punctuation on it. */
    guint32 from = word->offset + MAX(word->length, 1) - 1;
    if (from >= to ||
        (to - from == 2 && g_ascii_isalnum(segment->text[from]) && segment->text[from + 1] == ' '))
        return PUNCTUATION_NONE;
    while (from > word->offset && (segment->text[from] & 0xC0) == 0x80)
        from--;
    return find_punctuation(segment, from, MIN(to, segment->length));
}

static gboolean is_same_speaker(const char *first, const char *second)
{
    return first && second && g_str_equal(first, second);
}

/* Lines that have only ids are sorted by those, which need not be the order of the talk. */
static gboolean stands_apart(const Dialogue *dialogue, const Segment *utterance)
{
    return dialogue->reference->has_ids && !utterance->speaker && !dialogue->recording->timed;
}

static gboolean follows_own_talk(const Dialogue *dialogue, guint32 index)
{
    enum { LONGEST_RESPONSE = 12 }; /* bytes */
    const Segment *utterance = &dialogue->reference->segments.items[index];
    return index > dialogue->recording->first && utterance[-1].length > LONGEST_RESPONSE &&
           is_same_speaker(utterance[-1].speaker, utterance->speaker);
}

/* Labels each sentence of an utterance by itself, and lists them. */
static void label_sentences(Dialogue *dialogue, const Written *written, const Places *places,
                            Token *tokens, SpokenSentences *sentences)
{
    guint32 index = written->segments - dialogue->reference->segments.items;
    SentenceSetting setting = {.follows_own_talk = follows_own_talk(dialogue, index),
                               .is_whole_turn = dialogue->layout == LAYOUT_WHOLE_TURNS};

    sentences->count = 0;
    for (guint32 first = 0, last = 0; last < places->count; last++) {
        setting.end = punctuation_after(written, places, last);
        if (setting.end == PUNCTUATION_COMMA && last - first < OPENING_LENGTH)
            setting.before_comma |= 1U << (last - first);
        if (setting.end < PUNCTUATION_STOP && last + 1 < places->count)
            continue;
        setting.may_be_answered =
            last + 1 < places->count || !stands_apart(dialogue, written->segments);
        double order = index + (double)first / (double)places->count;
        SpokenSentence sentence = {
            order,
            order,
            written->segments->speaker,
            first,
            last + 1 - first,
            labeller_label_sentence(dialogue->labeller, tokens + first, last + 1 - first, setting)};
        if (dialogue->has_durations) {
            /* The line's start stands in where it has no end. */
            double start = written->segments->start;
            sentence.start = fmax(start, written_word_moment(written, places->items[first]));
            sentence.end = fmax(start, written_word_moment(written, places->items[last]));
        }
        array_push(sentences, sentence);
        setting = (SentenceSetting){0};
        first = last + 1;
    }
}

/* An utterance that cannot be normalised has no sentences here. Its own job reports it. */
static const SpokenSentences *sentences_of(Dialogue *dialogue, guint32 index)
{
    KnownUtterance *known = &dialogue->known[index % REMEMBERED];
    const Segment *utterance = &dialogue->reference->segments.items[index];
    if (known->utterance == utterance)
        return &known->sentences;
    known->utterance = utterance;
    known->sentences.count = 0;
    Written *written = &dialogue->written;
    g_autoptr(GError) error = NULL;
    if (!written_set(written, dialogue->reference, utterance, 1, dialogue->normalizer, &error))
        return &known->sentences;
    wording_first_alternatives(&written->wording, &dialogue->places);
    dialogue->tokens.count = 0;
    for (gsize i = 0; i < dialogue->places.count; i++)
        array_push(&dialogue->tokens,
                   (Token){.word = written->wording.words.items[dialogue->places.items[i]]});
    label_sentences(dialogue, written, &dialogue->places, dialogue->tokens.items,
                    &known->sentences);
    return &known->sentences;
}

/* Listeners often reply before a question is over, so a sentence counts as said from its middle. */
static double middle_of(const SpokenSentence *sentence)
{
    return (sentence->start + sentence->end) / 2;
}

/* The sentences that were said last before a moment, latest first. */
typedef struct {
    double moment;
    const SpokenSentence *sentences[SENTENCE_REACH + 1];
    guint count;
} RecentTalk;

static void add_recent(RecentTalk *recent, const SpokenSentences *sentences)
{
    gsize said = 0;
    for (gsize unsaid = sentences->count; said < unsaid;) {
        gsize middle = (said + unsaid) / 2;
        if (middle_of(&sentences->items[middle]) < recent->moment)
            said = middle + 1;
        else
            unsaid = middle;
    }
    for (gsize back = 1; back <= MIN(said, SENTENCE_REACH); back++) {
        const SpokenSentence *sentence = &sentences->items[said - back];
        guint at = recent->count;
        for (; at && middle_of(recent->sentences[at - 1]) < middle_of(sentence); at--)
            recent->sentences[at] = recent->sentences[at - 1];
        recent->sentences[at] = sentence;
        recent->count = MIN(recent->count + 1, SENTENCE_REACH);
    }
}

/* With times, utterances overlap, so one that starts later may hold the question. */
static RecentTalk gather_recent(Dialogue *dialogue, guint32 index, const SpokenSentences *own,
                                double moment)
{
    const Recording *recording = dialogue->recording;
    const Segment *utterances = dialogue->reference->segments.items;
    guint32 first = index - MIN(index - recording->first, UTTERANCE_REACH);
    guint32 end = MIN(recording->first + recording->count, index + 1 + UTTERANCE_REACH);
    RecentTalk recent = {.moment = moment};

    add_recent(&recent, own);
    if (stands_apart(dialogue, &utterances[index]))
        return recent;
    for (guint32 other = index; other-- > first;)
        if (dialogue->has_durations ? !(utterances[other].end < moment - LONGEST_WAIT)
                                    : recent.count < SENTENCE_REACH)
            add_recent(&recent, sentences_of(dialogue, other));
    for (guint32 other = index + 1;
         dialogue->has_durations && other < end && utterances[other].start < moment; other++)
        add_recent(&recent, sentences_of(dialogue, other));
    return recent;
}

/* Fillers may come between a question and its answer, and so may the short responses of either the
 * asker or the one who answers. Where no speakers are named, a sentence after a question is taken
 * for another speaker's. */
static gboolean follows_question(const RecentTalk *recent, const SpokenSentence *reply)
{
    const char *responder = NULL;
    for (guint i = 0; i < recent->count; i++) {
        const SpokenSentence *earlier = recent->sentences[i];
        const char *speaker = earlier->speaker;
        if (earlier->role.kind == SENTENCE_FILLER)
            continue;
        if (earlier->role.kind == SENTENCE_QUESTION)
            return !is_same_speaker(speaker, reply->speaker) &&
                   reply->start - earlier->end <= LONGEST_WAIT &&
                   (!responder || is_same_speaker(responder, speaker) ||
                    is_same_speaker(responder, reply->speaker));
        if (earlier->role.kind == SENTENCE_STATEMENT || !speaker ||
            (responder && !is_same_speaker(responder, speaker)))
            return FALSE;
        responder = speaker;
    }
    return FALSE;
}

void dialogue_label(Dialogue *dialogue, guint32 index, const Written *written, const Places *places,
                    Token *tokens)
{
    enter_recording(dialogue, index);
    SpokenSentences *sentences = &dialogue->variant;
    if (!written->wording.has_brackets) {
        KnownUtterance *known = &dialogue->known[index % REMEMBERED];
        known->utterance = written->segments;
        sentences = &known->sentences;
    }
    label_sentences(dialogue, written, places, tokens, sentences);
    if (dialogue->layout == LAYOUT_RUNNING_TEXT) {
        responses_withhold(tokens, places->count);
        return;
    }
    for (gsize i = 0; i < sentences->count; i++) {
        const SpokenSentence *sentence = &sentences->items[i];
        if (!sentence->role.answer)
            continue;
        RecentTalk recent = gather_recent(dialogue, index, sentences, sentence->start);
        if (follows_question(&recent, sentence))
            responses_mark_answer(tokens + sentence->first_token, sentence->token_count,
                                  sentence->role);
    }
}

/* A word in the place of a backchannel or an answer is one too, if it could be one by itself. */
static void inherit_response(Dialogue *dialogue, Token *token, Phenomenon replaced)
{
    Token alone = {.word = token->word};
    SentenceRole role =
        labeller_label_sentence(dialogue->labeller, &alone, 1, (SentenceSetting){0});
    if (replaced == PHENOMENON_ANSWER && role.answer)
        responses_mark_answer(&alone, 1, role);
    if (token_phenomenon(alone) == replaced)
        token_set_labels(token, alone.pos, token_category(alone), replaced);
}

/* A misheard word often looks like a slip, but is a repair only where the speaker made one. */
static void settle_repair(Token *token, Token replaced)
{
    Phenomenon said = token_phenomenon(replaced);
    Phenomenon heard = token_phenomenon(*token);
    if (said == PHENOMENON_REPAIR && !heard)
        token_set_labels(token, token->pos, token_category(*token), PHENOMENON_REPAIR);
    else if (heard == PHENOMENON_REPAIR && !phenomenon_is_taken_back(said) &&
             said != PHENOMENON_FRAGMENT)
        token_set_labels(token, token->pos, token_category(*token), PHENOMENON_NONE);
}

void dialogue_label_output(Dialogue *dialogue, guint32 index, Token *tokens, gsize count)
{
    if (!count)
        return;
    dialogue->tokens.count = 0;
    Token *before = memcpy(array_extend(&dialogue->tokens, count), tokens, count * sizeof *tokens);
    for (Token *token = tokens; token < tokens + count; token++) {
        Phenomenon beside = token_phenomenon(*token);
        if (!token->pos && (beside == PHENOMENON_BACKCHANNEL || beside == PHENOMENON_ANSWER))
            inherit_response(dialogue, token, beside);
    }
    labeller_label(dialogue->labeller, tokens, count);
    for (gsize i = 0; i < count; i++)
        if (!before[i].pos && token_category(before[i]))
            settle_repair(&tokens[i], before[i]);
    enter_recording(dialogue, index);
    if (dialogue->layout == LAYOUT_RUNNING_TEXT)
        responses_withhold(tokens, count);
}
