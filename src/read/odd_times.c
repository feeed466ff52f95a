#include "read/odd_times.h"

#include "read/reader.h"

gboolean may_be_time(Span field)
{
    gboolean letters = FALSE;
    for (gsize i = 0; i < field.length && !letters; i++)
        letters = g_ascii_isalpha(field.text[i]) || field.text[i] & 0x80;
    if (letters && field.length > strlen("-1.2345678901234567e-308"))
        return FALSE;
    return field.length && (!letters || !isnan(span_number(field)) ||
                            span_among(field, "nan -nan na <na> n/a none null inf -inf"));
}

/* The digits after the point of a time with hours, minutes and seconds; empty if it is none. */
static Span clock_fraction(Span clock, gboolean *unpadded)
{
    span_take_until(&clock, ':');
    Span minutes = span_take_until(&clock, ':'), seconds = span_take_until(&clock, '.');
    *unpadded |= clock.length && (minutes.length == 1 || seconds.length == 1);
    return clock;
}

gboolean clocks_are_unpadded(Span text)
{
    enum { SAMPLE_CUES = 200 };
    gboolean unpadded = FALSE, milliseconds = FALSE;
    Lines lines = {text, 0};
    guint cues = 0;
    for (Span line; cues < SAMPLE_CUES && lines_next(&lines, &line);) {
        if (!span_find(line, "-->"))
            continue;
        cues++;
        for (Span word; (word = span_take_word(&line)).length;)
            milliseconds |= clock_fraction(word, &unpadded).length == 3;
    }
    return unpadded && milliseconds;
}

double unpadded_clock_seconds(Span clock)
{
    double seconds = span_seconds(span_take_until(&clock, '.'));
    return clock.length ? seconds + span_number(clock) / 1000 : seconds;
}

void odd_times_count(Transcript *transcript, guint line)
{
    if (transcript->odd_times++)
        return;
    g_autofree char *name = g_filename_display_basename(transcript->path);
    g_autofree char *place = line ? g_strdup_printf("%s:%u", name, line) : g_strdup(name);
    transcript->first_odd_time = arena_string(&transcript->memory, place, strlen(place));
}

static const Segment *sound_neighbour(const Segment *segment, const Segment *other)
{
    return other->recording == segment->recording && isfinite(other->start) &&
                   !times_are_odd(other->start, other->end)
               ? other
               : NULL;
}

/* The stated start if it fits between the neighbours, of which either may be NULL; else the end of
 * the one before. */
static double plausible_start(const Segment *segment, const Segment *before, const Segment *after)
{
    /* A file may go back in time between them, as for another speaker. */
    gboolean in_order = !before || !after || before->start <= after->start;
    double earliest = before && in_order ? before->start : 0;
    double latest = after && in_order ? after->start : INFINITY;
    if (segment->start >= earliest && segment->start <= latest)
        return segment->start;
    return before ? fmin(fmax(before->start, before->end), latest) : 0;
}

/* Whether so few segments lack a start that they may be those whose words' times were odd. */
static gboolean only_odd_ones_are_untimed(const Transcript *transcript)
{
    gsize untimed = 0;
    for (gsize i = 0; transcript->odd_times && i < transcript->segments.count; i++)
        untimed += isnan(transcript->segments.items[i].start);
    return untimed && untimed <= transcript->odd_times && untimed * 2 <= transcript->segments.count;
}

void odd_times_settle(Transcript *transcript)
{
    gboolean fill = only_odd_ones_are_untimed(transcript);
    gsize count = transcript->segments.count;
    for (gsize i = 0; i < count; i++) {
        Segment *segment = &transcript->segments.items[i];
        if (times_are_odd(segment->start, segment->end))
            odd_times_count(transcript, segment->line);
        else if (!fill || !isnan(segment->start))
            continue;
        double start =
            plausible_start(segment, i > 0 ? sound_neighbour(segment, segment - 1) : NULL,
                            i + 1 < count ? sound_neighbour(segment, segment + 1) : NULL);
        gboolean end_holds = segment->start == ODD_TIME && segment->end > start;
        segment->end = end_holds ? segment->end : NAN;
        segment->start = start;
    }
}

void odd_times_absorb(Transcript *whole, const Transcript *part)
{
    if (!whole->odd_times)
        whole->first_odd_time = part->first_odd_time;
    whole->odd_times += part->odd_times;
}

void odd_times_report(Transcript *transcript)
{
    if (!transcript->odd_times)
        return;
    g_autofree char *note = g_strdup_printf(
        ngettext("%u time cannot be right, in %s. Its words were kept, but the time is not used.",
                 "%u times cannot be right, the first in %s. Their words were kept, but those "
                 "times are not used.",
                 transcript->odd_times),
        transcript->odd_times, transcript->first_odd_time);
    transcript_note(transcript, note);
}
