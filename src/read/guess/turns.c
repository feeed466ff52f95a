#include "read/guess/turns.h"

enum { LONGEST_NAME = 64, MOST_NAME_WORDS = 5 };

#define ROLES                                                                                      \
    "speaker spk spreker sprecher locuteur hablante interviewer interviewee respondent "           \
    "participant moderator"
/* These also head the parts of a dictated report, so it takes two to make a dialogue. */
#define PARTS                                                                                      \
    "doctor patient nurse agent caller customer operator teacher student host guest therapist "    \
    "client arts patiënt arzt"
/* Words that open a sentence before a colon, or whose last sound the colon lengthens. */
#define OPENERS                                                                                    \
    "note nb ps warning caution attention example tip step chapter first second third finally "    \
    "remember look listen update summary conclusion result problem reason rule fact again also "   \
    "well so no yes yeah oh ah uh um and but okay ok now i we you he she it they the this that "   \
    "there here my hinweis achtung beispiel ja nee nein nou dus let kortom bijvoorbeeld"

typedef struct {
    Span name;
    Span text;
} TypedTurn;

typedef struct {
    gsize lines;
    gsize prefixed;
    gsize recurring; /* prefixes whose name came before, with another name in between */
    gboolean opens_with_name;
    gboolean has_role;
    gsize parts; /* different ones */
    Vocabulary *names;
    GArray *counts; /* of guint, by name */
} Survey;

static Span strip(Span text, const char *bytes)
{
    while (text.length && strchr(bytes, text.text[0]))
        text = span_after(text, 1);
    while (text.length && strchr(bytes, text.text[text.length - 1]))
        text.length--;
    return text;
}

/* Typists put a time, as [00:01:02], or a line number before the name. */
static Span skip_margin(Span line)
{
    Span rest = line, word = strip(span_take_word(&rest), "[]()#");
    return word.length && !isnan(span_seconds(word)) ? span_trim(rest) : line;
}

static const char *find_colon(Span line, gsize *width)
{
    Span head = {line.text, MIN(line.length, LONGEST_NAME)};
    for (gsize i = 0; i < head.length; i++) {
        *width = head.text[i] == ':' ? 1 : strlen("：");
        if (head.text[i] == ':' ? i + 1 == line.length || strchr(" \t*", line.text[i + 1]) ||
                                      span_wide_space(span_after(line, i + 1))
                                : head.text[i] == "："[0] && span_starts(span_after(line, i), "："))
            return line.text + i;
    }
    return NULL;
}

static gboolean is_role(Span name)
{
    return span_among(strip(name, "0123456789_ "), ROLES) ||
           (span_count_words(name) == 2 && span_among(span_take_word(&name), ROLES) &&
            name.length <= 3);
}

/* Meeting software heads a turn with a line such as "Speaker 1  0:04". A wide gap tells that from
 * a sentence that ends in a time of day. */
static gboolean split_heading(Span line, TypedTurn *turn)
{
    if (line.length > LONGEST_NAME || !span_has(line, ':'))
        return FALSE;
    Span name = line;
    while (name.length && !is_blank(name.text[name.length - 1]))
        name.length--;
    Span time = strip(span_after(line, name.length), "[]()");
    *turn = (TypedTurn){span_trim(name), span_after(line, line.length)};
    return turn->name.length && span_has(time, ':') && !isnan(span_seconds(time)) &&
           g_unichar_isupper(g_utf8_get_char(name.text)) &&
           (span_ends(name, "  ") || span_ends(name, "\t") || is_role(turn->name));
}

static gboolean split_turn(Span line, TypedTurn *turn)
{
    gsize width = 0;
    if (!find_colon(line, &width))
        return split_heading(line, turn);
    line = skip_margin(line);
    const char *colon = find_colon(line, &width);
    if (!colon)
        return FALSE;
    Span name = strip(span_trim_wide(span_between(line.text, colon)), "*>- \t");
    if (span_starts(name, "[") && span_ends(name, "]"))
        name = strip(name, "[]");
    Span text = span_between(colon + width, span_end(line));
    const char *space = memrchr(name.text, ' ', name.length);
    if (space && !skip_margin(span_between(space, span_end(name))).length &&
        span_has(span_between(space, span_end(name)), ':'))
        name = span_between(name.text, space);
    *turn = (TypedTurn){name, span_trim_wide(span_starts(text, "**") ? span_after(text, 2) : text)};
    if (!name.length || !g_unichar_isalpha(g_utf8_get_char(name.text)) || span_has(name, ':') ||
        span_has(name, '?') || span_has(name, '!') || span_count_words(name) > MOST_NAME_WORDS)
        return FALSE;
    return name.length == 1 || !span_among(span_take_word(&name), OPENERS);
}

gboolean may_open_turn(Span line)
{
    TypedTurn turn;
    return split_turn(line, &turn) && g_unichar_isupper(g_utf8_get_char(turn.name.text));
}

static gboolean is_capitalised(Span name)
{
    for (Span word; (word = span_take_word(&name)).length;)
        if (g_unichar_islower(g_utf8_get_char(word.text)) &&
            !span_among(word, "van von de der den la le di da"))
            return FALSE;
    return TRUE;
}

static void take_survey(const Transcript *transcript, Survey *survey)
{
    WordId previous = NO_WORD;
    for (gsize i = 0; i < transcript->segments.count; i++) {
        const Segment *segment = &transcript->segments.items[i];
        TypedTurn turn;
        survey->lines += segment->length > 0;
        if (segment->speaker || !split_turn(segment_text(segment), &turn))
            continue;
        if (!survey->names) {
            survey->names = vocabulary_new();
            survey->counts = g_array_new(FALSE, TRUE, sizeof(guint));
        }
        WordId name = vocabulary_intern(survey->names, turn.name.text, turn.name.length);
        g_array_set_size(survey->counts, vocabulary_count(survey->names));
        survey->parts +=
            !g_array_index(survey->counts, guint, name) && span_among(turn.name, PARTS);
        survey->recurring += g_array_index(survey->counts, guint, name)++ > 0 && name != previous;
        survey->opens_with_name |= survey->lines == 1;
        survey->has_role |= survey->parts > 1 || is_role(turn.name);
        survey->prefixed++;
        previous = name;
    }
}

static gboolean names_a_speaker(const Survey *survey, Span name)
{
    guint count = g_array_index(survey->counts, guint,
                                vocabulary_find(survey->names, name.text, name.length));
    gboolean nearly_all = survey->prefixed >= 2 && survey->prefixed * 5 >= survey->lines * 4;
    gboolean dialogue = survey->recurring >= (survey->opens_with_name ? 1 : 3) &&
                        survey->recurring * 3 >= survey->counts->len;
    if (is_role(name))
        return TRUE;
    if (!is_capitalised(name))
        return nearly_all && (count > 1 || (dialogue && survey->prefixed == survey->lines));
    return nearly_all || (survey->opens_with_name && count > 1) ||
           ((dialogue || survey->has_role) &&
            (count > 1 || survey->counts->len <= 2 || survey->prefixed * 2 >= survey->lines));
}

/* Also takes what passes only where every line has a name: "A:yes", a tab for the colon, and a
 * caller's number or device, as meeting software shows them. */
static gboolean split_turn_loosely(Span line, TypedTurn *turn)
{
    if (split_turn(line, turn))
        return TRUE;
    gsize length = 0;
    while (length < MIN(line.length, LONGEST_NAME) && !strchr(":\t", line.text[length]))
        length++;
    if (!length || length + 1 >= line.length || length == LONGEST_NAME)
        return FALSE;
    *turn =
        (TypedTurn){span_trim((Span){line.text, length}), span_trim(span_after(line, length + 1))};
    gboolean one_word = !span_has(turn->name, ' ');
    if (!turn->name.length || !is_capitalised(turn->name) ||
        span_count_words(turn->name) > MOST_NAME_WORDS)
        return FALSE;
    if (line.text[length + 1] == ' ')
        return !one_word;
    return g_unichar_isupper(g_utf8_get_char(turn->name.text)) &&
           !strchr("0123456789/:", line.text[length + 1]) &&
           (length == 1 || !span_among(turn->name, OPENERS));
}

/* Whether every line has a name, and the names take turns. */
static gboolean is_script(const Transcript *transcript)
{
    g_autoptr(Vocabulary) names = NULL;
    WordId previous = NO_WORD;
    gsize recurring = 0;
    for (gsize i = 0; i < transcript->segments.count; i++) {
        const Segment *segment = &transcript->segments.items[i];
        TypedTurn turn;
        if (!segment->length)
            continue;
        if (segment->speaker || !split_turn_loosely(segment_text(segment), &turn))
            return FALSE;
        names = names ? names : vocabulary_new();
        guint32 known = vocabulary_count(names);
        WordId name = vocabulary_intern(names, turn.name.text, turn.name.length);
        recurring += name < known && name != previous;
        previous = name;
    }
    return recurring && recurring * 4 >= vocabulary_count(names);
}

void reader_take_turn_prefixes(Reader *reader)
{
    Transcript *transcript = reader->transcript;
    const char *speaker = NULL;
    Survey survey = {0};
    gboolean script = is_script(transcript);

    if (!script)
        take_survey(transcript, &survey);
    for (gsize i = 0; (script || survey.prefixed) && i < transcript->segments.count; i++) {
        Segment *segment = &transcript->segments.items[i];
        TypedTurn turn;
        if (segment->speaker)
            continue;
        if (script
                ? split_turn_loosely(segment_text(segment), &turn)
                : split_turn(segment_text(segment), &turn) && names_a_speaker(&survey, turn.name)) {
            speaker = reader_name(reader, turn.name);
            segment->text = turn.text.text;
            segment->length = (guint32)turn.text.length;
            segment->flags |= turn.text.length ? 0 : SEGMENT_SPACER;
        }
        segment->speaker = speaker;
    }
    g_clear_pointer(&survey.names, vocabulary_free);
    g_clear_pointer(&survey.counts, g_array_unref);
}
