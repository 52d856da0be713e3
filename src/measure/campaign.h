// Measuring one device from start to end: plan, tune, rounds.
#pragma once

#include "measure/supervisor.h"

// Measures `run->points` where it has some, and else plans them from the settings. Tuned points
// that have a shape keep it. Returns whether the run is complete; its summary is filled either way.
bool campaign_run(Supervisor *supervisor, const Settings *settings, DeviceRun *run);
