/* The ELAN Annotation Format, version 3.0. A system's output and errors depend on the speaker's
 * tier, so they move with a turn whose times are corrected. */
#include "audio/timing.h"
#include "export/markup.h"
#include "export/talk/timeline.h"
#include "read/file_names.h"
#include "table/talk.h"

/* The schema demands a date. A fixed one makes the same table always give the same file. */
static const char head[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<ANNOTATION_DOCUMENT AUTHOR=\"\" DATE=\"1970-01-01T00:00:00Z\" FORMAT=\"3.0\" "
    "VERSION=\"3.0\"\n"
    "    xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"\n"
    "    xsi:noNamespaceSchemaLocation=\"http://www.mpi.nl/tools/elan/EAFv3.0.xsd\">\n"
    "  <HEADER MEDIA_FILE=\"\" TIME_UNITS=\"milliseconds\">\n";

static const char foot[] =
    "  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID=\"speech\" TIME_ALIGNABLE=\"true\"/>\n"
    "  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID=\"output\" TIME_ALIGNABLE=\"false\" "
    "CONSTRAINTS=\"Symbolic_Association\"/>\n"
    "  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID=\"errors\" TIME_ALIGNABLE=\"true\" "
    "CONSTRAINTS=\"Included_In\"/>\n"
    "  <CONSTRAINT STEREOTYPE=\"Symbolic_Association\" "
    "DESCRIPTION=\"One annotation for each of the parent's\"/>\n"
    "  <CONSTRAINT STEREOTYPE=\"Included_In\" "
    "DESCRIPTION=\"Annotations within the parent's, with gaps between them\"/>\n"
    "</ANNOTATION_DOCUMENT>\n";

/* By TimelineTierKind. */
static const char *const type_names[] = {"speech", "output", "errors"};

static void append_attribute(GString *out, const char *name, const char *value)
{
    g_string_append_printf(out, " %s=\"", name);
    markup_append(out, value);
    g_string_append_c(out, '"');
}

static void append_medium(GString *out, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *url = g_filename_to_uri(absolute, NULL, NULL);
    Span extension = file_extension(path);
    append_attribute(g_string_append(out, "    <MEDIA_DESCRIPTOR"), "MEDIA_URL", url);
    append_attribute(out, "MIME_TYPE",
                     span_among(extension, "wav")       ? "audio/x-wav"
                     : span_among(extension, "mp4 mov") ? "video/mp4"
                                                        : "audio/*");
    g_string_append(out, "/>\n");
}

/* Links the recording, or each speaker's track. A clip that begins later cannot be linked. Sound
 * that is not found is an error only if its folder was named for this very export. */
static gboolean append_media(GString *out, const Table *table, GError **error)
{
    const Talk *talk = table_talk(table);
    g_autoptr(AudioFolders) folders = audio_folders_new();
    g_autoptr(GHashTable) linked = g_hash_table_new(NULL, NULL);
    for (guint row = 0; row < table_row_count(table); row++) {
        Place place = talk_line(table, row)->place;
        AudioExcerpt excerpt = audio_excerpt_of(
            talk->dataset, place.corpus, place.result->utterance, talk->audio, (SpokenSpan){0});
        AudioSource source;
        if (!audio_excerpt_locate(&excerpt, folders, &source, talk->audio ? error : NULL)) {
            if (talk->audio)
                return FALSE;
        } else if ((!source.is_clip || excerpt.is_alone) && source.offset == 0 &&
                   g_hash_table_add(linked, (char *)source.path)) {
            append_medium(out, source.path);
        }
    }
    return TRUE;
}

typedef struct {
    gint64 time;
    guint number; /* in the order of the tiers and their annotations */
} TimeSlot;

static int compare_slots(const void *first, const void *second)
{
    const TimeSlot *a = first, *b = second;
    return a->time != b->time ? (a->time < b->time ? -1 : 1) : a->number < b->number ? -1 : 1;
}

/* ELAN expects the slots in the order of their times. */
static void append_slots(GString *out, GArray *slots)
{
    g_array_sort(slots, compare_slots);
    g_string_append(out, "  <TIME_ORDER>\n");
    for (guint i = 0; i < slots->len; i++) {
        TimeSlot slot = g_array_index(slots, TimeSlot, i);
        g_string_append_printf(
            out, "    <TIME_SLOT TIME_SLOT_ID=\"ts%u\" TIME_VALUE=\"%" G_GINT64_FORMAT "\"/>\n",
            slot.number, slot.time);
    }
    g_string_append(out, "  </TIME_ORDER>\n");
}

/* `first_ids` has the id of each tier's first annotation. */
static void append_tier(GString *out, const Timeline *timeline, guint index, const guint *first_ids,
                        GArray *slots)
{
    const TimelineTier *tier = &timeline->tiers.items[index];
    append_attribute(g_string_append(out, "  <TIER"), "TIER_ID", tier->name);
    append_attribute(out, "LINGUISTIC_TYPE_REF", type_names[tier->kind]);
    if (*tier->speaker)
        append_attribute(out, "PARTICIPANT", tier->speaker);
    if (tier->kind != TIER_OF_SPEAKER)
        append_attribute(out, "PARENT_REF", timeline->tiers.items[tier->parent].name);
    g_string_append(out, ">\n");
    const char *element = tier->kind == TIER_OF_OUTPUT ? "REF_ANNOTATION" : "ALIGNABLE_ANNOTATION";
    for (guint i = 0; i < tier->annotations.count; i++) {
        const TimelineAnnotation *annotation = &tier->annotations.items[i];
        g_string_append_printf(out, "    <ANNOTATION><%s ANNOTATION_ID=\"a%u\"", element,
                               first_ids[index] + i);
        if (tier->kind == TIER_OF_OUTPUT) {
            g_string_append_printf(out, " ANNOTATION_REF=\"a%u\">",
                                   first_ids[tier->parent] + annotation->turn);
        } else {
            TimeSlot ends[] = {{annotation->start, slots->len + 1},
                               {annotation->end, slots->len + 2}};
            g_array_append_vals(slots, ends, 2);
            g_string_append_printf(out, " TIME_SLOT_REF1=\"ts%u\" TIME_SLOT_REF2=\"ts%u\">",
                                   ends[0].number, ends[1].number);
        }
        markup_append_element(g_string_append(out, "\n      "), "ANNOTATION_VALUE",
                              annotation->text);
        g_string_append_printf(out, "    </%s></ANNOTATION>\n", element);
    }
    g_string_append(out, "  </TIER>\n");
}

gboolean write_eaf(const Sink *sink, const Table *table, GError **error)
{
    g_autoptr(Timeline) timeline = timeline_new(table, sink->task, error);
    g_autoptr(GString) out = g_string_new(head);
    if (!timeline || !append_media(out, table, error))
        return FALSE;
    g_autoptr(GString) tiers = g_string_new(NULL);
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(TimeSlot));
    g_autofree guint *first_ids = g_new(guint, timeline->tiers.count);
    guint next_id = 1;
    for (guint i = 0; i < timeline->tiers.count; i++) {
        first_ids[i] = next_id;
        next_id += timeline->tiers.items[i].annotations.count;
        append_tier(tiers, timeline, i, first_ids, slots);
    }
    g_string_append_printf(
        out, "    <PROPERTY NAME=\"lastUsedAnnotationId\">%u</PROPERTY>\n  </HEADER>\n",
        next_id - 1);
    append_slots(out, slots);
    return sink_write(sink, out->str, error) && sink_write(sink, tiers->str, error) &&
           sink_write(sink, foot, error);
}
