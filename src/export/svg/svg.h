/* Draws a chart as SVG. */
#pragma once

#include "table/chart.h"

/* Appends an <svg> element. `id` starts the names of its patterns, so that several can stand in
 * one page. */
void svg_append_chart(GString *out, const Chart *chart, const char *id);
