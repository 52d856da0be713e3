// The headlines on which a comparison's pass rests.
#pragma once

#include "model/result.h"

// Among the points of `base` that `selection` has too: each operation's headline and figure of
// memory. Without a sweep, each suite's operation has its fastest point at its largest size.
KeyList deciding_points(const DeviceRun *base, const DeviceRun *selection);
