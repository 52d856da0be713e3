// Charts in a terminal, drawn with Braille dots.
#pragma once

#include "report/chart.h"

void text_chart_write(const Sheet *sheet, bool colour, FILE *out);
