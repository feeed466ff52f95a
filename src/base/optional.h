/* Loads an optional library on first use, so that it costs others no start-up time. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *name;
    void *pointer; /* the address of a function pointer to fill */
} OptionalSymbol;

/* Opens `soname` for good and fills the pointers. */
gboolean optional_load(const char *soname, const OptionalSymbol *symbols, gsize count,
                       GError **error);
