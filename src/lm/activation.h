/* The network's non-linear functions, over arrays and in place. */
#pragma once

#include <glib.h>

void activation_sigmoid(float *values, gsize count);
void activation_tanh(float *values, gsize count);
/* Turns scores into probabilities, and returns -log2 of the one at `target`. */
float activation_softmax(float *values, gsize count, gsize target);
