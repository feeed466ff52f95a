/* One conversation, written in thousands of layouts, is read right or refused. Prose that only
 * resembles a layout loses no word. */
#include "read/outline.h"
#include "support/support.h"

/* So many in each of three tests. LAYOUTS_SEED in the environment gives others. */
enum { LAYOUTS = 700, SPEAKERS = 3 };

static const struct {
    int speaker;
    const char *words;
} talk[] = {
    {0, "Good morning, did you manage to move the boat?"},
    {1, "Yes, on Friday."},
    {0, "I heard that it rained all day"},
    {2, "mm-hmm"},
    {1, "10:30 was the plan, but the tide was late"},
    {1, "so we waited until 11:15"},
    {0, "Okay."},
    {2, "20 minutes is nothing: last year it took 3.5 hours"},
    {0, "Anna told me about that in 2019"},
    {1, "Well - it was a long day"},
    {2, "A rope broke (the old one) and we drifted"},
    {0, "No"},
    {2, "we did, right past the harbour wall; nobody saw us"},
    {1, "Note: always bring a second rope"},
    {0, "What did it cost in the end?"},
    {1, "about 1,200"},
    {2, "[laughs] and a new pair of boots"},
    {0, "You should write that down"},
};

static const char *const casts[][SPEAKERS] = {
    {"A", "B", "C"},
    {"S1", "S2", "S3"},
    {"Anna", "Boris", "Chen"},
    {"ANNA", "BORIS", "CHEN"},
    {"Anna Example", "Boris Sample", "Chen Li"},
    {"Dr. Okafor", "Boris", "Marie van Dam"},
    {"Speaker 1", "Speaker 2", "Speaker 3"},
    {"SPEAKER_00", "SPEAKER_01", "SPEAKER_02"},
    {"spk_0", "spk_1", "spk_2"},
    {"Host", "You", "Guest"},
};

typedef enum { FIELD_ID, FIELD_SPEAKER, FIELD_START, FIELD_END, FIELD_KINDS } FieldKind;
typedef enum { NOWHERE, ABOVE, BEFORE, AFTER } FieldPlace;

typedef struct {
    FieldKind order[FIELD_KINDS];
    FieldPlace places[FIELD_KINDS];
    const char *const *cast;
    const char *separator;
    const char *joiner;        /* between a start and the end next to it */
    const char *time_brackets; /* each of these has a space for what it surrounds */
    const char *name_brackets;
    const char *title;
    const char *footer;
    int spelling;
    int id_style;
    int turns;
    gboolean stacked; /* each field above the words has its own line */
    gboolean spaced;  /* a blank line follows each turn */
} Layout;

#define PICK(random, ...)                                                                          \
    ((const char *[]){                                                                             \
        __VA_ARGS__})[g_rand_int_range(random, 0, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))]

static double start_of(int turn)
{
    return 0.5 + turn * 4.25 + turn % 3 * 0.5;
}

static void append_time(GString *out, int spelling, double seconds)
{
    int whole = (int)seconds, minutes = whole / 60, ms = (int)((seconds - whole) * 1000);
    switch (spelling) {
    case 0:
        g_string_append_printf(out, "%.2f", seconds);
        break;
    case 1:
        g_string_append_printf(out, "%d:%02d", minutes, whole % 60);
        break;
    case 2:
        g_string_append_printf(out, "%02d:%02d", minutes, whole % 60);
        break;
    case 3:
        g_string_append_printf(out, "00:%02d:%02d", minutes, whole % 60);
        break;
    case 4:
    case 5:
        g_string_append_printf(out, "00:%02d:%02d%c%03d", minutes, whole % 60, ".,"[spelling - 4],
                               ms);
        break;
    case 6:
        g_string_append_printf(out, "%02d:%02d.%02d", minutes, whole % 60, ms / 10);
        break;
    case 7:
        g_string_append_printf(out, "00:%02d:%02d-%d", minutes, whole % 60, ms / 100);
        break;
    case 8:
        g_string_append_printf(out, "%.2fs", seconds);
        break;
    case 9:
        g_string_append_printf(out, "%.0f", seconds * 1000);
        break;
    case 10:
        g_string_append_printf(out, "00:%02d:%02d:%02d", minutes, whole % 60, ms / 40);
        break;
    default:
        g_string_append_printf(out, "%g", seconds);
    }
}
enum { SPELLINGS = 12 };

static Layout invent_layout(GRand *random)
{
    Layout layout = {
        .order = {FIELD_ID, FIELD_SPEAKER, FIELD_START, FIELD_END},
        .cast = casts[g_rand_int_range(random, 0, G_N_ELEMENTS(casts))],
        .separator = PICK(random, " ", " ", "\t", "\t", "   ", " | ", "|", ";", ",", " - "),
        .joiner = PICK(random, NULL, NULL, " --> ", " - ", "-", " – ", " to "),
        .time_brackets = PICK(random, " ", " ", " ", "[ ]", "( )", "# #", "< >"),
        .name_brackets = PICK(random, " ", " ", " :", " :", "[ ]", "** **", "** :**", "( )"),
        .title = PICK(random, "", "", "Boat talk\nMay 4, 2026, 9:00AM\n\n", "# call_01.sph\n",
                      "Here is the transcript:\n\n",
                      "Title: Boats\nDate: 2026-05-04\nDuration: 00:01:20\n\n"),
        .footer = PICK(random, "", "", "\nTranscribed by a machine\n", "\nEND OF RECORDING\n"),
        .spelling = g_rand_int_range(random, 0, SPELLINGS),
        .id_style = g_rand_int_range(random, 0, 3),
        .turns = g_rand_int_range(random, 4, G_N_ELEMENTS(talk) + 1),
        .stacked = g_rand_boolean(random),
        .spaced = g_rand_boolean(random)};
    FieldPlace usual = g_rand_int_range(random, ABOVE, AFTER + 1);
    for (int i = 0; i < FIELD_KINDS; i++) {
        int other = g_rand_int_range(random, 0, i + 1);
        layout.order[i] = layout.order[other];
        layout.order[other] = i;
        layout.places[i] = g_rand_int_range(random, 0, 3)
                               ? usual
                               : (FieldPlace)g_rand_int_range(random, ABOVE, AFTER + 1);
    }
    if (g_rand_int_range(random, 0, 3))
        layout.places[FIELD_ID] = NOWHERE;
    if (!g_rand_int_range(random, 0, 4))
        layout.places[FIELD_SPEAKER] = NOWHERE;
    if (g_rand_boolean(random))
        layout.places[FIELD_END] = NOWHERE;
    if (!layout.places[FIELD_END] && layout.places[FIELD_SPEAKER] &&
        !g_rand_int_range(random, 0, 4))
        layout.places[FIELD_START] = NOWHERE;
    return layout;
}

static void append_field(GString *out, const Layout *layout, FieldKind kind, int turn,
                         gboolean joined)
{
    const char *brackets = kind == FIELD_ID        ? " "
                           : kind == FIELD_SPEAKER ? layout->name_brackets
                                                   : layout->time_brackets;
    if (kind == FIELD_SPEAKER && layout->places[kind] == AFTER && strchr(brackets, ':'))
        brackets = " ";
    const char *middle = strchr(brackets, ' ');
    g_string_append_len(out, brackets, middle - brackets);
    if (kind == FIELD_ID)
        g_string_append_printf(out,
                               layout->id_style == 0   ? "utt%d"
                               : layout->id_style == 1 ? "call7-%04d"
                                                       : "%d",
                               turn + 1);
    else if (kind == FIELD_SPEAKER)
        g_string_append(out, layout->cast[talk[turn].speaker]);
    else
        append_time(out, layout->spelling, start_of(turn) + (kind == FIELD_END ? 3 : 0));
    if (joined)
        append_time(g_string_append(out, layout->joiner), layout->spelling, start_of(turn) + 3);
    g_string_append(out, middle + 1);
}

static void append_fields(GString *out, const Layout *layout, FieldPlace place, int turn)
{
    gboolean joined = layout->joiner && layout->places[FIELD_END] == layout->places[FIELD_START];
    const char *separator = place == ABOVE && layout->stacked ? "\n" : layout->separator;
    gsize before = out->len;
    for (int i = 0; i < FIELD_KINDS; i++) {
        FieldKind kind = layout->order[i];
        if (layout->places[kind] != place || (joined && kind == FIELD_END))
            continue;
        g_string_append(out, place == AFTER || out->len > before ? separator : "");
        append_field(out, layout, kind, turn, joined && kind == FIELD_START);
    }
    if (out->len > before && place != AFTER)
        g_string_append(out, place == ABOVE ? "\n" : separator);
}

static char *write_talk(const Layout *layout)
{
    GString *out = g_string_new(layout->title);
    for (int turn = 0; turn < layout->turns; turn++) {
        append_fields(out, layout, ABOVE, turn);
        append_fields(out, layout, BEFORE, turn);
        g_string_append(out, talk[turn].words);
        append_fields(out, layout, AFTER, turn);
        g_string_append(out, layout->spaced ? "\n\n" : "\n");
    }
    return g_string_free(g_string_append(out, layout->footer), FALSE);
}

/* Appends the letters and digits of `text`, in lower case and with a space after each word. */
static void append_words(GString *out, Span text)
{
    for (gsize i = 0; i <= text.length; i++)
        if (i < text.length && g_ascii_isalnum(text.text[i]))
            g_string_append_c(out, g_ascii_tolower(text.text[i]));
        else if (out->len && out->str[out->len - 1] != ' ')
            g_string_append_c(out, ' ');
}

static char *words_of(const Transcript *transcript)
{
    GString *out = g_string_new(NULL);
    for (gsize i = 0; i < transcript->segments.count; i++)
        append_words(out, segment_text(&transcript->segments.items[i]));
    return g_string_free(out, FALSE);
}

static gboolean has_time(const Segment *segment, double seconds)
{
    return fabs(segment->start - seconds) < 1 || fabs(segment->end - seconds) < 1;
}

/* Each turn must have its words, its speaker and its time. */
static gboolean is_right(const Transcript *transcript, const Layout *layout)
{
    int turn = 0;
    for (gsize i = 0; i < transcript->segments.count; i++) {
        const Segment *segment = &transcript->segments.items[i];
        g_autoptr(GString) read = g_string_new(NULL);
        g_autoptr(GString) said = g_string_new(NULL);
        if (!segment->length)
            continue;
        if (turn == layout->turns)
            return FALSE;
        append_words(read, segment_text(segment));
        append_words(said, span_of(talk[turn].words));
        if (!g_string_equal(read, said) ||
            g_strcmp0(segment->speaker,
                      layout->places[FIELD_SPEAKER] ? layout->cast[talk[turn].speaker] : NULL) !=
                0 ||
            (layout->places[FIELD_START] && !has_time(segment, start_of(turn))))
            return FALSE;
        turn++;
    }
    return turn == layout->turns;
}

/* The other side is a recogniser's running text, in which one word in `period` is wrong. */
static const char *write_heard(int turns, gsize period)
{
    g_autoptr(GString) said = g_string_new(NULL);
    for (int turn = 0; turn < turns; turn++)
        append_words(said, span_of(talk[turn].words));
    for (gsize i = 0, words = 0; i + 1 < said->len; i++)
        if (said->str[i] == ' ' && ++words % period == 0)
            said->str[i + 1] = 'z';
    return test_file("heard.txt", said->str);
}

/* With a `period` of 0 there is no other side, as under `show`. */
static void test_layouts(gconstpointer data)
{
    guint period = GPOINTER_TO_UINT(data), right = 0, refused = 0, misread = 0;
    const char *seed = g_getenv("LAYOUTS_SEED");
    g_autoptr(GRand) random =
        g_rand_new_with_seed(period + (seed ? (guint32)g_ascii_strtoull(seed, NULL, 10) : 15));
    for (int i = 0; i < LAYOUTS; i++) {
        Layout layout = invent_layout(random);
        g_autofree char *text = write_talk(&layout);
        const char *paths[] = {test_file("talk.txt", text),
                               period ? write_heard(layout.turns, period) : NULL, NULL};
        g_autoptr(GError) error = NULL;
        g_autoptr(Comparison) comparison =
            period ? comparison_load(paths, &(ComparisonOptions){.read.threads = 1}, &error) : NULL;
        g_autoptr(Transcript) alone =
            period ? NULL : transcript_read(paths[0], SIDE_REFERENCE, &(ReadOptions){0}, &error);
        const Transcript *read = comparison ? comparison->reference : alone;
        if (read && is_right(read, &layout)) {
            right++;
            continue;
        }
        g_autofree char *outline = read ? outline_transcript(read) : NULL;
        g_test_message("%s %d: %s\n%s", read ? "MISREAD" : "REFUSED", i,
                       read ? outline : error->message, text);
        refused += !read;
        misread += read != NULL;
    }
    g_test_message("%u right, %u refused, %u misread", right, refused, misread);
    g_assert_cmpuint(misread, ==, 0);
    g_assert_cmpuint(right * 100, >=, LAYOUTS * 95);
}

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts are wrapped. */
static const char *const prose[] = {
    "10:30 is when we meet\n11:15 is lunch\n12:00 we leave",
    "9:00 Welcome\n9:30 First talk\n10:15 Coffee\n11:00 Second talk\n12:30 Lunch\n14:00 Walk",
    "9:00-10:00 Welcome and coffee\n10:00-11:30 The first talk\n12:00-13:00 Lunch outside",
    "At 9:15 we left\nBy 10:00 we were there\nAt 11:40 it rained\nFrom 12:05 we waited",
    "we met at 9:15\nthe train left at 9:42\nwe got there at 11:07\nand ate at 12:33",
    "Monday 10:30 suits me\nTuesday 11:00 is too late\nFriday 14:00 would do",
    "3:16 For so it was written\n3:17 And so it came\n3:18 Then they left\n3:19 And they "
    "slept\n3:20 Amen to that",
    "1914 the war began\n1918 it ended\n1929 the market fell\n1939 it began again\n1945 was the "
    "end",
    "1990 1995 were good years\n1996 2001 were not\n2002 2008 were mixed",
    "1.5 million people came\n2.3 million stayed at home\n4.1 percent were unsure",
    "1.1 Scope of the work\n1.2 Terms\n2.1 Payment\n2.2 Delivery\n3.1 Disputes\n3.2 Courts",
    "0.5 milligrams in the morning\nand the same at night\n2.5 if it gets worse",
    "2.50 for a tea\n3.20 for a coffee\n1.80 for water\n4.00 for cake",
    "4 May 2026 was a Monday\n5 May was wet\n17 June was dry",
    "04/05/2026 we moved\n12/05/2026 we unpacked\n01/06/2026 we rested",
    "2026-05-04 was a Monday\n2026-05-09 was a Saturday\n2026-06-01 was a holiday",
    "04.05.2026 war ein Montag\n09.05.2026 war ein Samstag\n01.06.2026 war frei",
    "1,000 people came\n2,500 stayed\n12,000 watched at home",
    "Yes, we did\nNo, they left\nYes, twice\nWell, maybe\nYes, of course\nNo, never",
    "He said: come in\nShe said: no\nHe said: why not\nShe said: it is late",
    "Step 1: boil the water\nStep 2: add the rice\nStep 3: wait",
    "One thing matters: the tide\nThe rest is simple\nRemember: tie the rope\nand go home",
    "Paris - what a city\nI went there twice\nRome - even better\nbut too hot",
    "(0.5) well I think\n(1.2) yes\nso we went\n(2.0) home",
    "[Music] hello there\n[Music] and welcome\n[Applause] thank you",
    "I think so\nA dog barked\nI know\nA cat too\nI left\nA pity",
    "Good Morning\nhow are you\nThank You\nsee you soon",
    "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16",
    "The score was 3:1\nthen it was 3:2\nand at last 4:2",
    "She ran it in 2:05:31 last year\nthat is fast\nhe needed 3:10:09 for the same road",
    "Dear Sir,\nthank you for the letter.\nDate: not yet known\nYours,\nAnna",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static void test_prose(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(prose); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GString) said = g_string_new(NULL);
        g_autoptr(Transcript) transcript = transcript_read(
            test_file("prose.txt", prose[i]), SIDE_REFERENCE, &(ReadOptions){0}, &error);
        g_autofree char *words = transcript ? words_of(transcript) : g_strdup(error->message);
        append_words(said, span_of(prose[i]));
        g_assert_cmpstr(words, ==, said->str);
    }
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/layouts/prose", test_prose);
    g_test_add_data_func("/layouts/alone", GUINT_TO_POINTER(0), test_layouts);
    g_test_add_data_func("/layouts/well-heard", GUINT_TO_POINTER(7), test_layouts);
    g_test_add_data_func("/layouts/badly-heard", GUINT_TO_POINTER(2), test_layouts);
    return g_test_run();
}
