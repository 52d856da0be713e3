// The least time in which a kernel can move so many bytes, from a run's tuned points.
#pragma once

#include "model/result.h"

typedef struct {
    uint64_t read_bytes;
    uint64_t write_bytes;
    double took_ns; // NAN if not given
} Workload;

typedef struct {
    const DeviceRun *run;
    Workload workload;
    double ns[DATA_COUNT][TIMER_COUNT]; // NAN where the run does not show it
} Estimate;

Estimate estimate_make(const DeviceRun *run, const Workload *workload);

// Sets the operations, patterns and sizes that an estimate needs.
void estimate_plan(const Workload *workload, const DeviceInfo *device, Settings *settings);
