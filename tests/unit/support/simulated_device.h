// A device on a simulated clock. It stands in for src/runner/crew.c and src/os/linux/clock.c, so
// the real runner drives the real sampler, and no test waits.
#pragma once

#include "runner/crew.h"
#include "worker/sampler.h"

// One launch of a point.
typedef struct {
    PointKey key;
    Shape shape;
    Purpose purpose;
    LaunchMode mode;
    uint32_t worker; // in the order that they opened the device
    double at_ns;
    double worked_ns; // by the device, before it
} LaunchRecord;

typedef struct {
    DeviceInfo info;
    double gbps;
    double launch_ns;
    double profiling_ns; // that a profiled launch costs more
    double compile_ns;   // at a worker's first launch of a kernel
    double tick_ns;
    double stamp_scale;
    // A factor on a launch's time, or nullptr.
    double (*slowness)(const LaunchRecord *launch);
    // Whether a launch leaves wrong data, or nullptr.
    bool (*goes_wrong)(const LaunchRecord *launch);
    uint32_t most_open; // workers that it admits at once; 0 for any number
    bool makes_others_wait;

    // What happened.
    LIST(LaunchRecord) launches;
    uint32_t openings;
    uint32_t most_seen_open;
} SimulatedDevice;

extern SimulatedDevice simulated;

// A fast card with its own memory, at time 0.
void simulate_gpu(void);
// Two slow cores.
void simulate_cpu(void);

// For the sampler alone. It holds until the next call.
Trial *simulated_trial(const PointKey *key);
// Runs the rounds, and checks that they end.
DeviceRun *measure_simulated(Result *result, Settings given);
