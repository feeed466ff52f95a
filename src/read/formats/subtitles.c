/* SubRip and WebVTT: cues, each with a line of times and then lines of text. */
#include "read/formats.h"
#include "read/formats/cue_text.h"
#include "read/guess/turns.h"
#include "read/odd_times.h"

/* Rolling captions hold the finished line for an instant, in a cue of its own. */
static const double INSTANT = 0.05;

typedef struct {
    double start;
    double end;
    guint line;
    guint first; /* its lines of text, among all */
    guint count;
} SubtitleCue;

typedef struct {
    Reader *reader;
    gboolean is_vtt;
    gboolean unpadded; /* see clocks_are_unpadded() */
    ARRAY_OF(SubtitleCue) cues;
    ARRAY_OF(Span) texts;
} Subtitles;

static double read_time(Span clock, gboolean unpadded)
{
    double seconds = unpadded ? unpadded_clock_seconds(clock) : span_seconds(clock);
    return seconds >= 0 && !span_has(clock, '-') ? seconds : ODD_TIME;
}

static gboolean read_times(Span line, gboolean unpadded, SubtitleCue *cue)
{
    const char *arrow = span_find(line, "-->");
    if (!arrow)
        return FALSE;
    Span before = span_trim(span_between(line.text, arrow));
    Span after = span_between(arrow + strlen("-->"), span_end(line));
    cue->start = read_time(before, unpadded);
    cue->end = read_time(span_take_word(&after), unpadded);
    return span_has(before, ':');
}

/* Whether it is meant as a line of times, be it a broken one. */
static gboolean is_timing(Span line)
{
    Span rest = line, first = span_take_word(&rest);
    if (!g_ascii_isdigit(line.text[0]))
        return span_starts(rest, " --> ") && span_has(first, ':') && span_has(rest, ':');
    return span_has(first, ':') && (span_find(line, "->") || (first.length >= strlen("00:00.000") &&
                                                              span_starts(span_trim(rest), "-")));
}

static gboolean fits_vtt(Span text)
{
    return span_equal(span_take_word(&text), span_of("WEBVTT"));
}

static gboolean fits_srt(Span text)
{
    Lines lines = {text, 0};
    Span line;
    SubtitleCue cue;
    if (!lines_next_filled(&lines, &line))
        return FALSE;
    if (span_all_digits(line) && !lines_next_filled(&lines, &line))
        return FALSE;
    return read_times(line, FALSE, &cue) && (cue.start >= 0 || cue.end >= 0);
}

/* Whether `line`, which `lines` has just given, is the number or name of the next cue. */
static gboolean is_identifier(const Subtitles *subtitles, Span line, Lines lines,
                              gboolean after_blank)
{
    guint number = lines.number;
    gboolean numeric = span_all_digits(line);
    Span next;
    if ((!after_blank && !numeric) || !lines_next_filled(&lines, &next) || !is_timing(next))
        return FALSE;
    if (lines.number == number + 1)
        return after_blank || !subtitles->is_vtt;
    /* The file is double-spaced, or this is the last line of the cue before. */
    return after_blank && numeric &&
           (!subtitles->cues.count || subtitles->cues.items[subtitles->cues.count - 1].count);
}

static gboolean opens_comment(const Subtitles *subtitles, Span line)
{
    Span word = span_take_word(&line);
    return subtitles->is_vtt &&
           (span_equal(word, span_of("NOTE")) || span_equal(word, span_of("WEBVTT")) ||
            (!line.length && span_equal(word, span_of("STYLE"))));
}

static gboolean list_cues(Subtitles *subtitles, GError **error)
{
    const char *path = subtitles->reader->path;
    Lines lines = {subtitles->reader->text, 0};
    gboolean in_comment = FALSE;
    guint previous = 0;

    for (Span line; lines_next_filled(&lines, &line); previous = lines.number) {
        gboolean after_blank = !previous || lines.number > previous + 1;
        SubtitleCue cue = {.line = lines.number, .first = (guint)subtitles->texts.count};
        in_comment = after_blank ? opens_comment(subtitles, line) : in_comment;
        subtitles->reader->overflowed =
            MAX(subtitles->cues.count, subtitles->texts.count) == MOST_SEGMENTS;
        if (subtitles->reader->overflowed)
            break;
        gboolean is_aside = in_comment || is_identifier(subtitles, line, lines, after_blank);
        /* Comments and the names of cues may hold anything but the arrow. */
        if (is_timing(line) && (!subtitles->is_vtt || !is_aside || span_find(line, "-->"))) {
            if (!read_times(line, subtitles->unpadded, &cue))
                return fail_at(error, path, lines.number,
                               _("a cue needs a start and an end, as in “00:01:02.500 --> "
                                 "00:01:04.000”"));
            array_push(&subtitles->cues, cue);
            in_comment = FALSE;
        } else if (is_aside) {
            continue;
        } else if (subtitles->cues.count) {
            array_push(&subtitles->texts, line);
            subtitles->cues.items[subtitles->cues.count - 1].count++;
        } else if (!subtitles->is_vtt) {
            return fail_at(
                error, path, lines.number,
                _("this text is in no cue; SRT has a number, a line of times, then text"));
        }
    }
    return TRUE;
}

static gboolean is_instant(const SubtitleCue *cue)
{
    return cue->count && cue->end >= cue->start && cue->end - cue->start < INSTANT;
}

/* Whether a cue opens with the line that the one before closed with. */
static gboolean repeats_line(const Subtitles *subtitles, const SubtitleCue *cue)
{
    const Span *lines = subtitles->texts.items;
    return cue->first > 0 && (cue->count > 1 || is_instant(cue)) &&
           cue_lines_equal(lines[cue->first - 1], lines[cue->first]);
}

/* In rolling captions most cues repeat a line. Elsewhere a repeated line was said twice. */
static gboolean is_rolling(const Subtitles *subtitles)
{
    gsize repeats = 0, candidates = 0;
    gboolean signs = FALSE;
    for (gsize i = 1; i < subtitles->cues.count; i++) {
        const SubtitleCue *cue = &subtitles->cues.items[i];
        gboolean instant = is_instant(cue);
        signs |= instant;
        candidates += cue->count > 1 || instant;
        repeats += repeats_line(subtitles, cue);
    }
    return repeats * 2 > candidates &&
           (repeats > 1 || signs || span_find(subtitles->reader->text, "><c>"));
}

/* Where the cue highlights a word of its text, as Whisper's --highlight_words does; or -1. */
static gssize highlight_of(const Subtitles *subtitles, const SubtitleCue *cue)
{
    gssize before = 0;
    for (guint i = 0; i < cue->count; i++) {
        Span line = subtitles->texts.items[cue->first + i];
        const char *tag = span_has(line, '<') ? span_find(line, "<u>") : NULL;
        if (tag || (span_has(line, '<') && (tag = span_find(line, "<font"))))
            return before + (tag - line.text);
        before += (gssize)line.length;
    }
    return -1;
}

static gboolean read_alike(const Subtitles *subtitles, const SubtitleCue *a, const SubtitleCue *b)
{
    const Span *lines = subtitles->texts.items;
    gboolean alike = a->count == b->count;
    for (guint i = 0; alike && i < a->count; i++)
        alike = cue_lines_equal(lines[a->first + i], lines[b->first + i]);
    return alike;
}

/* Highlighted subtitles show a text once for each of its words, and bare in the pauses between.
 * Returns the last cue that shows the text of `first`. Where the highlight does not move on, the
 * text was said again. */
static const SubtitleCue *last_showing(const Subtitles *subtitles, const SubtitleCue *first)
{
    const SubtitleCue *last = first, *end = subtitles->cues.items + subtitles->cues.count;
    gssize reached = highlight_of(subtitles, first);
    for (const SubtitleCue *cue = first + 1; cue < end; cue++) {
        gssize place = highlight_of(subtitles, cue);
        gboolean is_pause = place < 0 && cue == last + 1;
        if ((!is_pause && place <= reached) || (place < 0 && reached < 0) ||
            !read_alike(subtitles, first, cue))
            break;
        if (!is_pause) {
            last = cue;
            reached = place;
        }
    }
    return last;
}

static void add_cues(const Subtitles *subtitles)
{
    gboolean rolling = is_rolling(subtitles);
    for (gsize i = 0; i < subtitles->cues.count; i++) {
        const SubtitleCue *cue = &subtitles->cues.items[i];
        guint repeated = rolling && repeats_line(subtitles, cue);
        Segment segment = reader_segment(subtitles->reader, cue->line);
        segment.start = cue->start;
        i = (gsize)(last_showing(subtitles, cue) - subtitles->cues.items);
        segment.end = subtitles->cues.items[i].end;
        if (cue->count > repeated)
            cue_add_text(subtitles->reader, segment, subtitles->texts.items + cue->first + repeated,
                         cue->count - repeated);
    }
    reader_take_turn_prefixes(subtitles->reader);
}

static gboolean read_subtitles(Reader *reader, gboolean is_vtt, GError **error)
{
    Subtitles subtitles = {
        .reader = reader, .is_vtt = is_vtt, .unpadded = clocks_are_unpadded(reader->text)};
    gboolean done = list_cues(&subtitles, error);
    if (done && !reader->overflowed)
        add_cues(&subtitles);
    array_free(&subtitles.cues);
    array_free(&subtitles.texts);
    return done;
}

static gboolean read_srt(Reader *reader, GError **error)
{
    return read_subtitles(reader, FALSE, error);
}

static gboolean read_vtt(Reader *reader, GError **error)
{
    Lines lines = {reader->text, 0};
    if (!fits_vtt(reader->text) && !span_find(reader->text, "-->"))
        return fail_at(error, reader->path, 1, _("a WebVTT file must begin with “WEBVTT”"));
    for (Span line; lines_next(&lines, &line) && line.length;)
        if (span_starts(line, "Language:"))
            reader_set_language(reader, span_trim(span_after(line, strlen("Language:"))));
    return read_subtitles(reader, TRUE, error);
}

const Format srt_format = {.name = "srt", .extensions = "srt", .fits = fits_srt, .read = read_srt};
const Format vtt_format = {.name = "vtt",
                           .extensions = "vtt webvtt",
                           .fits = fits_vtt,
                           .signed_text = TRUE,
                           .read = read_vtt};
