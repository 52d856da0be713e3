// Headlines against the peak: is this normal?
#pragma once

#include "model/result.h"

// Sets each headline's share of the peak, and the verdict. May be called again with a new peak.
void verdict_judge(DeviceRun *run);
// By today's floors, whatever verdict the run was saved with.
Verdict verdict_of(const DeviceRun *run);

// Of its judged figure, in percent of the peak; NAN without a figure or a peak.
double headline_share(const DeviceRun *run, Op op);
// The operation with the highest judged figure, or SWEEP_OP_COUNT if there is none.
Op best_operation(const DeviceRun *run);
// The judged figure may be a cache's and is above the peak, so it is no share of that.
bool figure_is_from_cache(const DeviceRun *run, Op op);
