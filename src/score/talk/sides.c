#include "score/talk/sides.h"

gboolean recording_changes_speaker(const Transcript *reference, const Recording *recording)
{
    const Segment *lines = &reference->segments.items[recording->first];
    for (guint32 i = 1; lines->speaker && i < recording->count; i++)
        if (g_strcmp0(lines[i].speaker, lines->speaker) != 0)
            return TRUE;
    return FALSE;
}

/* Sets `call` to the name without the speaker. A timed recording that names no speaker may well
 * hold a whole conversation, whatever it is called. */
static gboolean is_side(const Transcript *reference, const Recording *recording, Span *call)
{
    return (recording->timed ? reference->segments.items[recording->first].speaker != NULL
                             : reference->has_ids) &&
           id_names_side(span_of(recording->name), call) &&
           !recording_changes_speaker(reference, recording);
}

static gboolean is_side_of(const Transcript *reference, const Recording *other,
                           const Recording *recording, Span call)
{
    Span own = {0};
    return other->timed == recording->timed && is_side(reference, other, &own) &&
           span_equal(own, call);
}

CallSides call_sides_of(const Transcript *reference, const Recording *recording)
{
    const Recording *all = reference->recordings.items;
    const Recording *first = recording;
    const Recording *end = recording + 1;
    Span call = {0};
    if (!is_side(reference, recording, &call))
        return (CallSides){0};
    while (first > all && end - first <= MOST_SIDES &&
           is_side_of(reference, first - 1, recording, call))
        first--;
    while (end < all + reference->recordings.count && end - first <= MOST_SIDES &&
           is_side_of(reference, end, recording, call))
        end++;
    /* So many speakers under one name are rather a corpus of readers. */
    return end - first > MOST_SIDES ? (CallSides){recording, 1} : (CallSides){first, end - first};
}

IdPlace line_place(const Recording *recording, const Segment *line)
{
    return recording->timed ? (IdPlace){line->start, line->end, FALSE}
                            : id_place(span_of(line->id));
}

guint32 side_lines_before(const Transcript *reference, const Recording *side, IdPlace place)
{
    guint32 earlier = side->first;
    for (guint32 later = side->first + side->count; earlier < later;) {
        guint32 middle = earlier + (later - earlier) / 2;
        double start = line_place(side, &reference->segments.items[middle]).start;
        if (place.is_count && start == place.start)
            return side->first;
        if (start < place.start)
            earlier = middle + 1;
        else
            later = middle;
    }
    return earlier;
}
