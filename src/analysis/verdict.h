// Headlines against the peak: is this normal, and is it what the user required?
#pragma once

#include "result/result.h"

// Percent of the peak; NAN where nothing is required.
typedef struct {
    double best;
    double by_op[SWEEP_OP_COUNT];
} Requirement;

// Sets each headline's share of the peak, and the verdict. May be called again with a new peak.
void verdict_judge(DeviceRun *run);

// The operation with the highest headline, or SWEEP_OP_COUNT if there is none.
Op best_operation(const DeviceRun *run);

bool requirement_is_set(const Requirement *requirement);
// Whether a run of `ops` up to `largest_size` could be judged at all.
bool requirement_can_judge(const Requirement *requirement, const DeviceRun *run, uint32_t ops,
                           uint64_t largest_size, Error *error);
// If not, the error's status tells a miss from a run that cannot be judged.
bool requirement_is_met(const Requirement *requirement, const DeviceRun *run, Error *error);
