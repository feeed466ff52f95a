/* Memory that is handed out in pieces, never moves, and is freed all at once. */
#pragma once

#include <glib.h>

/* A zeroed one is empty. Not thread-safe. */
typedef struct {
    GSList *blocks;
    char *next;
    gsize left;
    gsize total;
} Arena;

/* Uninitialised, aligned to 8 bytes, never NULL. */
void *arena_alloc(Arena *arena, gsize size);
void *arena_copy(Arena *arena, const void *bytes, gsize size);
/* A NUL-terminated copy of `length` bytes. */
char *arena_string(Arena *arena, const char *text, gsize length);
/* Moves all memory of `from` into `arena`, leaving `from` empty. */
void arena_adopt(Arena *arena, Arena *from);
void arena_clear(Arena *arena);
