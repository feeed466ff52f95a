/* Kaldi text: on each line an utterance's id, then its words. */
#include "read/formats.h"
#include "read/guess/first_words.h"
#include "read/guess/turns.h"

enum { LONGEST_PLAIN_WORD = 12, FIRST_YEAR = 1500, LAST_YEAR = 2100 };
/* So many sentences in a row do not all begin with a code, or with a number. */
enum { MANY_CODES = 8, MANY_NUMBERS = 30 };

/* What people put before a number when they make up ids. */
#define ID_WORDS                                                                                   \
    "utt utterance id seg segment spk speaker rec recording file sample sent sentence line row "   \
    "case test clip audio ex example item key turn conv call"

typedef struct {
    guint lines;
    guint sure;      /* first words that no sentence begins with */
    guint coded;     /* those, and others that mix letters and digits */
    guint patterned; /* of those, the ones that are built like the one before */
    guint numbers;   /* long numbers that are as long as the one before */
    guint tabbed;    /* words before a line's only tab */
    guint counted;   /* numbers or single letters that come after the one before */
    guint successor; /* of those, the very next one */
    guint worded;    /* lines that go on with a word of several letters */
    gboolean lettered;
} IdEvidence;

static gboolean is_plain_word(Span word)
{
    for (gsize i = 0; i < word.length; i++)
        if (!g_ascii_islower(word.text[i]) && (i > 0 || !g_ascii_isupper(word.text[i])))
            return FALSE;
    return word.length <= LONGEST_PLAIN_WORD;
}

static gboolean could_be_id(Span word)
{
    return !strchr("[(<{$\"'*", word.text[0]) && !strchr(":,?!%", word.text[word.length - 1]);
}

static gboolean is_surely_id(Span word)
{
    gsize letters = 0, digits = span_count_digits(word);
    while (letters < word.length && g_ascii_isalpha(word.text[letters]))
        letters++;
    if (word.length > 2 && span_has((Span){word.text + 1, word.length - 2}, '_'))
        return TRUE;
    if (!digits || span_has(word, ':') || span_has(word, ','))
        return FALSE;
    /* "u1" is an id, but "q3" and "b12" are words. */
    if (span_among((Span){word.text, letters}, ID_WORDS) ||
        (letters == 1 && strchr("acrstux", word.text[0]) && digits + 1 == word.length))
        return TRUE;
    for (gsize i = 0; i + 1 < word.length; i++)
        if (word.text[i] == '0' && g_ascii_isdigit(word.text[i + 1]) &&
            (i == 0 || (!g_ascii_isdigit(word.text[i - 1]) && word.text[i - 1] != '.')))
            return TRUE;
    return digits >= 5 && letters > 0;
}

/* The place of a number or single letter in its series; NAN for other words. */
static double ordinal(Span word)
{
    if (word.length == 1 && g_ascii_isalpha(word.text[0]))
        return word.text[0];
    word.length -= span_ends(word, ".");
    return span_count_digits(word) == word.length ? span_number(word) : NAN;
}

/* Whether both are the same letters and then a digit, as the made-up words of test data are. */
static gboolean are_alike(Span a, Span b)
{
    gsize same = 0;
    while (same < MIN(a.length, b.length) && g_ascii_isalpha(a.text[same]) &&
           a.text[same] == b.text[same])
        same++;
    return same > 0 && same < MIN(a.length, b.length) && g_ascii_isdigit(a.text[same]) &&
           g_ascii_isdigit(b.text[same]);
}

static Span after_digits(Span word)
{
    while (word.length && g_ascii_isdigit(word.text[0]))
        word = span_after(word, 1);
    return word;
}

/* As "A1" and "B12" are, but not "B12" and "CO2", nor "1st" and "2nd". */
static gboolean are_built_alike(Span a, Span b)
{
    gboolean suffixed = after_digits(a).length < a.length && after_digits(a).length <= 2;
    if (suffixed && !span_all_digits(a))
        return FALSE;
    while (a.length && b.length && g_ascii_isdigit(a.text[0]) == g_ascii_isdigit(b.text[0])) {
        gboolean digits = g_ascii_isdigit(a.text[0]);
        a = digits ? after_digits(a) : span_after(a, 1);
        b = digits ? after_digits(b) : span_after(b, 1);
    }
    return !a.length && !b.length;
}

static gboolean is_before_only_tab(Span word, Span rest)
{
    return rest.length && *span_end(word) == '\t' && !span_has(rest, '\t');
}

static gboolean has_word(Span text)
{
    for (Span word; (word = span_take_word(&text)).length;)
        if (word.length > 1 && span_count_digits(word) < word.length)
            return TRUE;
    return FALSE;
}

static IdEvidence weigh_first_words(Span text)
{
    Lines lines = {text, 0};
    IdEvidence evidence = {0};
    double previous = NAN;
    Span before = {"", 0};
    for (Span line; evidence.lines < SAMPLE_LINES && lines_next_filled(&lines, &line);) {
        Span word = span_take_first(&line);
        gsize digits = span_count_digits(word);
        double place = ordinal(word);
        evidence.lines++;
        evidence.worded += has_word(line);
        evidence.tabbed += could_be_id(word) && is_before_only_tab(word, line);
        if (!could_be_id(word) || are_alike(word, span_take_word(&line)))
            continue;
        evidence.lettered |= !digits;
        gboolean sure = is_surely_id(word);
        gboolean number = !isnan(span_seconds(word));
        evidence.sure += sure;
        gboolean coded = sure || (digits && !number) || (digits == word.length && digits > 4);
        evidence.coded += coded;
        evidence.patterned +=
            coded && (word.length > LONGEST_PLAIN_WORD / 2 || are_built_alike(before, word));
        evidence.numbers += digits == word.length && digits > 2 && digits == before.length;
        before = word;
        if (place >= FIRST_YEAR && place <= LAST_YEAR)
            continue;
        evidence.counted += digits && place > previous;
        evidence.successor += place == previous + 1;
        previous = place;
    }
    return evidence;
}

static gboolean fits_kaldi(Span text)
{
    IdEvidence seen = weigh_first_words(text);
    if (seen.sure * 2 > seen.lines)
        return TRUE;
    if (seen.worded * 2 < seen.lines)
        return FALSE;
    if (((seen.lines >= 2 && seen.tabbed == seen.lines) ||
         (seen.lines >= MANY_NUMBERS && seen.numbers + 1 == seen.lines)) &&
        first_words_differ(text))
        return TRUE;
    return (seen.lines >= 3 && seen.coded * 5 >= seen.lines * 4 &&
            (seen.lines >= MANY_CODES || seen.patterned * 2 > seen.lines)) ||
           (seen.lines >= (seen.lettered ? 3 : 2) && seen.successor + 1 == seen.lines) ||
           (seen.lines >= 5 && seen.counted * 10 >= (seen.lines - 1) * 9 &&
            (seen.lines >= MANY_NUMBERS || MAX(seen.successor, seen.numbers) * 2 >= seen.lines));
}

static gboolean read_kaldi(Reader *reader, GError **error)
{
    Lines lines = {reader->text, 0};
    char *source = reader->source;
    gboolean coded_ids = !reader->format_given && weigh_first_words(reader->text).coded > 0;

    reader_keep_source(reader);
    reader->transcript->in_lines = TRUE;
    reader_reserve_lines(reader);
    for (Span line; !reader->overflowed && lines_next_filled(&lines, &line);) {
        Segment segment = reader_segment(reader, lines.number);
        Span id = span_take_first(&line);
        if (coded_ids && is_plain_word(id))
            return fail_at(error, reader->path, lines.number,
                           _("the other lines begin with an id, but this one with “%.*s”; mend it, "
                             "or say with --ref-format or --hyp-format if it is kaldi or plain"),
                           SPAN_QUOTED(id));
        source[span_end(id) - source] = '\0';
        segment.id = id.text;
        reader_add(reader, segment, line);
    }
    /* Conversation analysts number their lines, and then name the speaker. */
    if (reader->transcript->segments.count &&
        may_open_turn(segment_text(reader->transcript->segments.items)))
        reader_take_turn_prefixes(reader);
    return TRUE;
}

const Format kaldi_format = {
    .name = "kaldi", .extensions = "kaldi", .fits = fits_kaldi, .read = read_kaldi};
