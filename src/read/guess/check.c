#include "read/guess/check.h"

#include "read/guess/ids.h"
#include "read/guess/names.h"
#include "read/guess/stamps.h"

enum { SAMPLE_SEGMENTS = 32, EDGE_BYTES = 80, TAIL_BYTES = 8, FEWEST_ALIKE = 3, FEWEST_CODED = 5 };

/* The utterances that show one sign of a misreading. */
typedef struct {
    guint count;
    const Segment *first;
} Symptom;

typedef struct {
    guint filled;
    Symptom times;
    Symptom whole_times;
    Symptom columns;
    Symptom codes[2]; /* at the start, and at the end */
    gboolean tabular; /* one has numbers between tabs */
    guint bars;       /* in the first utterance that has any */
} Symptoms;

gboolean text_has_content(Span text)
{
    enum { FEWEST_WORDS = 8 };
    guint words = 0;
    for (gsize i = 0; i < text.length && words < FEWEST_WORDS; i++)
        words += text.text[i] & 0x80 ||
                 (g_ascii_isalpha(text.text[i]) && (!i || !g_ascii_isalpha(text.text[i - 1])));
    return words == FEWEST_WORDS;
}

static void observe(Symptom *symptom, const Segment *segment, gboolean shown)
{
    if (shown && !symptom->count++)
        symptom->first = segment;
}

/* Whether it has, after no more than a name, a time that nobody says or two times in a row.
 * Normalising drops those in square brackets. */
static gboolean has_stamp(Span text)
{
    Stamp stamp, next;
    for (const char *from = text.text; stamp_find(text, from, &stamp);
         from = span_end(stamp.text)) {
        if (stamp.spelling == SPELLED_WHOLE || stamp_is_round(stamp) ||
            stamp_bracket(text, stamp) == '[')
            continue;
        if (!is_capitalised(span_between(text.text, stamp.text.text)))
            return FALSE;
        if (stamp.spelling == SPELLED_STAMP && stamp.text.length > strlen("10.5s"))
            return TRUE;
        if (stamp_opens(span_between(span_end(stamp.text), span_end(text)), &next) &&
            next.spelling == stamp.spelling && next.seconds > stamp.seconds &&
            next.text.text > span_end(stamp.text) &&
            !span_has(span_between(span_end(stamp.text), next.text.text), ','))
            return TRUE;
    }
    return FALSE;
}

/* Most lines have a word in small letters before any digit. */
static gboolean may_open_with_name(Span text)
{
    for (Span word; (word = span_take_word(&text)).length;) {
        if (span_count_digits(word))
            return TRUE;
        if (g_ascii_islower(word.text[0]) && word.length > strlen("van"))
            break;
    }
    return FALSE;
}

static gboolean shows_times(Span text)
{
    Stamp stamp;
    gsize edge = MIN(text.length, EDGE_BYTES);
    const char *head_end = text.text + edge;
    if (edge < text.length)
        head_end = g_utf8_prev_char(head_end + 1);
    Span head = span_between(text.text, head_end);
    Span tail = span_after(text, text.length - MIN(text.length, TAIL_BYTES));
    return (may_open_with_name(head) && has_stamp(head)) ||
           (span_count_digits(tail) && stamp_closes(text, &stamp) &&
            (stamp.spelling == SPELLED_STAMP ||
             (stamp.spelling == SPELLED_CLOCK && stamp.text.text == text.text)));
}

/* Such as "doc 0 4 how are you", in a file that is too short to show its layout. Where `codes` were
 * dropped, the start may have been taken for the line's number. */
static gboolean shows_whole_times(const Segment *segment, gboolean codes)
{
    Span text = segment_text(segment);
    if (!isnan(segment->start) ||
        (!segment->id && !segment->speaker && !g_ascii_isalpha(span_take_word(&text).text[0])))
        return FALSE;
    Span first = span_take_word(&text);
    if (!first.length || !g_ascii_isdigit(first.text[0]))
        return FALSE;
    if (codes && span_all_digits(first))
        return TRUE;
    double start = span_number(first), end = span_number(span_take_word(&text));
    Span word = span_take_word(&text);
    return start < end && !is_year(start) && word.length && !span_count_digits(word);
}

static gboolean shows_columns(Span text, Symptoms *seen)
{
    guint bars = 0;
    if (span_has(text, '\t')) {
        guint numbers = 0;
        while (text.length)
            numbers += !isnan(span_seconds(span_take_until(&text, '\t')));
        seen->tabular |= numbers > 1;
        return TRUE;
    }
    for (Span rest = text; span_has(rest, '|'); bars++)
        span_take_until(&rest, '|');
    seen->bars = seen->bars ? seen->bars : bars;
    return bars && bars == seen->bars;
}

/* Such as "spk_0", "S1:" and "lang=en", but no mark in brackets. */
static gboolean is_code(Span word)
{
    if (!word.length || !g_ascii_isalpha(word.text[0]))
        return FALSE;
    gboolean digits = FALSE;
    for (gsize i = 1; i < word.length; i++) {
        if (word.text[i] == '_' || word.text[i] == '=')
            return TRUE;
        digits |= word.text[i] >= '0' && word.text[i] <= '9';
    }
    return digits && (span_ends(word, ":") || is_role(word));
}

/* A label may stand after a tag or two, as in Switchboard's "sd A.1 utt1:". */
static gboolean opens_with_code(Span text)
{
    if (is_code(span_take_word(&text)))
        return TRUE;
    if (!span_has(text, ':'))
        return FALSE;
    Span second = span_take_word(&text), third = span_take_word(&text);
    return (span_ends(second, ":") && is_code(second)) || (span_ends(third, ":") && is_code(third));
}

static gboolean has_speech(const Transcript *transcript)
{
    for (gsize i = 0; i < transcript->segments.count; i++)
        if (transcript->segments.items[i].length)
            return TRUE;
    return FALSE;
}

static Symptoms examine(const Transcript *transcript)
{
    Symptoms seen = {0};
    /* The sample is spread over the file, and out of step with records of up to six lines. */
    gsize step = MAX(transcript->segments.count / SAMPLE_SEGMENTS, 1);
    while (step % 2 == 0 || step % 3 == 0 || step % 5 == 0)
        step--;
    for (gsize i = 0; i < transcript->segments.count && seen.filled < SAMPLE_SEGMENTS; i += step) {
        const Segment *segment = &transcript->segments.items[i];
        Span text = segment_text(segment);
        if (!text.length || segment->flags & SEGMENT_IGNORED)
            continue;
        seen.filled++;
        observe(&seen.times, segment, shows_times(text));
        observe(&seen.whole_times, segment,
                shows_whole_times(segment, transcript->guessed & GUESSED_CODES));
        observe(&seen.columns, segment, shows_columns(text, &seen));
        observe(&seen.codes[0], segment, opens_with_code(text));
        observe(&seen.codes[1], segment, is_code(span_last_word(text)));
    }
    return seen;
}

static gboolean refuse(const Transcript *transcript, Side side, const char *what, Symptom symptom,
                       GError **error)
{
    return fail_at(error, transcript->path, symptom.first->line,
                   _("what was read as speech %s, as in “%.*s”; save the file in a known format, "
                     "or give %s %s if all of it was said"),
                   what, SPAN_QUOTED(segment_text(symptom.first)),
                   side == SIDE_REFERENCE ? "--ref-format" : "--hyp-format", transcript->format);
}

static gboolean check_words(Transcript *transcript, Side side, gboolean may_be_silent,
                            GError **error)
{
    if (!may_be_silent)
        return fail_at(error, transcript->path, 0,
                       _("no words were found in it, read as %s; save it in another format, or "
                         "give %s %s if nothing was said"),
                       transcript->format, side == SIDE_REFERENCE ? "--ref-format" : "--hyp-format",
                       transcript->format);
    g_autofree char *note = g_strdup_printf(_("No words were found in “%s”, read as %s."),
                                            transcript->files.items[0].stem, transcript->format);
    transcript_note(transcript, note);
    return TRUE;
}

gboolean check_reading(Transcript *transcript, Side side, gboolean has_content,
                       gboolean may_be_silent, GError **error)
{
    /* A list of ids, or a table's column, says plainly that each utterance is empty. */
    if (!has_speech(transcript))
        return !has_content || transcript->segments.items[0].id ||
               check_words(transcript, side, may_be_silent, error);
    Symptoms seen = examine(transcript);
    if (seen.times.count >= 2 && seen.times.count * 4 >= seen.filled)
        return refuse(transcript, side, _("is full of times"), seen.times, error);
    if (seen.whole_times.count >= 2 && seen.whole_times.count == seen.filled)
        return refuse(transcript, side, _("is full of times"), seen.whole_times, error);
    if ((seen.columns.count >= FEWEST_ALIKE || seen.tabular) &&
        seen.columns.count * 5 >= seen.filled * 4)
        return refuse(transcript, side, _("stands in columns"), seen.columns, error);
    for (gsize i = 0; i < G_N_ELEMENTS(seen.codes); i++)
        if (seen.codes[i].count >= FEWEST_CODED && seen.codes[i].count * 5 >= seen.filled * 4)
            return refuse(transcript, side, _("has a code on each line"), seen.codes[i], error);
    return TRUE;
}
