// Measuring one device from start to end: in each round a fresh worker opens it, builds the
// kernels, and times every point once.
#pragma once

#include "runner/builds.h"
#include "runner/calibration.h"
#include "runner/tuner.h"

// Measures `run->points` where it has some, and else plans them from the settings. Tuned points
// that have a shape keep it. `whole` is `run`, or the run that its points are from. Returns whether
// the run is complete; its summary is filled either way.
bool measure_in_rounds(Crew *crew, const Settings *settings, DeviceRun *run,
                       const DeviceRun *whole);

// The same in steps, for a schedule that times the points in its own way.
typedef struct {
    RemoteDevice remote;
    const Settings *settings;
    const DeviceRun *whole;
    Calibrations calibrations;
    KernelList tuned_kernels;
    KernelList fixed_kernels;
    double tuned_build_ns; // in this round
    Tuner tuners[SWEEP_OP_COUNT];
} Rounds;

Rounds rounds_make(Crew *crew, const Settings *settings, DeviceRun *run, const DeviceRun *whole);
// Gets the round's worker ready. The first also plans the points, where the run has none.
void round_open(Rounds *rounds, uint32_t round);
void round_close(Rounds *rounds, uint32_t round);
// Ends the workers, fills the summary, and frees the rest. Returns whether the run is complete.
bool rounds_conclude(Rounds *rounds);
