/* Praat's TextGrid, in its long text form. */
#include "export/talk/timeline.h"

static void append_text(GString *out, const char *label, const char *text)
{
    g_string_append_printf(out, "%s = \"", label);
    for (; *text; text++)
        g_string_append_len(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    g_string_append(out, "\"\n");
}

static void append_times(GString *out, int indent, gint64 start, gint64 end)
{
    for (int i = 0; i < 2; i++)
        g_string_append_printf(out, "%*s%s = %" G_GINT64_FORMAT ".%03d\n", indent, "",
                               i ? "xmax" : "xmin", (i ? end : start) / 1000,
                               (int)((i ? end : start) % 1000));
}

static void append_interval(GString *out, guint *count, gint64 start, gint64 end, const char *text)
{
    if (end == start)
        return;
    g_string_append_printf(out, "        intervals [%u]:\n", ++*count);
    append_times(out, 12, start, end);
    append_text(out, "            text", text);
}

/* Praat wants intervals without gaps, so empty ones fill the pauses. */
static void append_tier(GString *out, const TimelineTier *tier, gint64 end)
{
    g_autoptr(GString) intervals = g_string_new(NULL);
    guint count = 0;
    gint64 time = 0;
    for (gsize i = 0; i < tier->annotations.count; i++) {
        const TimelineAnnotation *annotation = &tier->annotations.items[i];
        append_interval(intervals, &count, time, annotation->start, "");
        append_interval(intervals, &count, annotation->start, annotation->end, annotation->text);
        time = annotation->end;
    }
    append_interval(intervals, &count, time, end, "");
    append_text(out, "        class", "IntervalTier");
    append_text(out, "        name", tier->name);
    append_times(out, 8, 0, end);
    g_string_append_printf(out, "        intervals: size = %u\n%s", count, intervals->str);
}

gboolean write_textgrid(const Sink *sink, const Table *table, GError **error)
{
    g_autoptr(Timeline) timeline = timeline_new(table, sink->task, error);
    if (!timeline)
        return FALSE;
    g_autoptr(GString) out =
        g_string_new("File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n");
    append_times(out, 0, 0, timeline->end);
    g_string_append_printf(out, "tiers? <exists>\nsize = %zu\nitem []:\n", timeline->tiers.count);
    for (gsize i = 0; i < timeline->tiers.count; i++) {
        g_string_append_printf(out, "    item [%zu]:\n", i + 1);
        append_tier(out, &timeline->tiers.items[i], timeline->end);
    }
    return sink_write(sink, out->str, error);
}
