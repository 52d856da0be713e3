// Where memory is the host's, other work can hold up one point in every round of a run.
#pragma once

#include "analysis/point_changes.h"

// Leaves the only slower point in doubt if its neighbours held, and the baseline shows that the
// host can move a point as far.
void doubt_lone_drop(DeviceComparison *comparison);
