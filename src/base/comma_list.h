/* Lists in messages: "a, b, c". */
#pragma once

#include <glib.h>

/* Starts the next item. Returns `list`, for the caller to append the item to. */
static inline GString *comma_list_next(GString *list)
{
    return list->len ? g_string_append(list, ", ") : list;
}

static inline void comma_list_add(GString *list, const char *item)
{
    g_string_append(comma_list_next(list), item);
}
