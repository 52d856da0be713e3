// The answer chart: a title that tells the answer, and curves that carry their own names.
#pragma once

#include "report/script.h"

constexpr int MOST_ROOMY_RUNS = 4;
constexpr int ANSWER_HEIGHT = 900;

// Across the top of the page. One run's operations share a plot; overlaid runs have one for each.
void answer_script_write(const Sheet *sheet, const Script *script);

// Returns where the plots may start.
double answer_title_write(const Sheet *sheet, const Script *script);
// Its colour and marker, by the number of the operation or of the overlaid run.
void answer_write_marker(const Script *script, size_t look, Spot at);
