// Keeping each launch short enough for a GPU's watchdog, and long enough to hide the launch cost.
#pragma once

#include "worker/trial.h"

// If `paced`, skips a point whose launch would be too long, judging by smaller ones. Then chooses
// `shape.repeats`, for a kernel that has them and was given none, and sets `aimed_ns` if they are
// enough for that.
bool pace_trial(Trial *trial, const PrepareRequest *request, double *aimed_ns, Problem *problem);
