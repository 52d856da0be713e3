#include "model/policy.h"

#include "base/units.h"

#include <math.h>

static const Policy own_memory = {
    .timing_ns = 0.36 * MILLISECOND,
    .headline_timing_ns = 3 * MILLISECOND,
    .proving_ns = 0.12 * MILLISECOND,
    .round_proving_ns = 21 * MILLISECOND,
    .wiping_ns_per_byte = 3 * MILLISECOND / GIB,
    .screening_ns = 0.05 * MILLISECOND,
    .tie = 0.0005,
    .threshold_percent = 3,
    .timer_tolerance = 0.05,
    .plateau_tolerance = 0.05,
    .weakest_operation = 0.8,
};

static const Policy host_memory = {
    .uses_host_memory = true,
    .timing_ns = 0.8 * MILLISECOND,
    .headline_timing_ns = 100 * MILLISECOND,
    .proving_ns = 0.6 * MILLISECOND,
    .round_proving_ns = 60 * MILLISECOND,
    .screening_ns = 0.3 * MILLISECOND,
    .tie = 0.02,
    .is_noisy = true,
    .threshold_percent = 15,
    .timer_tolerance = 0.10,
    .plateau_tolerance = 0.15,
    .weakest_operation = 0.5,
};

// With room for a prediction that is off.
static double longest_launch_ns(uint32_t vendor_id) {
    switch (vendor_id) {
    case VENDOR_AMD:
    case VENDOR_NVIDIA:
        return 0.7 * SECOND; // their watchdogs allow 2 s or more
    case VENDOR_INTEL:
        return 0.4 * SECOND; // 0.64 s
    default:
        return 0.2 * SECOND; // 0.5 s on Panfrost, PowerVR, Etnaviv and V3D; msm looks every 0.25 s
    }
}

Policy policy_of(const DeviceInfo *device) {
    Policy policy = device->shares_host_memory ? host_memory : own_memory;
    const uint64_t cache = device->hardware.last_cache_bytes;
    policy.is_cpu = device->type == DEVICE_CPU;
    // Four times an Infinity Cache still reads about 5% high.
    policy.memory_from = cache ? (device_has_infinity_cache(device) ? 8 : 4) * cache : GIB;
    policy.reference_size = policy.is_cpu ? (policy.memory_from + KIB - 1) / KIB * KIB : GIB;
    while (policy.reference_size < MIN(policy.memory_from, MAX_SIZE)) {
        policy.reference_size *= 2;
    }
    policy.longest_launch_ns = policy.is_cpu ? INFINITY : longest_launch_ns(device->vendor_id);
    // On a CPU, queueing moves the work to other cores than those whose caches hold the data.
    policy.queues_launches = !policy.is_cpu;
    // A waiting worker's context takes up to half a GiB.
    policy.opens_workers_together = !policy.uses_host_memory && device->memory_bytes >= 10 * GIB;
    return policy;
}
