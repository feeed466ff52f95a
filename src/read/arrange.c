#include "read/arrange.h"

#include "read/odd_times.h"
#include "read/reader.h"

static gboolean same_name(const char *a, const char *b)
{
    return a == b || strcmp(a, b) == 0;
}

void arrange_file(Transcript *transcript)
{
    const Segment *segments = transcript->segments.items;
    TranscriptFile *file = &transcript->files.items[0];
    odd_times_settle(transcript);
    transcript->has_ids = segments[0].id != NULL;
    file->recording = segments[0].recording;
    file->speaker = segments[0].speaker;
    for (gsize i = 1; i < transcript->segments.count && file->one_recording; i++)
        file->one_recording = same_name(segments[i].recording, file->recording);
}

static gboolean is_timed(const Segment *segments, gsize count)
{
    gboolean any = FALSE;
    for (gsize i = 0; i < count; i++) {
        if (isnan(segments[i].start) && segments[i].length)
            return FALSE;
        any |= !isnan(segments[i].start);
    }
    return any;
}

void arrange_list_recordings(Transcript *transcript)
{
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    const Segment *segments = transcript->segments.items;
    for (gsize i = 0; i < transcript->files.count; i++) {
        const TranscriptFile *file = &transcript->files.items[i];
        gboolean alone = file->one_recording && !g_hash_table_contains(files, file->recording);
        g_hash_table_insert(files, (gpointer)file->recording, alone ? (gpointer)file->stem : NULL);
    }
    transcript->recordings.count = 0;
    for (guint32 first = 0, end = 0; first < transcript->segments.count; first = end) {
        const char *name = segments[first].recording;
        while (end < transcript->segments.count && same_name(segments[end].recording, name))
            end++;
        array_push(&transcript->recordings,
                   (Recording){name, g_hash_table_lookup(files, name), first, end - first,
                               is_timed(segments + first, end - first)});
    }
}

/* Brings the runs that arrange_list_recordings() found together, if any name has several. */
static void group_recordings(Transcript *transcript)
{
    g_autoptr(Vocabulary) names = vocabulary_new();
    const Recording *runs = transcript->recordings.items;
    gsize count = transcript->recordings.count;
    g_autofree WordId *groups = g_new(WordId, count);
    g_autofree guint32 *places = g_new0(guint32, count + 1);

    for (gsize i = 0; i < count; i++) {
        groups[i] = vocabulary_intern(names, runs[i].name, strlen(runs[i].name));
        places[groups[i] + 1] += runs[i].count;
    }
    if (vocabulary_count(names) == count)
        return;
    for (gsize i = 0; i < count; i++)
        places[i + 1] += places[i];
    g_autofree Segment *old =
        g_memdup2(transcript->segments.items, transcript->segments.count * sizeof *old);
    for (gsize i = 0; i < count; i++) {
        memcpy(transcript->segments.items + places[groups[i]], old + runs[i].first,
               runs[i].count * sizeof *old);
        places[groups[i]] += runs[i].count;
    }
    transcript->in_lines = FALSE;
    arrange_list_recordings(transcript);
}

static int compare_starts(gconstpointer left, gconstpointer right, gpointer data G_GNUC_UNUSED)
{
    double a = ((const Segment *)left)->start, b = ((const Segment *)right)->start;
    if (isnan(a) || isnan(b))
        return !!isnan(a) - !!isnan(b);
    return (a > b) - (a < b);
}

static void sort_recording(Segment *segments, guint32 count)
{
    for (guint32 i = 1; i < count; i++) {
        if (compare_starts(&segments[i - 1], &segments[i], NULL) > 0) {
            g_qsort_with_data(segments, (gint)count, sizeof *segments, compare_starts, NULL);
            return;
        }
    }
}

/* The index of a segment whose id an earlier one has, that one being `*earlier`; or 0. */
static gsize find_repeated_id(const Segment *segments, gsize count, gsize *earlier)
{
    gsize rising = 1;
    while (rising < count && strcmp(segments[rising - 1].id, segments[rising].id) < 0)
        rising++;
    if (rising >= count)
        return 0;
    g_autoptr(Vocabulary) ids = vocabulary_new();
    for (gsize i = 0; i < count; i++) {
        *earlier = vocabulary_intern(ids, segments[i].id, strlen(segments[i].id));
        if (*earlier != i)
            return i;
    }
    return 0;
}

static gboolean check_ids(Transcript *transcript, GError **error)
{
    gsize earlier = 0;
    if (!transcript->has_ids ||
        !find_repeated_id(transcript->segments.items, transcript->segments.count, &earlier))
        return TRUE;
    transcript->ids_repeat = TRUE;
    for (gsize i = 0; i < transcript->recordings.count; i++) {
        const Recording *recording = &transcript->recordings.items[i];
        const Segment *segments = transcript->segments.items + recording->first;
        gsize repeat = find_repeated_id(segments, recording->count, &earlier);
        if (repeat)
            return fail_at(error, transcript_segment_path(transcript, &segments[repeat]),
                           segments[repeat].line,
                           _("duplicate id “%.*s”, first on line %u; give each utterance its own"),
                           SPAN_QUOTED(span_of(segments[repeat].id)),
                           (guint)segments[earlier].line);
    }
    return TRUE;
}

gboolean arrange_transcript(Transcript *transcript, GError **error)
{
    odd_times_report(transcript);
    arrange_list_recordings(transcript);
    group_recordings(transcript);
    for (gsize i = 0; i < transcript->recordings.count; i++) {
        const Recording *recording = &transcript->recordings.items[i];
        if (recording->timed)
            sort_recording(transcript->segments.items + recording->first, recording->count);
    }
    return check_ids(transcript, error);
}

/* "7" where `prefix` is empty, else "prefix-0007". printf would take most of the time here. */
static const char *numbered_id(Arena *memory, Span prefix, guint32 number)
{
    char digits[16], *end = digits + sizeof digits, *start = end;
    for (; number || (prefix.length && end - start < 4); number /= 10)
        *--start = (char)('0' + number % 10);
    if (prefix.length)
        *--start = '-';
    char *id = arena_alloc(memory, prefix.length + (gsize)(end - start) + 1);
    *(char *)mempcpy(mempcpy(id, prefix.text, prefix.length), start, (gsize)(end - start)) = '\0';
    return id;
}

void arrange_give_ids(Transcript *transcript)
{
    gboolean bare = !transcript->is_folder && transcript->recording_source == NAMED_BY_FILE;
    for (gsize r = 0; !transcript->has_ids && r < transcript->recordings.count; r++) {
        const Recording *recording = &transcript->recordings.items[r];
        Span prefix = span_of(bare ? "" : recording->name);
        for (guint32 i = 0; i < recording->count; i++)
            transcript->segments.items[recording->first + i].id =
                numbered_id(&transcript->memory, prefix, i + 1);
    }
}
