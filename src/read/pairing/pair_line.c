/* Pairs the lines of two files in order. */
#include "read/formats.h"
#include "read/guess/drift.h"
#include "read/pairing/methods.h"

typedef enum { LINES_DIFFER, LINES_ALL, LINES_FILLED } Agreement;

typedef struct {
    const Segment *segments;
    guint32 next;
    guint32 end;
    gboolean cut; /* a line may have been cut into several segments */
} LineCursor;

typedef struct {
    gsize all;
    gsize filled;
    gsize last_filled; /* the number of the last line that is not blank */
} LineCounts;

static LineCursor cursor_over(const Transcript *transcript, SegmentRange range)
{
    return (LineCursor){transcript->segments.items, range.first, range.first + range.count,
                        g_str_equal(transcript->format, plain_format.name) ||
                            g_str_equal(transcript->format, typed_format.name)};
}

/* The segments of the next line, of which a long one has several; none at the end. */
static SegmentRange next_line(LineCursor *cursor, gboolean skip_blank)
{
    while (skip_blank && cursor->next < cursor->end &&
           cursor->segments[cursor->next].flags & SEGMENT_SPACER)
        cursor->next++;
    guint32 first = cursor->next;
    while (cursor->next < cursor->end &&
           (cursor->next == first ||
            (cursor->cut && cursor->segments[cursor->next].line == cursor->segments[first].line)))
        cursor->next++;
    return (SegmentRange){first, cursor->next - first};
}

static gboolean is_filled(const LineCursor *cursor, SegmentRange line)
{
    return line.count && !(cursor->segments[line.first].flags & SEGMENT_SPACER);
}

static LineCounts count_lines(LineCursor cursor)
{
    LineCounts counts = {0};
    for (SegmentRange line; (line = next_line(&cursor, FALSE)).count;) {
        counts.all++;
        if (is_filled(&cursor, line)) {
            counts.filled++;
            counts.last_filled = counts.all;
        }
    }
    return counts;
}

static Agreement compare_lines(const Pairing *pairing, SegmentRange reference,
                               SegmentRange hypothesis)
{
    LineCounts ours = count_lines(cursor_over(pairing->reference, reference));
    LineCounts theirs = count_lines(cursor_over(pairing->hypothesis->transcript, hypothesis));
    if (ours.all == theirs.all)
        return LINES_ALL;
    if (ours.filled == theirs.filled)
        return LINES_FILLED;
    /* They may differ only in blank lines at the end. */
    return MAX(ours.last_filled, theirs.last_filled) <= MIN(ours.all, theirs.all) ? LINES_ALL
                                                                                  : LINES_DIFFER;
}

gboolean lines_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    return compare_lines(pairing, reference, hypothesis) != LINES_DIFFER;
}

/* Of a line that was cut into segments, the first stands for all. */
static Span line_text(const LineCursor *cursor, SegmentRange line)
{
    return line.count ? segment_text(&cursor->segments[line.first]) : span_of("");
}

gboolean lines_correspond(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    Agreement agreement = compare_lines(pairing, reference, hypothesis);
    LineCursor ours = cursor_over(pairing->reference, reference);
    LineCursor theirs = cursor_over(pairing->hypothesis->transcript, hypothesis);
    if (agreement == LINES_DIFFER)
        return FALSE;
    g_autofree LinePair *pairs = g_new(LinePair, reference.count);
    gsize count = 0;
    for (SegmentRange line; (line = next_line(&ours, agreement == LINES_FILLED)).count;) {
        pairs[count] =
            (LinePair){line_text(&ours, line),
                       line_text(&theirs, next_line(&theirs, agreement == LINES_FILLED))};
        count += pairs[count].ours.length || pairs[count].theirs.length;
    }
    return !lines_drift(pairs, count);
}

void pair_by_line(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    gboolean skip_blank = compare_lines(pairing, reference, hypothesis) == LINES_FILLED;
    LineCursor ours = cursor_over(pairing->reference, reference);
    LineCursor theirs = cursor_over(pairing->hypothesis->transcript, hypothesis);
    for (SegmentRange line; (line = next_line(&ours, skip_blank)).count;) {
        SegmentRange other = next_line(&theirs, skip_blank);
        if (is_filled(&theirs, other))
            pairing_add(pairing, line, theirs.segments + other.first, other.count);
        else if (is_filled(&ours, line))
            pairing_add(pairing, line, NULL, 0);
    }
}
