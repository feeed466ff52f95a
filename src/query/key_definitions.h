/* The table of our own keys. Adding a key takes one entry there, and a row in docs/tables.md. */
#pragma once

#include "query/key.h"

/* The key that says under which of its two words a substitution counts. */
#define KEY_JUDGED_BY "judged_by"

/* Ending in a zeroed one. */
const KeyDefinition *key_definitions(void);

/* The ways that the categories of a run's words on one side can mix. */
enum { MIX_NONE, MIX_FUNCTION_CONTENT = CATEGORY_COUNT, MIX_OTHER, MIX_COUNT };
extern const char *const mix_names[];
/* That of the run which the pair is in; a single category has its own number. */
guint32 spot_mix(Spot *spot, gboolean of_hyp);
/* 'S' for a run with words on both sides, else 'D' or 'I'. */
char run_op(const Run *run);

/* The operations in the order C, S, D, I, ending in NULL. */
extern const char *const op_names[];
