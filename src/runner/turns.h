// Measuring one point once on two sides, in short turns, so that drift meets both alike.
#pragma once

#include "runner/remote_device.h"
#include "runner/schedule.h"

typedef enum { SIDE_BASE, SIDE_NEW, SIDE_COUNT } SideName;

// Adds a round to both points, or to neither. `slot` is that of the first.
void time_in_turns(RemoteDevice *const remotes[SIDE_COUNT], Point *const points[SIDE_COUNT],
                   const Slot *slot, uint64_t *random_state);
