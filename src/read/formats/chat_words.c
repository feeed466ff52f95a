#include "read/formats/chat_words.h"

#include "read/formats/tiers.h"
#include "read/odd_times.h"

enum { BULLET = 0x15, MOST_REPEATS = 20, LONGEST_REPEATED = 200 };

#define REPEATED_SOUND "↫"

typedef struct {
    Reader *reader;
    Segment model;
    gsize last;  /* where the last word, or the last <group>, begins in the draft */
    gsize group; /* where the open <group> does */
} ChatUtterance;

/* A bullet is "start_end" in milliseconds; older ones have a file's name before that. */
static gboolean read_bullet(Span token, double *start, double *end)
{
    token.length -= span_ends(token, "-");
    const char *last = memrchr(token.text, '_', token.length);
    if (!last)
        return FALSE;
    const char *first = last;
    while (first > token.text && g_ascii_isdigit(first[-1]))
        first--;
    *start = span_number(span_between(first, last)) / 1000;
    *end = span_number(span_between(last + 1, span_end(token))) / 1000;
    return !isnan(*start + *end) && (first == token.text || first[-1] == '_');
}

/* The next [code], bullet, angle bracket or word; empty at the end. */
static Span take_token(Span *rest)
{
    *rest = span_trim_wide(*rest);
    if (!rest->length)
        return *rest;
    char first = rest->text[0];
    gsize length = 1;
    if (first == '[' || first == BULLET) {
        while (length < rest->length && rest->text[length] != (first == '[' ? ']' : BULLET) &&
               rest->text[length] != '[')
            length++;
        /* In conversation analysis a lone bracket marks overlap. */
        length = length < rest->length && rest->text[length] != '[' ? length + 1 : 1;
    } else if (first != '<' && first != '>') {
        while (length < rest->length && !is_blank(rest->text[length]) &&
               !span_wide_space(span_after(*rest, length)) && rest->text[length] != BULLET &&
               rest->text[length] != '[' &&
               (first == '+' || (rest->text[length] != '>' && rest->text[length] != '<')))
            length++;
    }
    Span token = {rest->text, length};
    *rest = span_after(*rest, length);
    return token;
}

static gboolean is_bullet(Span token, double *start, double *end)
{
    if (token.text[0] == BULLET)
        return token.length > 2 &&
               read_bullet((Span){token.text + 1, token.length - 2}, start, end);
    return g_ascii_isdigit(token.text[0]) && read_bullet(token, start, end) && *start <= *end;
}

/* Signs of pitch, tempo, voice, stress, overlap, lengthening, underlining and clitics. */
static gboolean is_prosodic(gunichar sign)
{
    if (sign < 0x80)
        return strchr(":^=]\\~\1\2", (int)sign) != NULL;
    GUnicodeType type = g_unichar_type(sign);
    return type == G_UNICODE_MATH_SYMBOL || type == G_UNICODE_OTHER_SYMBOL ||
           g_utf8_strchr("⌈⌉⌊⌋‹›‡„⁎⁑⁇§ˈˌːΫἩ·〔〕", -1, sign);
}

/* What follows the sign at `at`. An overlap's bracket may have a number, which belongs to it. */
static const char *after_sign(const char *at)
{
    const char *next = g_utf8_next_char(at);
    return next + (*next >= '1' && *next <= '9' && g_utf8_strchr("⌈⌉⌊⌋", -1, g_utf8_get_char(at)));
}

/* Appends a word without its @marker, its (unspoken) letters and its prosody. */
static void append_spelling(GString *draft, Span word)
{
    gboolean unspoken = FALSE, repeating = FALSE;
    for (const char *at = word.text; at < span_end(word) && *at != '@' && *at != '$';
         at = after_sign(at)) {
        if (g_ascii_isalnum(*at) && !unspoken) {
            g_string_append_c(draft, *at);
        } else if (*at == '(' || *at == ')') {
            unspoken = *at == '(';
        } else if (g_str_has_prefix(at, REPEATED_SOUND) || (repeating && *at == '-')) {
            g_string_append(draft, repeating ? "- " : "");
            repeating ^= *at != '-';
        } else if (!unspoken && !is_prosodic(g_utf8_get_char(at))) {
            g_string_append_unichar(draft, *at == '_' || *at == '+' ? '-' : g_utf8_get_char(at));
        }
    }
}

static void add_word(ChatUtterance *utterance, Span word, gboolean fragment)
{
    GString *draft = utterance->reader->draft;
    gsize before = draft->len, start = before + (before > 0);
    if (before)
        g_string_append_c(draft, ' ');
    append_spelling(draft, word);
    Span spelled = {draft->str + start, draft->len - start}, bare = spelled;
    while (bare.length && strchr(".,?!;", bare.text[bare.length - 1]))
        bare.length--;
    if (!bare.length) {
        /* Punctuation joins the word before it. */
        g_string_erase(draft, (gssize)before, before ? 1 : -1);
        return;
    }
    /* A glottal stop is a letter in a word, but no word by itself. */
    if (span_among(bare, "ʔ ʕ")) {
        g_string_truncate(draft, before);
        return;
    }
    if (bare.length <= 3 && span_among(bare, "xxx yyy www xx yy")) {
        g_string_truncate(draft, start);
        g_string_append(draft, "<unintelligible>");
    } else if (fragment && !span_ends(spelled, "-")) {
        g_string_append_c(draft, '-');
    }
    utterance->last = start;
}

/* "no [x 3]" is "no no no". */
static void repeat_last(const ChatUtterance *utterance, Span code)
{
    GString *draft = utterance->reader->draft;
    double times = span_number(span_trim((Span){code.text + 2, code.length - 3}));
    if (utterance->last >= draft->len || draft->len - utterance->last > LONGEST_REPEATED)
        return;
    g_autofree char *words = g_strdup(draft->str + utterance->last);
    for (int i = 1; i < times && i < MOST_REPEATS; i++)
        draft_text(utterance->reader, span_of(words));
}

static void end_segment(ChatUtterance *utterance, Segment model)
{
    if (utterance->reader->draft->len)
        draft_add_segment(utterance->reader, model);
    utterance->last = utterance->group = 0;
}

/* &*MOT:mhm */
static void add_interposed(ChatUtterance *utterance, Span word)
{
    const ReadOptions *options = utterance->reader->request.options;
    Segment other = utterance->model;
    other.speaker = reader_name(utterance->reader, span_take_until(&word, ':'));
    other.detail = NULL;
    if (options->tiers && !tier_is_named(options, other.speaker))
        return;
    end_segment(utterance, utterance->model);
    add_word(utterance, word, FALSE);
    end_segment(utterance, other);
}

/* &-um is a filler, &+fr a fragment, &~gaga a nonword and &=laughs an event. Older files have a
 * bare & for the first three. */
static void add_ampersand(ChatUtterance *utterance, Span token)
{
    if (token.length < 2 || strchr("={}", token.text[1]))
        return;
    if (token.text[1] == '*')
        add_interposed(utterance, span_after(token, 2));
    else if (strchr("-+~", token.text[1]))
        add_word(utterance, span_after(token, 2), token.text[1] == '+');
    else
        add_word(utterance, span_after(token, 1),
                 !span_among(span_after(token, 1), "uh um uhm er erm eh ehm ah oh hm hmm mm mhm"));
}

static void add_token(ChatUtterance *utterance, Span token)
{
    GString *draft = utterance->reader->draft;
    while (token.length && is_prosodic(g_utf8_get_char(token.text)) &&
           !span_starts(token, REPEATED_SOUND))
        token = span_between(after_sign(token.text), span_end(token));
    if (!token.length)
        return;
    char first = token.text[0];
    if (first == '0' || span_starts(token, "&="))
        utterance->last = draft->len; /* an [x 2] after it repeats no word */
    else if (first == '<')
        utterance->group = draft->len;
    else if (first == '>')
        utterance->last = utterance->group;
    else if (span_starts(token, "[x "))
        repeat_last(utterance, token);
    else if (first == '&')
        add_ampersand(utterance, token);
    else if (first == '+' && strchr(".?", token.text[token.length - 1]))
        add_word(utterance, span_after(token, token.length - 1), FALSE);
    else if (!strchr("[+#\x15", first))
        add_word(utterance, token, FALSE);
}

void chat_add_utterance(Reader *reader, Span line, Segment model)
{
    ChatUtterance utterance = {.reader = reader, .model = model};
    gsize before = reader->transcript->segments.count;
    double first = NAN, last = NAN, start = 0, end = 0;

    for (Span token; (token = take_token(&line)).length;) {
        if (is_bullet(token, &start, &end)) {
            first = fmin(first, start);
            last = fmax(last, end);
        } else if (token.text[0] == BULLET && token.length > 2 && token.text[1] != '%') {
            first = last = ODD_TIME;
        } else {
            add_token(&utterance, token);
        }
    }
    end_segment(&utterance, model);
    for (gsize i = before; i < reader->transcript->segments.count; i++) {
        reader->transcript->segments.items[i].start = first;
        reader->transcript->segments.items[i].end = last;
    }
}
