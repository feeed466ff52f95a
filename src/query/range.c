#include "query/range.h"

#include <math.h>

static gboolean parse_end(const char *text, double open, double *number)
{
    char *end = NULL;
    *number = *text ? g_ascii_strtod(text, &end) : open;
    return !*text || (!*end && isfinite(*number));
}

gboolean range_parse(const char *text, gboolean whole, Range *range)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    if (!ends[0] || !parse_end(ends[0], -INFINITY, &range->low))
        return FALSE;
    if (ends[1])
        return parse_end(ends[1], INFINITY, &range->high);
    range->high = range->low;
    return whole;
}

char *range_format(Range range)
{
    char low[G_ASCII_DTOSTR_BUF_SIZE] = "";
    char high[G_ASCII_DTOSTR_BUF_SIZE] = "";
    if (isfinite(range.low))
        g_ascii_formatd(low, sizeof low, "%.15g", range.low);
    if (isfinite(range.high))
        g_ascii_formatd(high, sizeof high, "%.15g", range.high);
    return range.low == range.high ? g_strdup(low) : g_strconcat(low, "..", high, NULL);
}
