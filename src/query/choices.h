/* Messages that say what exists, where a user named something that does not. */
#pragma once

#include "base/error.h"

/* Adds to a list of what exists, without repeats. Returns FALSE once it is long enough. */
gboolean choices_add(GPtrArray *choices, const char *value);
/* Fails because `key` has no such value, and lists the choices. */
gboolean choices_fail(GError **error, const char *key, const char *value, GPtrArray *choices);

/* The index of a label, whatever its case; else -1, with an error that lists the labels. */
int find_label(const char *const *labels, const char *key, const char *value, GError **error);
/* Sets a bit for each of the values, by its index in `labels`. */
gboolean find_label_bits(const char *const *labels, const char *key, GStrv values, guint *bits,
                         GError **error);
