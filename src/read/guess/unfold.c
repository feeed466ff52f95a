/* Finds turns and times that begin inside a line. */
#include "read/guess/names.h"
#include "read/guess/records.h"

typedef struct {
    GString *out; /* NULL until the first break */
    Span text;
    const char *copied; /* up to here */
} Unfolding;

static void break_at(Unfolding *unfolding, const char *place)
{
    if (!unfolding->out)
        unfolding->out = g_string_sized_new(unfolding->text.length + 64);
    g_string_append_len(unfolding->out, unfolding->copied, place - unfolding->copied);
    g_string_append_c(unfolding->out, SOFT_BREAK);
    unfolding->copied = place;
}

/* The start of a field, with the brackets before it. */
static const char *with_brackets(Span line, const char *at)
{
    while (at > line.text && strchr("[(<|*", at[-1]))
        at--;
    return at;
}

/* A line that opens with a time is cut at later ones that are written alike. Bare ones could be
 * speech, so there must be several, and the first must be near zero. */
static gboolean unfold_times(Unfolding *unfolding, Span line)
{
    FieldCut first, next;
    Stamp stamp;
    if (!cut_time(line, EDGE_HEAD, &first))
        return FALSE;
    char bracket = stamp_bracket(line, first.stamp);
    TimeSpelling least = bracket == '<' ? SPELLED_DECIMAL : SPELLED_CLOCK;
    if (first.stamp.spelling < least || (!bracket && !(first.stamp.seconds < 60)))
        return FALSE;
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    double latest = first.stamp.seconds;
    for (const char *words = first.rest.text, *from = words; stamp_find(line, from, &stamp);) {
        const char *start = with_brackets(line, stamp.text.text);
        from = span_end(stamp.text);
        if (stamp.spelling < least || stamp_bracket(line, stamp) != bracket ||
            !(stamp.seconds >= latest && stamp.seconds < latest + 300) || start < words ||
            !cut_time(span_between(start, span_end(line)), EDGE_HEAD, &next))
            continue;
        /* Of two equal times, the first ends the words before it. */
        Stamp twin;
        if (stamp_opens(next.rest, &twin) && twin.seconds == stamp.seconds)
            continue;
        if (!holds_only_fields(span_between(words, start)) && !holds_only_fields(next.rest) &&
            !span_has(span_between(words, start), '\t'))
            g_ptr_array_add(places, (gpointer)start);
        words = next.rest.text;
        latest = stamp.seconds;
    }
    if (places->len < (bracket ? 1U : 3U))
        return FALSE;
    for (guint i = 0; i < places->len; i++)
        break_at(unfolding, places->pdata[i]);
    return TRUE;
}

/* The one or two words before a colon, without a time or brackets. */
static Span name_before(Span text)
{
    FieldCut time;
    if (cut_time(text, EDGE_TAIL, &time) && time.stamp.spelling >= SPELLED_CLOCK)
        text = time.rest;
    text = span_strip(text, "*] ");
    Span last = span_last_word(text);
    Span other = span_last_word(span_between(text.text, last.text));
    Span both = span_strip(span_between(other.text, span_end(last)), "*[");
    return other.length && (is_role(both) || (is_capitalised(both) &&
                                              !strchr(".?!,:", other.text[other.length - 1])))
               ? both
               : span_strip(last, "*[");
}

static gboolean follows_sentence(Span line, const char *place)
{
    Span before = span_strip(span_between(line.text, place), " \"*");
    return before.length && strchr(".?!", before.text[before.length - 1]);
}

/* A line that opens with a name is cut at later roles, and at other names after a sentence's end
 * if its first speaker returns. */
static void unfold_names(Unfolding *unfolding, Span line)
{
    Span opener = {"", 0};
    gboolean returns = FALSE;
    const char *words = line.text;
    for (const char *at = line.text; (at = memchr(at, ':', (gsize)(span_end(line) - at))); at++) {
        if (at + 1 < span_end(line) && at[1] != ' ' && at[1] != '*')
            continue;
        if (!opener.length && at - line.text > LONGEST_NAME_BYTES)
            return;
        const char *near =
            at - words > LONGEST_NAME_BYTES ? g_utf8_prev_char(at - LONGEST_NAME_BYTES + 1) : words;
        Span name = name_before(span_between(near, at));
        if (!could_be_name(name) || opens_sentences(name) ||
            !(is_role(name) || is_capitalised(name)))
            continue;
        const char *start = with_brackets(line, name.text);
        if (!opener.length) {
            g_autofree char *label = g_strdup_printf("%.*s:", (int)name.length, name.text);
            returns = span_find(span_between(at, span_end(line)), label) != NULL;
            opener = name;
        } else if (start > words && span_has_alnum(span_between(words, start)) &&
                   ((is_role(name) && (span_count_digits(name) || is_capitalised(name))) ||
                    (follows_sentence(line, start) &&
                     (returns || (is_part(name) && is_part(opener)) ||
                      (is_speaker_code(name) && is_speaker_code(opener)))))) {
            break_at(unfolding, start);
        }
        words = at + 1;
    }
}

/* Whether `text` begins with a speaker in brackets, as "[S1]" and "<speaker2>" are. */
static gboolean opens_with_tag(Span text)
{
    Span rest = {text.text + 1, MIN(text.length - 1, LONGEST_NAME_BYTES)};
    Span name = span_take_until(&rest, text.text[0] == '[' ? ']' : '>');
    return (text.text[0] == '[' || text.text[0] == '<') && span_starts(rest, " ") &&
           span_count_digits(name) && (is_role(name) || is_speaker_code(name));
}

/* A line that opens with such a tag is cut at the later ones. */
static gboolean unfold_tags(Unfolding *unfolding, Span line)
{
    const char *copied = unfolding->copied;
    if (!opens_with_tag(line))
        return FALSE;
    for (gsize i = 1; i < line.length; i++)
        if (line.text[i] == line.text[0] && opens_with_tag(span_after(line, i)))
            break_at(unfolding, line.text + i);
    return unfolding->copied != copied;
}

static gboolean has_two_colons(Span line)
{
    span_take_until(&line, ':');
    return span_has(line, ':');
}

GString *unfold_turns(Span text)
{
    Unfolding unfolding = {.text = text, .copied = text.text};
    Lines lines = {text, 0};
    for (Span line; lines_next_filled(&lines, &line);)
        if ((strchr("<[", line.text[0]) || has_two_colons(line)) &&
            !unfold_times(&unfolding, line) && !unfold_tags(&unfolding, line))
            unfold_names(&unfolding, line);
    if (unfolding.out)
        g_string_append_len(unfolding.out, unfolding.copied, span_end(text) - unfolding.copied);
    return unfolding.out;
}
