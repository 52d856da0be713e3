#include "worker/pacing.h"

#include "base/units.h"

#include <math.h>

// Short even at 0.2 GB/s, for a stride that wastes most of each line.
constexpr uint64_t FIRST_SIZE = 4 * MIB;

// A launch that seems slow may only have compiled, so it gets a second chance.
static bool time_launch(Trial *trial, double suspect_ns, double *ns, Problem *problem) {
    Sample first;
    if (!trial->aim(trial, problem) || !trial_launch(trial, LAUNCH_PLAIN, &first, problem)) {
        return false;
    }
    Sample second = first;
    const bool timed =
        first.host_ns < suspect_ns || trial_launch(trial, LAUNCH_PLAIN, &second, problem);
    *ns = fmin(first.host_ns, second.host_ns);
    return timed;
}

// Tuning and fitting ask about one kernel again and again, which a slow device would feel.
static bool time_probe(Trial *trial, double suspect_ns, double *ns, Problem *problem) {
    Session *session = trial->session;
    FOR_EACH (const Probe, probe, session->probes) {
        if (key_compare(&probe->key, &trial->key) == 0 &&
            shape_equal(&probe->shape, &trial->shape) &&
            (probe->ns < suspect_ns || probe->was_repeated)) {
            *ns = probe->ns;
            return true;
        }
    }
    const uint64_t launches = trial->work.launches;
    if (!time_launch(trial, suspect_ns, ns, problem)) {
        return false;
    }
    if (key_is_swept(&trial->key)) {
        *LIST_ADD(&session->probes) =
            (Probe){trial->key, trial->shape, *ns, trial->work.launches > launches + 1};
    }
    return true;
}

static bool skip_as_too_long(Problem *problem) {
    return fail(problem, PROBLEM_TOO_LONG,
                "one launch would take too long, and could make the watchdog reset the GPU");
}

static bool climb_to_size(Trial *trial, uint64_t full_size, Problem *problem) {
    const double target = (double)full_size;
    const double longest_ns = trial->session->policy.longest_launch_ns;
    trial->shape.repeats = MIN(trial->shape.repeats, 1);
    for (uint64_t size = FIRST_SIZE; size < full_size; size *= 4) {
        const double to_target = target / (double)size;
        const double to_next = fmin(to_target, 4);
        double ns = 0;
        trial->key.size = size;
        if (!time_probe(trial,
                        size == FIRST_SIZE ? PLAINLY_SHORT_NS / to_target : longest_ns / to_next,
                        &ns, problem)) {
            return false;
        }
        if (ns * to_target < PLAINLY_SHORT_NS) {
            break;
        }
        if (ns * to_next > longest_ns) {
            return skip_as_too_long(problem);
        }
    }
    return true;
}

// Repeats that were given may come from a baseline of a far faster device.
static bool climb_to_repeats(Trial *trial, uint32_t all_repeats, Problem *problem) {
    const double longest_ns = trial->session->policy.longest_launch_ns;
    for (uint64_t repeats = 1; repeats < all_repeats; repeats *= 8) {
        const double to_next = fmin((double)all_repeats / (double)repeats, 8);
        double ns = 0;
        trial->shape.repeats = (uint32_t)repeats;
        if (!time_launch(trial, longest_ns / to_next, &ns, problem)) {
            return false;
        }
        if (ns * to_next > longest_ns) {
            return skip_as_too_long(problem);
        }
    }
    return true;
}

static bool choose_repeats(Trial *trial, const PrepareRequest *request, double *aimed_ns,
                           Problem *problem) {
    constexpr int MOST_REPEATS = 1 << 28;
    const double launch_ns = request->launch_ns;
    // A GPU empties its first-level cache at each launch, and a chain needs many laps to hide that.
    const double least_ns = (trial->shape.layout == LAYOUT_CHAIN ? 4 : 1) * MILLISECOND;
    const double target_ns = fmin(fmax(least_ns, 50 * launch_ns), 50 * MILLISECOND);
    bool is_near = false;
    for (double predicted_ns = 0; !is_near;) {
        double ns = 0;
        if (!time_launch(trial, trial->primed ? 1.1 * predicted_ns : 0, &ns, problem)) {
            return false;
        }
        if (ns >= target_ns) {
            break;
        }
        // Where time has just grown in step with the work, it will for the last stretch too.
        const double growth = 1.1 * target_ns / ns;
        const bool is_within_reach = growth < 6;
        is_near = is_within_reach && ns > 0.9 * predicted_ns && predicted_ns > 0;
        // Odd, so that multiplying the checksum by it loses no bits.
        const double repeats =
            ceil(trial->shape.repeats * (is_within_reach ? growth : fmin(growth / 4, 16)));
        Trial longer = *trial;
        longer.shape.repeats = (uint32_t)fmin(repeats, MOST_REPEATS) | 1;
        if (repeats > MOST_REPEATS || !longer.aim(&longer, problem)) {
            return repeats > MOST_REPEATS || !problem_is_fault(problem);
        }
        predicted_ns =
            fmax(ns - launch_ns, 1) * longer.shape.repeats / trial->shape.repeats + launch_ns;
        *trial = longer;
    }
    *aimed_ns = target_ns;
    return true;
}

// Leaves the trial as it was, but for the work done and the place on its chain.
static bool climb(Trial *trial, Problem *problem) {
    const uint64_t size = trial->key.size;
    const uint32_t repeats = trial->shape.repeats;
    const bool grows_with_size =
        trial->shape.layout != LAYOUT_CHAIN && trial->key.variant != VARIANT_MEMCPY;
    bool is_short = !grows_with_size || climb_to_size(trial, size, problem);
    trial->key.size = size;
    is_short = is_short && climb_to_repeats(trial, repeats, problem);
    trial->shape.repeats = repeats;
    return is_short && trial->aim(trial, problem);
}

bool pace_trial(Trial *trial, const PrepareRequest *request, double *aimed_ns, Problem *problem) {
    if (request->paced && isfinite(trial->session->policy.longest_launch_ns) &&
        !climb(trial, problem)) {
        return false;
    }
    return !trial->needs_repeats ||
           (choose_repeats(trial, request, aimed_ns, problem) && trial->aim(trial, problem));
}
