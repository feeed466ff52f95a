/* Numbers for programs to read: exact, and the same in every locale. */
#pragma once

#include "table/table.h"

/* Appends an integer or real cell, a real with the fewest digits that read back as it. */
void number_append(GString *out, Cell cell);
