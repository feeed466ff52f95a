#include "read/formats/tier_roles.h"

#define WORD_TIERS "word words wrd token tokens woord woorden wort wörter mot mots palabras"
#define SPEECH_TIERS                                                                               \
    "phrase phrases utterance utterances sentence sentences transcript transcription text speech " \
    "default ort ortho orthography tx"
#define SPEAKER_TIERS                                                                              \
    "s sp spk spkr speaker spreker sprecher locuteur hablante p participant interviewer "          \
    "interviewee doctor patient agent caller customer teacher student child mother father"
#define OTHER_TIERS                                                                                \
    "phone phones phoneme phonemes phon phn phonetic ipa sampa mau kan syllable syllables syll "   \
    "translation translations transl ft fte ftn vertaling übersetzung traduction traducción "    \
    "gloss glosses gls ge gl mb morph morpheme morphemes pos lemma lemmas "                        \
    "output errors "                                                                               \
    "comment comments note notes commentaar kommentar remarks misc noise noises event events "     \
    "nonverbal gaze gesture gestures tone tones tobi breaks prosody pitch intonation topic"

/* These may hold speech too, so it takes short labels as well to leave them out. */
#define LABEL_TIERS                                                                                \
    "speaker speakers who turn turns language languages lang taal sprache langue act acts code "   \
    "codes label labels tag tags error errors remark quality emotion task condition section"
#define NAME_TIERS                                                                                 \
    "speaker speakers spk spkr who spreker sprekers sprecher locuteur hablante participant"

/* Boundaries within this many seconds are the same. */
static const double SLACK = 0.011;

static gboolean is_in_word(char byte)
{
    return g_ascii_isalpha(byte) || (byte & 0x80);
}

static gboolean name_has(const char *name, const char *list)
{
    g_autofree char *lower = name ? g_utf8_strdown(name, -1) : NULL;
    for (gsize start = 0, end = 0; lower && lower[start]; start = MAX(end, start + 1)) {
        for (end = start; is_in_word(lower[end]);)
            end++;
        if (end > start && span_among((Span){lower + start, end - start}, list))
            return TRUE;
    }
    return FALSE;
}

gboolean tier_name_is_not_speech(const char *name)
{
    return name_has(name, OTHER_TIERS);
}

/* Such as "A", "spk2", "Speaker B" and "Doctor". */
static gboolean is_speaker_label(Span name)
{
    if (name.length && g_ascii_isupper(name.text[name.length - 1]) &&
        (name.length == 1 || !g_ascii_isupper(name.text[name.length - 2])))
        name.length--;
    else if (span_all_digits(name))
        return FALSE;
    while (name.length && strchr("0123456789_- ", name.text[name.length - 1]))
        name.length--;
    return !name.length || span_among(name, SPEAKER_TIERS);
}

/* The speaker whom the tier's name plainly states; or nothing. */
static Span stated_speaker(const Tier *tier)
{
    Span name = span_of(tier->name);
    const char *at = strrchr(tier->name, '@'), *dash = g_strrstr(tier->name, " - ");
    if (at)
        return span_of(at + 1);
    if (dash && span_among(span_of(dash + 3), WORD_TIERS " " SPEECH_TIERS))
        return span_between(name.text, dash);
    return is_speaker_label(name) ? name : (Span){"", 0};
}

Span tier_speaker(const Tier *tier)
{
    Span name = span_of(tier->name), stated = stated_speaker(tier);
    if (tier->participant)
        return span_of(tier->participant);
    return stated.length || span_among(name, WORD_TIERS " " SPEECH_TIERS) ? stated : name;
}

gboolean tier_holds_words(const Tier *tier)
{
    enum { LONGEST_WORD = 30 }; /* bytes; a Chinese sentence has no spaces either */
    const TierInterval *intervals = tier->intervals.items;
    gsize single = 0, adjoining = 0, count = tier->intervals.count;
    for (gsize i = 0; i < count; i++) {
        single += intervals[i].text.length <= LONGEST_WORD && !span_has(intervals[i].text, ' ');
        adjoining += i > 0 && intervals[i].start - intervals[i - 1].end < SLACK;
    }
    /* A listener's backchannels are single words too, but far apart. */
    return single * 10 >= count * 9 &&
           (name_has(tier->name, WORD_TIERS) || (count >= 10 && adjoining * 2 > count));
}

/* Such as the one-letter codes for gaze, or the ids on a Toolbox reference tier. */
static gboolean holds_codes(const Tier *tier)
{
    gboolean ids = name_has(tier->name, "ref id segnum");
    gsize codes = 0;
    for (gsize i = 0; i < tier->intervals.count; i++) {
        Span label = tier->intervals.items[i].text;
        codes += label.length == 1 || (ids && span_count_digits(label) && !span_has(label, ' '));
    }
    gboolean all = codes > 1 && codes == tier->intervals.count && !stated_speaker(tier).length;
    return all || (codes * 5 >= tier->intervals.count * 4 && (codes >= 5 || ids));
}

static gboolean may_be_speech(const Tier *tier)
{
    /* Initials such as GE are a speaker's, where the abbreviation for a gloss is not. */
    gboolean initials = strlen(tier->name) <= 3 && g_ascii_isupper(tier->name[0]) &&
                        g_ascii_isupper(tier->name[1]) && !name_has(tier->name, "ipa mau kan pos");
    return tier->intervals.count && !tier->coded && !holds_codes(tier) &&
           (initials || !name_has(tier->name, OTHER_TIERS)) && !name_has(tier->type, OTHER_TIERS);
}

static gboolean are_two_people(const Tier *a, const Tier *b)
{
    if (a->participant && b->participant)
        return !g_str_equal(a->participant, b->participant);
    Span first = stated_speaker(a), second = stated_speaker(b);
    return first.length && second.length && !span_equal(first, second);
}

typedef struct {
    gsize inside;    /* intervals of the part that lie within one of the whole */
    gsize quoted;    /* those whose label is in its text */
    gsize same_span; /* those that have both its boundaries */
    gsize same_text; /* those that also have its text */
    gsize same_start;
} Fit;

static Fit measure_fit(const Tier *part, const Tier *whole)
{
    enum { FARTHEST_QUOTE = 2000 };
    const TierInterval *outer = whole->intervals.items, *end = outer + whole->intervals.count;
    Fit fit = {0};
    for (gsize i = 0; i < part->intervals.count; i++) {
        const TierInterval *inner = &part->intervals.items[i];
        while (outer < end && outer->end + SLACK < inner->end)
            outer++;
        if (outer == end || inner->start < outer->start - SLACK)
            continue;
        gboolean same_start = inner->start < outer->start + SLACK;
        gboolean same_span = same_start && inner->end > outer->end - SLACK;
        fit.inside++;
        fit.quoted += memmem(outer->text.text, MIN(outer->text.length, FARTHEST_QUOTE),
                             inner->text.text, inner->text.length) != NULL;
        fit.same_start += same_start;
        fit.same_span += same_span;
        fit.same_text += same_span && span_equal(inner->text, outer->text);
    }
    return fit;
}

gboolean tier_subdivides(const Tier *part, const Tier *whole)
{
    gsize count = part->intervals.count, words = 0;
    if (count <= whole->intervals.count || are_two_people(part, whole))
        return FALSE;
    Fit fit = measure_fit(part, whole);
    if (fit.inside * 10 < count * 9)
        return FALSE;
    for (gsize i = 0; i < whole->intervals.count; i++)
        words += span_count_words(whole->intervals.items[i].text);
    return count * 5 >= words * 3 && (name_has(part->name, WORD_TIERS) || fit.quoted * 2 > count ||
                                      fit.same_start * 2 > whole->intervals.count);
}

/* Two speakers do not start and stop together time after time; a translation does. */
static gboolean runs_parallel(const Tier *tier, const Tier *earlier)
{
    gsize count = tier->intervals.count;
    if (are_two_people(tier, earlier))
        return FALSE;
    Fit fit = measure_fit(tier, earlier);
    return fit.same_span * 10 >= count * 9 &&
           (count >= 4 || (fit.same_text == count && name_has(tier->name, WORD_TIERS)) ||
            (tier->participant && earlier->participant));
}

/* What a tier holds, in sum. */
typedef struct {
    gsize words;
    gsize short_ones; /* intervals of a few words at most */
    gsize sounds;     /* those as brief and as tersely labelled as a phone */
    gsize distinct;
    double seconds;
} TierContent;

static TierContent measure_content(const Tier *tier)
{
    enum { LABEL_WORDS = 3, LABEL_BYTES = 24, PHONE_BYTES = 5, HAN_WORD_BYTES = 6 };
    const double phone_seconds = 0.15;
    g_autoptr(Vocabulary) labels = vocabulary_new();
    TierContent content = {0};
    for (gsize i = 0; i < tier->intervals.count; i++) {
        const TierInterval *interval = &tier->intervals.items[i];
        gsize words = span_count_words(interval->text), bytes = interval->text.length;
        double seconds = fmax(0, fmin(interval->end - interval->start, G_MAXINT));
        gboolean is_short = words <= LABEL_WORDS && bytes <= LABEL_BYTES;
        /* A long text without spaces is in a script that has none. */
        content.words += is_short || words > 1 ? words : bytes / HAN_WORD_BYTES;
        content.short_ones += is_short;
        content.sounds += seconds < phone_seconds && bytes <= PHONE_BYTES;
        content.seconds += seconds;
        if (is_short)
            vocabulary_intern(labels, interval->text.text, bytes);
    }
    content.distinct = vocabulary_count(labels);
    return content;
}

/* Whether `tier` only labels stretches of the speech on `below`: with who speaks, the language or
 * the kind of turn. Such labels are short, far fewer than the words, and not what was said. */
static gboolean labels_speech(const Tier *tier, const TierContent *own, const Tier *below,
                              const TierContent *other)
{
    gsize count = tier->intervals.count, under = below->intervals.count;
    if (own->short_ones * 10 < count * 9 || other->words < own->words * 2 ||
        other->sounds * 2 > under || name_has(tier->name, WORD_TIERS " " SPEECH_TIERS) ||
        (are_two_people(tier, below) && !span_among(span_of(tier->name), NAME_TIERS)))
        return FALSE;
    Fit fit = measure_fit(below, tier);
    gboolean is_named = name_has(below->name, WORD_TIERS " " SPEECH_TIERS);
    if (fit.quoted * 2 > under)
        return FALSE;
    /* A remark here and there need not cover the speech; a listener's "mm-hmm" does not either. */
    if (fit.inside * 10 < under * 8)
        return span_among(span_of(tier->name), LABEL_TIERS) && !tier->participant &&
               (is_named || !span_among(span_of(tier->name), SPEAKER_TIERS));
    return is_named || name_has(tier->name, LABEL_TIERS) || own->distinct * 2 <= count ||
           own->seconds > (double)own->words;
}

static void drop_label_tiers(const Tiers *tiers, gboolean *speech)
{
    TierContent contents[MOST_TIERS];
    guint candidates = 0;
    for (guint i = 0; i < tiers->count; i++)
        candidates += speech[i];
    if (candidates < 2)
        return;
    for (guint i = 0; i < tiers->count; i++)
        contents[i] = speech[i] ? measure_content(&tiers->items[i]) : (TierContent){0};
    for (guint i = 0; i < tiers->count; i++)
        for (guint k = 0; k < tiers->count && speech[i]; k++)
            if (k != i && speech[k] &&
                labels_speech(&tiers->items[i], &contents[i], &tiers->items[k], &contents[k]))
                speech[i] = FALSE;
}

const Tier *tiers_find_names(const Tiers *tiers, const gboolean *speech, const Tier *tier)
{
    if (tier->participant || stated_speaker(tier).length)
        return NULL;
    for (guint i = 0; i < tiers->count; i++) {
        const Tier *names = &tiers->items[i];
        if (!speech[i] && names->intervals.count &&
            (span_among(span_of(names->name), NAME_TIERS) ||
             (name_has(names->name, "turn turns") &&
              is_speaker_label(names->intervals.items[0].text))))
            return names;
    }
    return NULL;
}

/* A dependent tier annotates its parent, unless that only holds times, ids or labels for it. */
static gboolean depends_on_speech(const Tiers *tiers, const gboolean *spoken, const Tier *tier)
{
    const Tier *above = tier->parent;
    for (guint depth = 0; above && depth < tiers->count; depth++, above = above->parent)
        if (spoken[above - tiers->items] && !are_two_people(tier, above))
            return TRUE;
    return FALSE;
}

void tiers_find_speech(const Tiers *tiers, gboolean *speech)
{
    const Tier *items = tiers->items;
    gboolean spoken[MOST_TIERS];
    for (guint i = 0; i < tiers->count; i++)
        spoken[i] = may_be_speech(&items[i]);
    drop_label_tiers(tiers, spoken);
    for (guint i = 0; i < tiers->count; i++)
        speech[i] = spoken[i] && !depends_on_speech(tiers, spoken, &items[i]);
    for (guint i = 0; i < tiers->count; i++)
        for (guint k = 0; k < tiers->count && speech[i]; k++)
            if (k != i && speech[k] &&
                (tier_subdivides(&items[i], &items[k]) ||
                 (k < i && (runs_parallel(&items[i], &items[k]) ||
                            (items[i].parent && items[i].parent == items[k].parent &&
                             !are_two_people(&items[i], &items[k]))))))
                speech[i] = FALSE;
}
