/* A list of key terms: a word or phrase on each line, perhaps with its class in a second column. */
#pragma once

#include "read/sheet.h"

typedef struct {
    const char *text;
    const char *class; /* "" without one */
    guint line;
} ListedTerm;

typedef struct {
    ARRAY_OF(ListedTerm) terms; /* at least one */
    Sheet *sheet;               /* holds their texts */
} TermList;

/* Reads a list as it was typed, or as a spreadsheet saved it, with or without a header. */
TermList *term_list_read(const char *path, GError **error);
void term_list_free(TermList *list);
