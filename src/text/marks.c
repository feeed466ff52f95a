#include "text/marks.h"

#include <string.h>

enum { MAX_MARK_BYTES = 200, MAX_EVENT_WORDS = 6 };

/* What a pair of brackets holds when its words do not settle it. */
typedef enum {
    HOLDS_SPEECH,  /* (an aside) */
    HOLDS_OVERLAP, /* [speech], but also a recogniser's free description of a sound */
    HOLDS_TAG,     /* <tag>, but <several words> are slow speech */
    HOLDS_COMMENT, /* ((comment)), but (( spaced words )) are uncertain speech */
} Habit;

typedef struct {
    const char *open;
    const char *close;
    Habit habit;
} Brackets;

static const Brackets all_brackets[] = {
    {"((", "))", HOLDS_COMMENT}, {"[[", "]]", HOLDS_COMMENT}, {"<<", ">>", HOLDS_SPEECH},
    {"(", ")", HOLDS_SPEECH},    {"[", "]", HOLDS_OVERLAP},   {"<", ">", HOLDS_TAG},
    {"{", "}", HOLDS_TAG},       {"*", "*", HOLDS_SPEECH},    {"（", "）", HOLDS_SPEECH},
    {"［", "］", HOLDS_OVERLAP}, {"【", "】", HOLDS_OVERLAP},
};

/* The first bytes of all_brackets. */
static const gboolean may_open[256] = {
    ['('] = TRUE, ['['] = TRUE,  ['<'] = TRUE,  ['{'] = TRUE,
    ['*'] = TRUE, [0xE3] = TRUE, [0xEF] = TRUE,
};

/* What the words between two brackets suggest. */
typedef struct {
    guint words;
    gboolean spoken;         /* one is typical of talk */
    gboolean unintelligible; /* one says so */
    gboolean event;          /* the first or last names an event */
    gboolean event_ending;   /* the last only ends like one */
} Evidence;

typedef enum { VERDICT_SPEECH, VERDICT_EVENT, VERDICT_UNINTELLIGIBLE } Verdict;

/* Whether the list has the word, or its beginning followed by a star. */
static gboolean listed(const TextRules *rules, ListName list, const char *word)
{
    g_autoptr(GString) stem = g_string_new(word);
    gboolean found = rules_find(rules, list, word) != NULL;
    for (gsize length = stem->len; !found && length > 0; length--) {
        g_string_append_c(g_string_truncate(stem, length), '*');
        found = rules_find(rules, list, stem->str) != NULL;
    }
    return found;
}

/* Whether the events have a star followed by the word's ending. */
static gboolean ends_like_event(const TextRules *rules, const char *word)
{
    g_autofree char *ending = g_strdup(word);
    for (char *at = ending; *at; at++) {
        *at = '*';
        if (rules_find(rules, LIST_EVENTS, at))
            return TRUE;
    }
    return FALSE;
}

/* Cuts the next run of letters out of `*rest`. */
static const char *next_word(char **rest)
{
    char *start = *rest;
    while (*start && !g_unichar_isalpha(g_utf8_get_char(start)))
        start = g_utf8_next_char(start);
    char *end = start;
    while (g_unichar_isalpha(g_utf8_get_char(end)) || g_unichar_ismark(g_utf8_get_char(end)))
        end = g_utf8_next_char(end);
    *rest = *end ? g_utf8_next_char(end) : end;
    *end = '\0';
    return *start ? start : NULL;
}

static Evidence weigh_words(const TextRules *rules, const char *content)
{
    g_autofree char *lower = g_utf8_strdown(content, -1);
    g_autofree char *composed = g_utf8_normalize(lower, -1, G_NORMALIZE_NFKC);
    char *rest = composed;
    Evidence evidence = {.spoken = strstr(content, "::") != NULL};
    gboolean opens_as_speech = FALSE;
    const char *last = NULL;
    g_autoptr(GString) phrase = g_string_new(NULL);
    for (const char *word; (word = next_word(&rest)); last = word) {
        g_string_append(g_string_append(phrase, last ? "-" : ""), word);
        if (evidence.words++ == 0) {
            evidence.event = listed(rules, LIST_EVENTS, word);
            opens_as_speech = rules_find(rules, LIST_OPENERS, word) != NULL;
        }
        evidence.spoken |= rules_find(rules, LIST_SPOKEN, word) != NULL;
        evidence.unintelligible |= listed(rules, LIST_UNINTELLIGIBLE, word);
    }
    evidence.spoken |= opens_as_speech;
    if (rules_find(rules, LIST_UNINTELLIGIBLE, phrase->str))
        return (Evidence){.unintelligible = TRUE};
    if (rules_find(rules, LIST_EVENTS, phrase->str))
        return (Evidence){.event = TRUE};
    if (last) {
        evidence.event |= listed(rules, LIST_EVENTS, last);
        evidence.event_ending = ends_like_event(rules, last);
    }
    return evidence;
}

static gboolean consists_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

/* (.), (--), (0.5), (2s) and [00:01:02], but not (2006). */
static gboolean is_pause_or_time(const char *content)
{
    gsize digits = strspn(content, "0123456789");
    const char *rest = content + digits;
    if (*rest == '\0')
        return digits == 1;
    if (*rest == ',' && strlen(rest) > 3)
        return FALSE;
    rest += strspn(rest, "0123456789.,:-> ");
    return digits <= 2 && (!*rest || (g_ascii_isdigit(*content) &&
                                      (strcmp(rest, "s") == 0 || strcmp(rest, "sec") == 0)));
}

static gboolean is_tag(const char *content, const Evidence *evidence)
{
    gsize length = strlen(content);
    if (content[0] == '/' || content[0] == '|' || content[length - 1] == '/' ||
        strstr(content, "=\""))
        return TRUE;
    return !strchr(content, ' ') && (length <= 1 || !evidence->spoken);
}

static Verdict judge(const TextRules *rules, const Brackets *brackets, const char *content)
{
    if (consists_of(content, " ?"))
        return strchr("([", *brackets->open) ? VERDICT_UNINTELLIGIBLE : VERDICT_SPEECH;
    if (*brackets->open != '*' && is_pause_or_time(content))
        return VERDICT_EVENT;

    Evidence evidence = weigh_words(rules, content);
    gboolean describes = !evidence.spoken && evidence.words <= MAX_EVENT_WORDS;
    if (describes && evidence.unintelligible)
        return VERDICT_UNINTELLIGIBLE;
    gboolean event = describes && evidence.event;
    if (brackets->habit == HOLDS_OVERLAP)
        event |= describes && (evidence.event_ending || strchr(content, '_'));
    else if (brackets->habit == HOLDS_TAG)
        event |= is_tag(content, &evidence);
    else if (brackets->habit == HOLDS_COMMENT)
        event |= !evidence.spoken && *content != ' ';
    return event ? VERDICT_EVENT : VERDICT_SPEECH;
}

static const Brackets *brackets_at(const char *text, gsize length)
{
    for (gsize at = 0; at < G_N_ELEMENTS(all_brackets); at++) {
        const char *open = all_brackets[at].open;
        if (*open == *text && strlen(open) <= length && memcmp(text, open, strlen(open)) == 0)
            return &all_brackets[at];
    }
    return NULL;
}

gboolean mark_at(const TextRules *rules, const char *text, gsize start, gsize end, Mark *mark)
{
    const Brackets *brackets = brackets_at(text + start, end - start);
    if (!brackets)
        return FALSE;
    const char *inside = text + start + strlen(brackets->open);
    gsize room = MIN((gsize)(text + end - inside), MAX_MARK_BYTES);
    const char *close = memmem(inside, room, brackets->close, strlen(brackets->close));
    if (!close || memmem(inside, close - inside, brackets->open, strlen(brackets->open)))
        return FALSE;

    g_autofree char *content = g_strndup(inside, close - inside);
    Verdict verdict = judge(rules, brackets, content);
    /* GAT's <<manner> words>, as against <<quoted words>>. */
    if (text[start] == '<' && start > 0 && text[start - 1] == '<')
        verdict = close + 1 < text + end && close[1] == '>' ? VERDICT_SPEECH : VERDICT_EVENT;
    *mark =
        (Mark){start, close - text + strlen(brackets->close), verdict == VERDICT_UNINTELLIGIBLE};
    return verdict != VERDICT_SPEECH;
}

gboolean mark_find(const TextRules *rules, const char *text, gsize start, gsize end, Mark *mark)
{
    for (gsize at = start; at < end; at++)
        if (G_UNLIKELY(may_open[(guchar)text[at]]) && mark_at(rules, text, at, end, mark))
            return TRUE;
    return FALSE;
}
