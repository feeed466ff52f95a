/* Divides one system's output among the reference's utterances. */
#pragma once

#include "read/pairing/passages.h"

/* Chooses how to pair, and fills in the hypothesis's passages. */
gboolean pairing_run(Pairing *pairing, GError **error);
