// Planning the points for what the device can really run.
#pragma once

#include "runner/remote_device.h"

// Sets the run's points. Sizes of the sweep that do not fit in memory or in time are skipped.
// With cold data, it also adds the reference points and gives the cold ones their pools.
void plan_what_fits(RemoteDevice *remote, const Settings *settings);
