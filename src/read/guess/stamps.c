#include "read/guess/stamps.h"

enum { LONGEST_STAMP = 40, MOST_DIGITS = 12, USUAL_FRAME_RATE = 30 };

#define PUNCTUATION " \t\n\r[](){}<>|#*_`\"-~=,;:/@"
/* These lead up to a time if a colon or an equals sign follows. */
#define TIME_KEYS "start end stop begin from to time timestamp tc start_time end_time duration"

typedef struct {
    const char *at;
    const char *end;
} StampScan;

static char peek(const StampScan *scan, gsize ahead)
{
    return scan->at + ahead < scan->end ? scan->at[ahead] : '\0';
}

static gsize digits_ahead(const StampScan *scan, gsize ahead)
{
    gsize count = 0;
    while (count <= MOST_DIGITS && g_ascii_isdigit(peek(scan, ahead + count)))
        count++;
    return count;
}

/* Moves past `skip` bytes and the digits after them, and gives the value of those. */
static double take_digits(StampScan *scan, gsize skip)
{
    Span digits = {scan->at + skip, digits_ahead(scan, skip)};
    scan->at = span_end(digits);
    return span_number(digits);
}

static double take_fraction(StampScan *scan)
{
    double scale = pow(10, (double)digits_ahead(scan, 1));
    return take_digits(scan, 1) / scale;
}

static gboolean take_word(StampScan *scan, const char *word)
{
    gsize length = strlen(word);
    if ((gsize)(scan->end - scan->at) < length ||
        g_ascii_strncasecmp(scan->at, word, length) != 0 || g_ascii_isalpha(peek(scan, length)))
        return FALSE;
    scan->at += length;
    return TRUE;
}

/* A comma may also separate two fields, as in "1,2,yes" and "0:01,0:03". */
static gboolean has_fraction(const StampScan *scan, gboolean between_commas)
{
    gsize count = digits_ahead(scan, 1);
    char next = peek(scan, count + 1);
    if (!count || peek(scan, 0) == '.')
        return count > 0;
    return peek(scan, 0) == ',' && next != ':' && next != '.' && !(between_commas && next == ',');
}

/* Moves past three numbers with one kind of separator between them, if there are such. */
static gboolean take_date(StampScan *scan)
{
    StampScan date = *scan;
    gsize digits = digits_ahead(&date, 0), year = digits;
    take_digits(&date, 0);
    char separator = peek(&date, 0);
    for (int i = 0; i < 2; i++) {
        gsize count = digits_ahead(&date, 1);
        if (!separator || !strchr("-/.", separator) || peek(&date, 0) != separator || !count ||
            (!i && count > 2))
            return FALSE;
        digits += count;
        year = MAX(year, count);
        take_digits(&date, 1);
    }
    if (digits > 8 || (year != 4 && (year != 2 || separator == '-')))
        return FALSE;
    *scan = date;
    return TRUE;
}

gboolean is_date(Span word)
{
    gsize start = 0;
    /* Some scripts have no space before it. */
    while (start < word.length && word.text[start] & 0x80)
        start++;
    StampScan scan = {word.text + start, span_end(word)};
    return digits_ahead(&scan, 0) && take_date(&scan) && !g_ascii_isalnum(peek(&scan, 0)) &&
           peek(&scan, 0) != '-' && peek(&scan, 0) != '_';
}

/* Skips a date before a time of day, as in "2026-05-04T10:15". Fails on a date alone. */
static gboolean skip_date(StampScan *scan)
{
    StampScan date = *scan;
    if (!take_date(&date))
        return TRUE;
    date.at += peek(&date, 0) == ',';
    gsize hour = digits_ahead(&date, 1);
    scan->at = date.at + 1;
    return (peek(&date, 0) == ' ' || peek(&date, 0) == 'T') && hour && peek(&date, hour + 1) == ':';
}

/* What may follow the seconds: a fraction, frames, or the tenths of f4's "00:01:05-3". */
static void scan_clock_fraction(StampScan *scan, Stamp *stamp, int parts)
{
    gsize count = digits_ahead(scan, 1);
    char sign = peek(scan, 0), next = peek(scan, count + 1);
    gboolean milliseconds = parts == 3 && count == 3 && sign == ':';
    gboolean tenths = parts == 3 && count == 1 && sign == '-' && next != ':';
    if (sign == '.' && peek(scan, 1) == '-' && isnan(stamp->seconds))
        take_digits(scan, 2);
    else if ((has_fraction(scan, count != 3) && (sign == '.' || count <= 3)) || milliseconds ||
             tenths)
        stamp->seconds += take_fraction(scan);
    else if (parts == 3 && count == 2 && (sign == ':' || sign == ';') && next != ':')
        stamp->seconds += take_digits(scan, 1) / USUAL_FRAME_RATE;
    else
        return;
    stamp->spelling = SPELLED_STAMP;
}

static gboolean scan_clock(StampScan *scan, Stamp *stamp)
{
    gboolean unpadded = FALSE;
    int parts = 1;
    for (; parts < 3 && peek(scan, 0) == ':'; parts++) {
        gboolean negative = parts == 2 && peek(scan, 1) == '-';
        gsize count = digits_ahead(scan, 1 + negative);
        if (!count || count > 2)
            break;
        unpadded |= count == 1;
        stamp->seconds =
            stamp->seconds * 60 + take_digits(scan, 1 + negative) + (negative ? NAN : 0);
    }
    stamp->spelling = parts == 3 ? SPELLED_STAMP : SPELLED_CLOCK;
    scan_clock_fraction(scan, stamp, parts);
    gboolean afternoon = take_word(scan, " pm") || take_word(scan, "pm");
    if (afternoon || take_word(scan, " am") || take_word(scan, "am"))
        stamp->seconds =
            fmod(stamp->seconds * (parts == 2 ? 60 : 1), 12 * 3600) + afternoon * 12 * 3600;
    take_word(scan, "z");
    return parts == 3 || !unpadded || stamp->spelling == SPELLED_STAMP;
}

/* The seconds in the unit that follows a number, or 0. */
static double take_unit(StampScan *scan)
{
    return take_word(scan, "ms")                            ? 0.001
           : take_word(scan, "s") || take_word(scan, "sec") ? 1
           : take_word(scan, "m")                           ? 60
           : take_word(scan, "h")                           ? 3600
                                                            : 0;
}

static gboolean scan_number(StampScan *scan, Stamp *stamp, gboolean after_comma)
{
    double value = stamp->seconds;
    stamp->seconds = 0;
    for (int parts = 1;; parts++) {
        if (has_fraction(scan, TRUE) && !(after_comma && peek(scan, 0) == ',')) {
            value += take_fraction(scan);
            stamp->spelling = SPELLED_DECIMAL;
        }
        double unit = take_unit(scan);
        stamp->seconds += unit ? value * unit : value;
        if (!unit)
            return parts == 1;
        if (!g_ascii_isdigit(peek(scan, 0)) || parts == 4) {
            /* "80s" is a decade, and "5m" a length. */
            gboolean plain = parts == 1 && stamp->spelling == SPELLED_WHOLE;
            stamp->spelling = plain ? SPELLED_DECIMAL : SPELLED_STAMP;
            return unit <= 1;
        }
        value = take_digits(scan, 0);
    }
}

static gboolean may_begin(Span text, const char *at)
{
    char before = at > text.text ? at[-1] : ' ', earlier = at > text.text + 1 ? at[-2] : ' ';
    if (g_ascii_isalnum(before) || before == '_' || before == '$')
        return FALSE;
    if (before == '-' && g_ascii_isdigit(earlier)) {
        const char *first = at;
        while (first > text.text && at - first < LONGEST_STAMP &&
               (g_ascii_isdigit(first[-1]) || first[-1] == '-'))
            first--;
        /* "call7-0001" is an id. */
        if (first > text.text && g_ascii_isalpha(first[-1]) && strspn(at, "0123456789") > 2)
            return FALSE;
        return !is_date(span_between(first, span_end(text)));
    }
    if (before == '-')
        return !g_ascii_isalpha(earlier) || earlier == 's';
    return !(before == '.' ? g_ascii_isalnum(earlier)
                           : (before == ':' || before == '/') && g_ascii_isdigit(earlier));
}

static gboolean may_end(const StampScan *scan, TimeSpelling spelling)
{
    char next = peek(scan, 0), later = peek(scan, 1);
    if (spelling >= SPELLED_CLOCK)
        return !g_ascii_isalnum(next);
    if (next == '-')
        return !g_ascii_isalpha(later);
    if (next == '.' || next == ':' || next == '/')
        return !g_ascii_isdigit(later);
    return !g_ascii_isalnum(next) && next != '%' && next != '_' &&
           (!(next & 0x80) || !g_unichar_isalpha(g_utf8_get_char(scan->at)));
}

gboolean stamp_at(Span text, const char *at, Stamp *stamp)
{
    StampScan scan = {at, span_end(text)};
    if (!g_ascii_isdigit(peek(&scan, 0)) || !may_begin(text, at) || !skip_date(&scan))
        return FALSE;
    *stamp = (Stamp){.seconds = take_digits(&scan, 0)};
    gsize minutes = peek(&scan, 0) == ':' ? digits_ahead(&scan, 1) : 0;
    gboolean sound = minutes && minutes <= 2
                         ? scan_clock(&scan, stamp)
                         : scan_number(&scan, stamp, at > text.text && at[-1] == ',');
    stamp->text = span_between(at, scan.at);
    return sound && may_end(&scan, stamp->spelling);
}

gboolean stamp_find(Span text, const char *from, Stamp *stamp)
{
    for (; from < span_end(text); from++)
        if (g_ascii_isdigit(*from) && stamp_at(text, from, stamp))
            return TRUE;
    return FALSE;
}

/* The length of the dash or arrow outside ASCII that `text` begins with; or 0. */
static gsize wide_sign(Span text)
{
    return span_starts(text, "–") || span_starts(text, "—") || span_starts(text, "→") ||
                   span_starts(text, "【") || span_starts(text, "】") || span_starts(text, "（") ||
                   span_starts(text, "）")
               ? strlen("–")
               : span_wide_space(text);
}

static gsize length_of_lead(Span text)
{
    gsize letters = 0;
    if (text.text[0] & 0x80)
        return wide_sign(text);
    if (strchr(PUNCTUATION, text.text[0]))
        return 1;
    while (letters + 1 < MIN(text.length, LONGEST_STAMP) &&
           (g_ascii_isalpha(text.text[letters]) || text.text[letters] == '_'))
        letters++;
    gboolean key = text.text[letters] == ':' || text.text[letters] == '=';
    return key && span_among((Span){text.text, letters}, TIME_KEYS) ? letters : 0;
}

gboolean stamp_opens(Span text, Stamp *stamp)
{
    Span rest = text;
    for (gsize length;
         rest.length && text.length - rest.length < LONGEST_GAP && (length = length_of_lead(rest));)
        rest = span_after(rest, length);
    return stamp_at(text, rest.text, stamp);
}

static Span trim_punctuation(Span text)
{
    for (int count = 0; text.length && count < LONGEST_GAP; count++) {
        Span last = span_between(g_utf8_prev_char(span_end(text)), span_end(text));
        if (last.length == 1 ? !strchr(PUNCTUATION, last.text[0]) : !wide_sign(last))
            break;
        text.length -= last.length;
    }
    return text;
}

Span stamp_without_key(Span text)
{
    Span bare = span_trim(text);
    if (!span_ends(bare, ":") && !span_ends(bare, "="))
        return text;
    const char *end = span_end(bare) - 1, *key = end;
    while (key > text.text && (g_ascii_isalpha(key[-1]) || key[-1] == '_'))
        key--;
    return span_among(span_between(key, end), TIME_KEYS) ? span_between(text.text, key) : text;
}

gboolean stamp_closes(Span text, Stamp *stamp)
{
    text = trim_punctuation(text);
    for (const char *from = span_end(text) - MIN(text.length, LONGEST_STAMP);
         stamp_find(text, from, stamp); from = span_end(stamp->text))
        if (span_end(stamp->text) == span_end(text))
            return TRUE;
    return FALSE;
}

gboolean stamp_fills(Span text, Stamp *stamp)
{
    return stamp_opens(text, stamp) && span_end(stamp->text) >= span_end(trim_punctuation(text));
}

char stamp_bracket(Span text, Stamp stamp)
{
    const char *at = stamp.text.text;
    while (at > text.text && at > stamp.text.text - 2 && (at[-1] == ' ' || at[-1] == '|'))
        at--;
    return at > text.text && strchr("[({<#*", at[-1]) ? at[-1] : '\0';
}

gboolean stamp_find_mark(Span text, Span *mark)
{
    Stamp stamp;
    for (const char *from = text.text; stamp_find(text, from, &stamp);
         from = span_end(stamp.text)) {
        const char *open = stamp.text.text, *close = span_end(stamp.text);
        gboolean token = span_starts(span_between(close, span_end(text)), "|>");
        open -= MIN((gsize)(open - text.text), token ? 2U : 1U);
        close += token;
        TimeSpelling least = token ? SPELLED_DECIMAL : *open == '(' ? SPELLED_STAMP : SPELLED_CLOCK;
        const char *pair = strchr("[(<#", *open) ? strchr("[]()<>##", *open) : NULL;
        if (pair && close < span_end(text) && *close == pair[1] && stamp.spelling >= least) {
            *mark = span_between(open, close + 1);
            return TRUE;
        }
    }
    return FALSE;
}
