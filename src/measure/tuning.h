// Running the tuner on a real device.
#pragma once

#include "measure/bench.h"

// The kernels of every candidate, if any point still needs a shape.
KernelList tuning_kernels(const DeviceRun *run);

// Gives a shape to each tuned point that is to be measured and has none.
void tuning_run(Bench *bench);
