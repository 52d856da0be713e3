// The requests that tuning and measuring have in common, and reading their samples.
#pragma once

#include "runner/remote_device.h"

// Adds one for measuring. The address holds until the batch grows.
PrepareRequest *request_point(const RemoteDevice *remote, Batch *batch, const PointKey *key,
                              const Shape *shape);
// Adds a run whose samples are best for that timer.
RunRequest *request_run(const RemoteDevice *remote, Batch *batch, Timer timer, double warm_ns,
                        double for_ns);

// A stall makes too few repeats look like enough, and the figure would then be mostly launch cost.
// The fastest sample shows that. `choices` is how often they have been chosen.
bool should_choose_repeats_again(const Prepared *prepared, double fastest_ns, uint32_t choices);

// Profiling makes a launch cost a little more, which shows only in a short one.
bool serves_both_timers(const TimerAccount *timers, double launch_ns);

// NAN if no sample has a time by that timer.
double median_sample(const Samples *samples, Timer timer);
