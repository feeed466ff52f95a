/* A label that ends in a number or a lone letter belongs to a series, such as "spk_". A series
 * starts afresh if, in at least three recordings out of four, it begins at 0, 1 or A and has few
 * gaps. Ids such as LibriSpeech's are numbers too, but any one recording has an arbitrary few of
 * them. */
#include "base/speaker_labels.h"

#include "base/pair_map.h"
#include "base/vocabulary.h"

#include <string.h>

enum { MOST_DIGITS = 3 };

/* What programs and transcribers call a speaker whom they do not know. */
static const char *const nameless_stems[] = {
    "",         "s",      "sp",      "spk",     "spkr",     "speaker",
    "talker",   "voice",  "channel", "spreker", "sprecher", "locuteur",
    "hablante", "orador", "说话人",  "发言人",  NULL};

typedef struct {
    gboolean nameless;
    guint labels;
    guint recordings;
    guint afresh; /* of those recordings */
    guint shared; /* those that have several of the series */

    /* In the recording at hand. */
    guint32 recording;
    guint count;
    guint lowest;
    guint highest;
} LabelSeries;

typedef struct {
    guint32 series; /* or NO_ID */
    guint number;
    guint32 last_recording; /* plus 1 */
} SerialLabel;

struct LabelCensus {
    gboolean among_others;
    Vocabulary *label_ids;
    Vocabulary *stem_ids;
    ARRAY_OF(SerialLabel) labels;
    ARRAY_OF(LabelSeries) series;
};

LabelCensus *label_census_new(gboolean among_others)
{
    LabelCensus *census = g_new(LabelCensus, 1);
    *census = (LabelCensus){among_others, vocabulary_new(), .stem_ids = vocabulary_new()};
    return census;
}

void label_census_free(LabelCensus *census)
{
    vocabulary_free(census->label_ids);
    vocabulary_free(census->stem_ids);
    array_free(&census->labels);
    array_free(&census->series);
    g_free(census);
}

static SerialLabel read_label(LabelCensus *census, const char *label)
{
    gsize length = strlen(label);
    gsize end = length;
    while (end > 0 && g_ascii_isdigit(label[end - 1]))
        end--;
    gboolean lettered = end == length && length > 0 && g_ascii_isalpha(label[end - 1]) &&
                        (end == 1 || strchr(" _-", label[end - 2]));
    if (!lettered && (end == length || length - end > MOST_DIGITS))
        return (SerialLabel){.series = NO_ID};
    end -= lettered;
    guint number = lettered ? (guint)(g_ascii_tolower(label[end]) - 'a' + 1)
                            : (guint)g_ascii_strtoull(label + end, NULL, 10);
    while (end > 0 && strchr(" _-#", label[end - 1]))
        end--;

    g_autofree char *stem = g_ascii_strdown(label, (gssize)end);
    guint32 id = vocabulary_intern(census->stem_ids, stem, end);
    LabelSeries *series = array_reach(&census->series, id);
    series->nameless = g_strv_contains(nameless_stems, stem);
    series->labels++;
    return (SerialLabel){id, number, 0};
}

static void end_recording(LabelSeries *series)
{
    if (series->count == 0)
        return;
    series->recordings++;
    series->afresh += series->lowest <= 1 && series->highest <= 2 * series->count + 1;
    series->shared += series->count > 1;
    series->count = 0;
}

void label_census_add(LabelCensus *census, guint32 recording, const char *label)
{
    WordId id = vocabulary_intern(census->label_ids, label, strlen(label));
    if (id == census->labels.count)
        array_push(&census->labels, read_label(census, label));
    SerialLabel *serial = &census->labels.items[id];
    if (serial->series == NO_ID || serial->last_recording == recording + 1)
        return;
    serial->last_recording = recording + 1;

    LabelSeries *series = &census->series.items[serial->series];
    if (series->recording != recording)
        end_recording(series);
    series->recording = recording;
    series->lowest = series->count ? MIN(series->lowest, serial->number) : serial->number;
    series->highest = series->count ? MAX(series->highest, serial->number) : serial->number;
    series->count++;
}

gboolean label_census_is_local(LabelCensus *census, const char *label)
{
    WordId id = vocabulary_find(census->label_ids, label, strlen(label));
    if (id == NO_WORD || census->labels.items[id].series == NO_ID)
        return FALSE;
    LabelSeries *series = &census->series.items[census->labels.items[id].series];
    end_recording(series);
    if (4 * series->afresh < 3 * series->recordings)
        return FALSE;
    /* A name such as "interviewer_01" that stands alone in its series is one person's. */
    if (!series->nameless)
        return series->recordings > 1 && 2 * series->shared > series->recordings;
    /* So are labels that differ although no recording has two speakers to tell apart. */
    return (series->recordings > 1 || census->among_others) &&
           (series->shared || series->labels == 1);
}
