/* Back-propagation through one window of a GRU. */
#pragma once

#include "lm/gru.h"

/* After gru_pass_forward(), adds to `gradient` that of the summed costs, taken in nats. Overwrites
 * what the pass computed, except the state that the next window starts from. */
void gru_add_gradient(GruPass *pass, Gru *gradient);
