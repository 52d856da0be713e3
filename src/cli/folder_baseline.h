// A folder of runs as one baseline.
#pragma once

#include "cli/options.h"

// From the first operand. Files that are also among the other operands stay out of it.
// Call result_free whatever the outcome.
bool load_folder_baseline(const Options *options, Result *baseline, Problem *problem);
