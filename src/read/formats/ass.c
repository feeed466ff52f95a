/* SubStation Alpha and its advanced form: under [Events], a line that names the fields, and a
 * "Dialogue:" line for each cue. The text is the last field, and may hold commas. */
#include "read/formats.h"
#include "read/formats/cue_text.h"
#include "read/guess/turns.h"
#include "read/odd_times.h"

#define USUAL_FIELDS "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"

/* {\p1} turns what follows into the commands of a drawing, and {\p0} back into text. */
static void note_drawing(Span codes, gboolean *drawing)
{
    while (codes.length) {
        Span code = span_take_until(&codes, '\\');
        if (code.length > 1 && code.text[0] == 'p' && g_ascii_isdigit(code.text[1]))
            *drawing = code.text[1] != '0';
    }
}

/* Braces hold codes of style or comments, and are never shown. */
static void append_shown(GString *out, Span text)
{
    const char *last_brace = memrchr(text.text, '}', text.length);
    for (gboolean drawing = FALSE; text.length;) {
        if (text.text[0] == '{' && last_brace && text.text < last_brace) {
            note_drawing(span_take_until(&text, '}'), &drawing);
            continue;
        }
        gboolean escape = text.length > 1 && text.text[0] == '\\' && strchr("Nnh", text.text[1]);
        if (!drawing)
            g_string_append_c(out, !escape ? text.text[0] : text.text[1] == 'N' ? '\n' : ' ');
        text = span_after(text, 1 + escape);
    }
}

/* `last` and `last_shown` are the cue before and its text. */
static gboolean read_dialogue(Reader *reader, Span names, Span line, guint number, Segment *last,
                              GString *last_shown, GError **error)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    Segment cue = reader_segment(reader, number);
    while (span_has(names, ',')) {
        if (!span_has(line, ','))
            return fail_at(error, reader->path, number,
                           _("the line lacks some of the fields that “Format:” names"));
        Span name = span_trim(span_take_until(&names, ','));
        Span value = span_trim(span_take_until(&line, ','));
        if (span_among(name, "start"))
            cue.start = stated_time(value, span_seconds(value));
        else if (span_among(name, "end"))
            cue.end = stated_time(value, span_seconds(value));
        else if (span_among(name, "name actor") && !span_among(value, "NTP"))
            cue.speaker = reader_name(reader, value);
    }
    append_shown(shown, line);
    /* An outline or a shadow is the same cue again, on another layer. */
    if (cue.start != last->start || cue.end != last->end || cue.speaker != last->speaker ||
        !g_string_equal(shown, last_shown))
        cue_add_plain_text(reader, cue, (Span){shown->str, shown->len});
    *last = cue;
    g_string_assign(last_shown, shown->str);
    return TRUE;
}

static gboolean fits_ass(Span text)
{
    text = span_trim(text);
    return span_starts(text, "[Script Info]") || span_starts(text, "[Events]\nFormat:");
}

static gboolean read_ass(Reader *reader, GError **error)
{
    Lines lines = {reader->text, 0};
    Span names = span_of(USUAL_FIELDS);
    Segment last = reader_segment(reader, 0);
    g_autoptr(GString) last_shown = g_string_new(NULL);
    gboolean in_events = FALSE, any_events = FALSE;
    for (Span line; !reader->overflowed && lines_next_filled(&lines, &line);) {
        if (span_starts(line, "[") && span_ends(line, "]"))
            in_events = span_among(line, "[Events]");
        any_events |= in_events;
        Span kind = span_take_until(&line, ':');
        if (in_events && span_among(kind, "Format"))
            names = line;
        else if (span_among(kind, "Dialogue") &&
                 !read_dialogue(reader, names, line, lines.number, &last, last_shown, error))
            return FALSE;
    }
    reader_take_turn_prefixes(reader);
    return any_events || reader->transcript->segments.count ||
           fail_at(error, reader->path, 0, _("a SubStation file needs a part “[Events]”"));
}

const Format ass_format = {.name = "ass",
                           .extensions = "ass ssa",
                           .fits = fits_ass,
                           .signed_text = TRUE,
                           .read = read_ass};
