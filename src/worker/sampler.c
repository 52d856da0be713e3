#include "worker/sampler.h"

#include "base/units.h"
#include "os/clock.h"

#include <math.h>

constexpr int MOST_LAUNCHES = 100000;

Sampler sampler_make(Trial *trial) {
    return (Sampler){.trial = trial, .fastest_ns = INFINITY};
}

// Whether the next launch would be like any other.
static bool is_steady(const Trial *trial) {
    return trial->primed && clock_ns() >= trial->session->wiped_at_ns;
}

// Time is counted in the fastest launch seen, so that a hiccup cannot use a budget up. A launch
// that may have compiled does not count at all.
static bool launch(Sampler *sampler, LaunchMode mode, Sample *sample, Problem *problem) {
    const bool counts = sampler->trial->primed;
    if (!trial_launch(sampler->trial, mode, sample, problem)) {
        return false;
    }
    if (counts) {
        sampler->fastest_ns = fmin(sampler->fastest_ns, sample->host_ns);
        sampler->busy_ns += sampler->fastest_ns;
    }
    return true;
}

static bool warm_up(Sampler *sampler, LaunchMode mode, double warm_ns, uint32_t launches,
                    Problem *problem) {
    double spent_ns = 0;
    for (size_t counted = 0; counted < MOST_LAUNCHES && (spent_ns < warm_ns || counted < launches ||
                                                         !is_steady(sampler->trial));) {
        Sample unused;
        counted += sampler->trial->primed;
        if (!launch(sampler, mode, &unused, problem)) {
            return false;
        }
        spent_ns = counted ? (double)counted * sampler->fastest_ns : 0;
    }
    return true;
}

static size_t samples_wanted(const Sampler *sampler, const RunRequest *request) {
    return (size_t)fmin(fmax(ceil(request->for_ns / sampler->fastest_ns), MAX(request->least, 1)),
                        MIN(request->most, MOST_SAMPLES));
}

// Leaves no sample if the driver's stamps of queued launches cannot be used.
static bool collect_queued(Sampler *sampler, const RunRequest *request, Samples *samples,
                           Problem *problem) {
    Trial *trial = sampler->trial;
    const size_t wanted = samples_wanted(sampler, request);
    for (bool usable = true; usable && samples->count < wanted;) {
        const size_t count = MIN(wanted - samples->count, MOST_QUEUED);
        // Long enough for the host to stay ahead of the device.
        const size_t short_launches = sampler->fastest_ns < 6 * request->launch_ns ? count : 0;
        const double lead_ns = (double)(3 + short_launches) * request->launch_ns;
        const uint32_t turns = (uint32_t)fmin(lead_ns * request->spin_turns_per_ns, MOST_TURNS);
        if (!trial->launch_queued(trial, request, turns, count, samples->items + samples->count,
                                  &usable, problem)) {
            return false;
        }
        for (size_t i = 0; usable && i < count; i++) {
            sampler->busy_ns += samples->items[samples->count + i].profiler_ns;
        }
        samples->count = usable ? samples->count + count : 0;
    }
    return true;
}

bool sampler_run(Sampler *sampler, const RunRequest *request, Samples *samples, Problem *problem) {
    const Trial *trial = sampler->trial;
    const LaunchMode mode = {.profiled = request->way != WAY_PLAIN};
    samples->count = 0;
    if (request->way == WAY_QUEUED && !trial->has_profiler) {
        samples->fastest_ns = sampler->fastest_ns;
        return true;
    }
    if (!warm_up(sampler, mode, request->warm_ns, request->warm_launches, problem) ||
        (request->way == WAY_QUEUED && trial->launch_queued &&
         !collect_queued(sampler, request, samples, problem))) {
        return false;
    }
    for (const bool queued = samples->count > 0;
         !queued && samples->count < samples_wanted(sampler, request);) {
        if (!launch(sampler, mode, &samples->items[samples->count++], problem)) {
            return false;
        }
    }
    samples->fastest_ns = sampler->fastest_ns;
    return true;
}

bool sampler_prove(Sampler *sampler, const ProveRequest *request, Samples *samples,
                   Problem *problem) {
    Trial *trial = sampler->trial;
    if (request->as_sample && !warm_up(sampler, LAUNCH_PLAIN, 0, 0, problem)) {
        return false;
    }
    const double busy_before_ns = sampler->busy_ns;
    double fastest_proof_ns = INFINITY;
    double spent_ns = 0;
    size_t counted = 0;
    do {
        const bool counts = trial->primed;
        const uint32_t chance = session_fresh_seed(trial->session);
        const bool profiled = request->as_sample || chance >> 31;
        // Now and then a plain launch, so that proofs keep no rhythm that a fault could slip
        // through.
        if (counted > 0 && chance % 8 == 0 &&
            !launch(sampler, LAUNCH_PLAIN, samples->items, problem)) {
            return false;
        }
        const bool queued = profiled && !request->as_sample &&
                            trial->session->policy.queues_launches && (chance >> 30 & 1);
        const double start = clock_ns();
        if (!launch(sampler, (LaunchMode){profiled, .proof = true, .queued = queued},
                    samples->items, problem)) {
            return false;
        }
        if (counts) {
            fastest_proof_ns = fmin(fastest_proof_ns, clock_ns() - start);
            spent_ns = (double)++counted * fastest_proof_ns;
        }
    } while (spent_ns < request->for_ns &&
             counted < (request->most ? request->most : MOST_LAUNCHES));
    // Filling and checking are load too.
    sampler->busy_ns = busy_before_ns + spent_ns;
    samples->count = request->as_sample;
    samples->fastest_ns = sampler->fastest_ns;
    return true;
}
