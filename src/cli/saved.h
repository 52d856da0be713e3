// The result files named on the command line.
#pragma once

#include "cli/options.h"

typedef LIST(NamedResult) ResultList;

// Loads them all and applies --peak. Prints an error for each file that fails.
bool load_operands(const Options *options, ResultList *results);
// The same, but the first may be a folder of runs.
bool load_with_baseline(const Options *options, ResultList *results);
void results_free(ResultList *results);
