#include "read/formats/cue_text.h"

#include "read/guess/turns.h"
#include "read/html_entity.h"

enum { LONGEST_TAG = 200 };

/* The length of the styling, voice or time tag that `text` starts with; or 0. Any other tag, such
 * as <laugh>, is a mark in the text. */
static gsize tag_length(Span text)
{
    if (!span_starts(text, "<") && !span_starts(text, "{"))
        return 0;
    const char *close = memchr(text.text, text.text[0] + 2, MIN(text.length, LONGEST_TAG));
    if (!close)
        return 0;
    Span name = span_between(text.text + 1 + (text.text[1] == '/'), close);
    name.length = MIN(name.length, strcspn(name.text, " \t./>}"));
    if (text.text[0] == '{' && text.text[1] != '\\' &&
        !(span_among(name, "b i u") && span_end(name) == close))
        return 0;
    if (text.text[0] == '{' || span_among(name, "v c i b u s br font ruby rt lang span") ||
        (span_has(name, ':') && g_ascii_isdigit(name.text[0])))
        return (gsize)(close + 1 - text.text);
    return 0;
}

/* Appends the character that `text` starts with a reference to, and returns the reference's
 * length; or 0. */
static gsize append_reference(GString *out, Span text)
{
    gunichar code;
    gsize length = html_entity_read(text, &code);
    if (length && code)
        g_string_append_unichar(out, code);
    return length;
}

/* Appends `*rest` without tags, stopping at a voice tag if `voice` asks for its name. */
static gboolean append_plain(GString *out, Span *rest, Span *voice)
{
    while (rest->length) {
        gsize length = 0;
        while (length < rest->length && rest->text[length] != '<' && rest->text[length] != '&' &&
               rest->text[length] != '{')
            length++;
        g_string_append_len(out, rest->text, (gssize)length);
        *rest = span_after(*rest, length);
        Span tag = {rest->text, tag_length(*rest)};
        length = span_starts(*rest, "&") ? append_reference(out, *rest) : tag.length;
        if (!length && rest->length)
            g_string_append_c(out, rest->text[length++]);
        *rest = span_after(*rest, length);
        if (span_starts(tag, "<br"))
            g_string_append_c(out, ' ');
        /* Ruby text spells out the characters before it. */
        while (span_starts(tag, "<rt") && rest->length && rest->text[0] != '<')
            *rest = span_after(*rest, 1);
        if (voice && span_starts(tag, "<v")) {
            tag.length--;
            span_take_word(&tag);
            *voice = span_trim(tag);
            return TRUE;
        }
    }
    return FALSE;
}

gboolean cue_lines_equal(Span a, Span b)
{
    if (span_equal(a, b) || (!span_has(a, '<') && !span_has(b, '<')))
        return span_equal(a, b);
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    append_plain(first, &a, NULL);
    append_plain(second, &b, NULL);
    return g_str_equal(g_strstrip(first->str), g_strstrip(second->str));
}

static void end_turn(Reader *reader, Segment segment)
{
    if (reader->draft->len)
        draft_add_segment(reader, segment);
}

/* A dash or ">>" opens another speaker's line. */
static void draft_line(Reader *reader, Segment segment, Span text)
{
    Span rest = text, first = span_take_word(&rest);
    gboolean marked = first.length <= 3 && span_among(first, "- – — >> >>>");
    if (!marked && first.length > 1 && first.text[0] == '-' &&
        g_unichar_isalpha(g_utf8_get_char(first.text + 1))) {
        rest = span_between(first.text + 1, span_end(text));
        marked = TRUE;
    }
    if (marked || (reader->draft->len && may_open_turn(span_trim(text))))
        end_turn(reader, segment);
    draft_text(reader, marked ? rest : text);
}

void cue_add_text(Reader *reader, Segment model, const Span *lines, guint count)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        Span rest = lines[i], voice = {"", 0};
        for (;;) {
            gboolean more = append_plain(g_string_truncate(plain, 0), &rest, &voice);
            draft_line(reader, model, (Span){plain->str, plain->len});
            if (!more)
                break;
            append_plain(g_string_truncate(plain, 0), &voice, NULL);
            const char *speaker = reader_name(reader, (Span){plain->str, plain->len});
            if (speaker != model.speaker)
                end_turn(reader, model);
            model.speaker = speaker;
        }
    }
    end_turn(reader, model);
}

void cue_add_plain_text(Reader *reader, Segment model, Span lines)
{
    while (lines.length)
        draft_line(reader, model, span_take_until(&lines, '\n'));
    end_turn(reader, model);
}
