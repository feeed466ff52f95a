#include "tui/views/hits.h"

/* A number that orders the places of one corpus as they are read. Columns count only in the
 * passage; elsewhere the pair stands in for them. */
static gint64 position_of(const StackedUtterance *passage, Place place)
{
    guint32 offset = place.pair;
    if (passage_shows(passage, place))
        offset = stack_column_of_pair(passage->stack, stack_find_line(passage->stack, place.system),
                                      place.pair);
    return (gint64)place.result->utterance << 32 | offset;
}

static gint64 cursor_position(const StackedUtterance *passage)
{
    return (gint64)passage->utterance << 32 | passage->column;
}

/* The system whose rows the cursor follows, or NULL for all. */
static const System *followed_system(const Exhibit *list, const StackedUtterance *passage)
{
    const System *system = stack_system(passage->stack, passage->line);
    if (!system || table_find_column(list->table, "system") < 0)
        return NULL;
    Place place;
    for (guint row = 0; row < table_row_count(list->table); row++)
        if (table_locate_row(list->table, row, &place) && place.system == system)
            return system;
    return NULL;
}

static guint find_nearest(const Exhibit *list, const StackedUtterance *passage, int step)
{
    const System *system = followed_system(list, passage);
    guint nearest = NO_HIT;
    gint64 least = G_MAXINT64;
    Place place;
    for (guint row = 0; row < table_row_count(list->table); row++) {
        if (!table_locate_row(list->table, row, &place) || place.corpus != passage->corpus ||
            (system && place.system != system) ||
            (place.pair == NO_PAIR && passage_shows(passage, place)))
            continue;
        gint64 distance = step * (position_of(passage, place) - cursor_position(passage));
        if (distance > 0 && distance < least) {
            least = distance;
            nearest = row;
        }
    }
    return nearest;
}

guint hits_find_next(const Exhibit *list, guint row, const StackedUtterance *passage, int step)
{
    Place place;
    gboolean is_on_row =
        table_locate_row(list->table, row, &place) && passage_shows(passage, place) &&
        (place.pair == NO_PAIR || position_of(passage, place) == cursor_position(passage)) &&
        (stack_system(passage->stack, passage->line) == place.system ||
         table_find_column(list->table, "system") < 0);
    if (!is_on_row)
        return find_nearest(list, passage, step);
    gint64 next = (gint64)row + step;
    return next >= 0 && next < table_row_count(list->table) ? next : NO_HIT;
}
