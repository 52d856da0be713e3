// How a device is to be measured and judged. All that depends on its kind is decided here.
#pragma once

#include "model/device_info.h"

typedef struct {
    bool is_cpu;
    bool uses_host_memory;   // its buffers count against the host's, whose modules set its peak
    uint64_t memory_from;    // bytes from which a working set counts as memory, not cache
    uint64_t reference_size; // at which memory itself is measured, where a range stops short of it

    // Time for one point in one round.
    double timing_ns;          // of launches, for each timer
    double headline_timing_ns; // the same for a headline
    double proving_ns;         // of verified launches
    double round_proving_ns;   // shared out among the points, where that gives each more

    double longest_launch_ns;  // under the watchdog; INFINITY without one
    bool queues_launches;      // to keep the wait of an idle device out of the profiler's times
    double wiping_ns_per_byte; // of released memory, which slows what runs meanwhile
    bool opens_workers_together;

    double screening_ns; // of launches, for each of the tuner's shapes
    double tie;          // shapes whose times are closer than this share count as equal

    bool is_noisy;            // other programs slow it, for many seconds on end
    double threshold_percent; // the smallest drop that counts, by default
    double timer_tolerance;   // how closely host clock and profiler must match to agree
    double plateau_tolerance;
    double weakest_operation; // that a healthy device may have, as a part of its best
} Policy;

Policy policy_of(const DeviceInfo *device);
