/* The key `code`: what the analyst called the word. */
#pragma once

#include "query/key.h"

gboolean code_key_open(Key *key, const Query *query, GError **error);
void code_key_free(void *state);
guint32 code_key_code(Key *key, Spot *spot);
