#include "read/guess/clutter.h"

#include "base/vocabulary.h"
#include "read/guess/margins.h"
#include "read/guess/names.h"
#include "read/guess/stamps.h"

typedef struct {
    GString *out;       /* NULL until the first change */
    const char *copied; /* up to here */
    const char *end;
} Rewriting;

static void replace(Rewriting *rewriting, Span old, const char *text)
{
    if (old.text < rewriting->copied)
        return;
    if (!rewriting->out)
        rewriting->out = g_string_new(NULL);
    g_string_append_len(rewriting->out, rewriting->copied, old.text - rewriting->copied);
    g_string_append(rewriting->out, text);
    rewriting->copied = span_end(old);
}

/* The blank that is left goes below the next line, so that a time stays next to its words. */
static void drop_line(Rewriting *rewriting, Span line)
{
    Span rest = span_between(span_end(line), rewriting->end);
    span_take_until(&rest, '\n');
    replace(rewriting, span_between(line.text, rest.text), "");
    span_take_until(&rest, '\n');
    replace(rewriting, (Span){rest.text, 0}, "\n");
}

/* Removes a length such as "1 minute, 4 seconds" from the start of `text`, if it is `seconds`. */
static gboolean take_spoken_time(Span *text, double seconds)
{
    static const char *const units[] = {" hour", " minute", " second"};
    Span rest = *text;
    double sum = 0, scale = 3600;
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++, scale /= 60) {
        Span part = rest.text == text->text ? rest : span_strip(rest, ", ");
        Span number = {part.text, MIN(part.length, strspn(part.text, "0123456789"))};
        part = span_after(part, number.length);
        if (!number.length || !span_starts(part, units[i]))
            continue;
        sum += span_number(number) * scale;
        rest = span_after(part, strlen(units[i]));
        rest = span_after(rest, span_number(number) != 1 && span_starts(rest, "s"));
    }
    if (rest.text == text->text || sum != seconds)
        return FALSE;
    *text = rest;
    return TRUE;
}

/* The time such as "1:04" that `line` begins with, whatever touches it; or nothing. */
static Span opening_clock(Span line)
{
    gsize length = MIN(line.length, strspn(line.text, "0123456789")), first = length;
    while (first && length + 2 < line.length && line.text[length] == ':' &&
           span_all_digits((Span){line.text + length + 1, 2}))
        length += strlen(":00");
    return (Span){line.text, length > first ? length : 0};
}

/* YouTube's page has each time in words after it, for screen readers, and that is copied too. */
static void drop_youtube_label(Rewriting *rewriting, Span line, Span next)
{
    Span clock = opening_clock(line), after = span_after(line, clock.length), rest = after;
    if (!clock.length)
        return;
    if (take_spoken_time(&rest, span_seconds(clock))) {
        replace(rewriting, span_between(after.text, rest.text), " ");
        return;
    }
    rest = next;
    if (!after.length && take_spoken_time(&rest, span_seconds(clock)) && !rest.length)
        drop_line(rewriting, next);
}

/* Teams' page has it before the time, and again after the name on the next line. */
static void drop_teams_label(Rewriting *rewriting, Span line, Span next)
{
    Span clock = {span_end(line), 0}, rest = line;
    while (clock.text > line.text && strchr("0123456789:", clock.text[-1]))
        clock = span_between(clock.text - 1, span_end(line));
    if (!span_has(clock, ':') || !take_spoken_time(&rest, span_seconds(clock)) ||
        span_trim(rest).text != clock.text)
        return;
    Span spoken = span_between(line.text, rest.text);
    replace(rewriting, spoken, "");
    if (next.length > spoken.length &&
        span_equal(span_after(next, next.length - spoken.length), spoken))
        drop_line(rewriting, next);
}

/* What follows the key of "Key: value", if that is among `keys`; else NULL. */
static const char *value_of(Span line, const char *keys)
{
    Span key = span_take_until(&line, ':');
    return line.length && key.length <= LONGEST_NAME_BYTES && span_among(key, keys) ? line.text
                                                                                    : NULL;
}

/* Whether its first lines name their fields, as "Start: 0.5" and "Text: yes" do. */
static gboolean has_keys(Span text)
{
    Lines lines = {text, 0};
    gboolean timed = FALSE, worded = FALSE;
    for (Span line; lines.number < MOST_TITLE_LINES && lines_next_filled(&lines, &line);) {
        timed |= value_of(line, "start begin time timestamp") && stamp_opens(line, &(Stamp){0});
        worded |= value_of(line, "text") != NULL;
    }
    return timed && worded;
}

/* Switchboard's files open with lines of "KEY: value" above a rule. No key comes twice, as the
 * speakers of a dialogue do. Gives the end of those lines. */
static const char *end_of_header(Span text)
{
    enum { FEWEST_FACTS = 2 };
    g_autoptr(Vocabulary) keys = NULL;
    Lines lines = {text, 0};
    guint facts = 0, count = 0;
    for (Span line; lines.number < MOST_TITLE_LINES && lines_next_filled(&lines, &line);) {
        if (line.length > 2 && !span_strip(line, "=-").length) {
            if (count)
                return facts >= FEWEST_FACTS ? line.text : text.text;
            continue;
        }
        Span rest = line, key = span_take_until(&rest, ':');
        if (key.length == line.length || span_count_words(key) > 2)
            break;
        keys = keys ? keys : vocabulary_new();
        if (vocabulary_intern(keys, key.text, key.length) != count++)
            break;
        facts += states_fact(line);
    }
    return text.text;
}

GString *remove_clutter(Span text)
{
    Rewriting rewriting = {.copied = text.text, .end = span_end(text)};
    Lines lines = {text, 0};
    const char *header_end = end_of_header(text);
    gboolean keyed = has_keys(text), spoken = span_find(text, " second") != NULL;
    Span line = {"", 0}, next;
    for (lines_next_filled(&lines, &line); line.length; line = next) {
        if (!lines_next_filled(&lines, &next))
            next = span_of("");
        const char *value = keyed ? value_of(line, "speaker text") : NULL;
        if (line.text < header_end) {
            replace(&rewriting, (Span){line.text, 0}, "# ");
        } else if (value) {
            replace(&rewriting, span_between(line.text, value), "");
        } else if (span_starts(line, "TC") && line.length > 2 && is_blank(line.text[2]) &&
                   opening_clock(span_trim(span_after(line, 2))).length >= strlen("0:00:00")) {
            /* ELAN's "traditional transcript" has this before the times. */
            replace(&rewriting, (Span){line.text, 2}, "");
        } else if (spoken && g_ascii_isdigit(line.text[0])) {
            drop_youtube_label(&rewriting, line, next);
            drop_teams_label(&rewriting, line, next);
        }
    }
    if (rewriting.out)
        replace(&rewriting, (Span){span_end(text), 0}, "");
    return rewriting.out;
}
