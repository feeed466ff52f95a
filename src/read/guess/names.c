#include "read/guess/names.h"

#include "read/file_names.h"

#define ROLES                                                                                      \
    "speaker spk spkr spreker sprecher sprecherin locuteur hablante orador interviewer "           \
    "interviewee respondent participant moderator 说话人 发言人 話者"
#define PARTS                                                                                      \
    "doctor patient nurse agent caller customer operator teacher student host guest therapist "    \
    "client arts patiënt arzt"
/* Words that open a sentence before a colon, or whose last sound the colon lengthens. */
#define OPENERS                                                                                    \
    "note nb ps warning caution attention example tip step chapter first second third finally "    \
    "remember look listen update summary conclusion result problem reason rule fact again also "   \
    "well so no yes yeah oh ah uh um and but okay ok now i we you he she it they the this that "   \
    "there here my at by from until around about since mm mhm hmm hinweis achtung beispiel ja "    \
    "nee nein nou dus let kortom bijvoorbeeld"
#define FACTS                                                                                      \
    "date title duration length location place file filename audio recording project subject "     \
    "participants speakers attendees language transcriber transcript transcription keywords "      \
    "source url datum titel dauer ort teilnehmer duur lieu durée fecha duración"

gboolean is_role(Span name)
{
    Span role = name;
    while (role.length && g_ascii_isdigit(role.text[role.length - 1]))
        role.length--;
    if (role.length == name.length && role.length > 2 &&
        g_ascii_isalpha(role.text[role.length - 1]) && strchr("_- ", role.text[role.length - 2]))
        role.length--;
    return role.length > 2 && span_among(span_strip(role, "_-# "), ROLES);
}

gboolean is_part(Span name)
{
    return span_among(name, PARTS);
}

gboolean is_speaker_code(Span name)
{
    enum { LONGEST_CODE = 5 };
    return name.length && name.length <= LONGEST_CODE && g_ascii_isupper(name.text[0]) &&
           span_all_digits(span_strip(span_after(name, 1), "_"));
}

gboolean opens_sentences(Span name)
{
    return name.length > 1 && !span_equal(name, span_of("You")) &&
           span_among(span_strip(span_take_word(&name), ",."), OPENERS);
}

gboolean is_capitalised(Span name)
{
    for (Span word; (word = span_take_word(&name)).length;)
        if (g_unichar_islower(g_utf8_get_char(word.text)) &&
            !span_among(word, "van von de der den la le di da"))
            return FALSE;
    return TRUE;
}

gboolean could_be_name(Span name)
{
    return name.length <= LONGEST_NAME_BYTES && span_has_alnum(name) && !span_has(name, '?') &&
           !span_has(name, '!') && !span_has(name, ':') && !span_has(name, '\t') &&
           span_count_words(name) <= MOST_NAME_WORDS;
}

gboolean is_sound(Span name)
{
    return span_among(
        span_take_word(&name),
        "music noise laughter laughs laugh laughing applause inaudible unintelligible "
        "silence pause crosstalk cough coughs sigh sighs breath unk musik muziek");
}

gboolean names_a_recording(Span name)
{
    const char *dot = memrchr(name.text, '.', name.length);
    Span stem = span_strip(name, "0123456789_-");
    return (dot && is_media_extension(span_between(dot + 1, span_end(name)))) ||
           (stem.length < name.length &&
            span_among(stem, "rec recording call file audio session meeting interview conv"));
}

Span without_turn_number(Span label)
{
    return label.length > 2 && g_ascii_isupper(label.text[0]) && label.text[1] == '.' &&
                   span_all_digits(span_after(label, 2))
               ? (Span){label.text, 1}
               : label;
}

gboolean states_fact(Span line)
{
    Span key = span_strip(span_take_until(&line, ':'), "*#- ");
    return line.length && key.length <= LONGEST_NAME_BYTES && span_count_words(key) <= 2 &&
           (span_among(span_last_word(key), FACTS) || span_among(span_take_word(&key), FACTS));
}

Span without_picture(Span line)
{
    const char *close = span_starts(line, "![") ? span_find(line, ") ") : NULL;
    return close ? span_trim(span_between(close + 1, span_end(line))) : line;
}
