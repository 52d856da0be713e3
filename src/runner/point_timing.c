#include "runner/point_timing.h"

#include "base/units.h"
#include "runner/requests.h"

#include <math.h>

// Enough in a row to meet a fault that strikes one launch in ten three times.
constexpr int SCRUTINY_PROOFS = 32;

// A lone launch that is this much slower than an earlier one gets a second chance.
constexpr double suspect_slowdown = 1.15;

typedef struct {
    RemoteDevice *remote;
    const Slot *slot;
    Batch *batch;
    Prepared prepared;
    double expected_ns; // of a launch; NAN until one has shown it
    double proved_ns;
    double ns[TIMER_COUNT];
    Problem problem;
} Attempt;

static bool ask(Attempt *attempt) {
    const bool done = remote_ask(attempt->remote, &attempt->problem);
    if (done && attempt->batch->requests->kind == REQUEST_PREPARE) {
        attempt->prepared = attempt->batch->replies->prepared;
    }
    attempt->batch = remote_begin(attempt->remote);
    return done;
}

static const Samples *samples_at(const Attempt *attempt, size_t index) {
    return &attempt->batch->replies[index].samples;
}

static void take_times(Attempt *attempt, const Samples *by_host, const Samples *by_profiler) {
    attempt->ns[TIMER_HOST] = median_sample(by_host, TIMER_HOST);
    attempt->ns[TIMER_PROFILER] = median_sample(by_profiler, TIMER_PROFILER);
    attempt->expected_ns = by_host->fastest_ns;
}

static void request_proofs(Attempt *attempt, double for_ns, bool as_sample) {
    batch_add(attempt->batch, REQUEST_PROVE)->prove =
        (ProveRequest){for_ns, .as_sample = as_sample};
    attempt->proved_ns += for_ns;
}

static void request_for_both_timers(Attempt *attempt, double warm_ns, double for_ns) {
    request_run(attempt->remote, attempt->batch, TIMER_PROFILER, warm_ns, for_ns)->way =
        WAY_PROFILED;
}

// One launch, by both timers.
static bool launch_alone(Attempt *attempt, bool as_proof) {
    const size_t index = attempt->batch->count;
    if (as_proof) {
        request_proofs(attempt, 0, true);
    } else {
        request_for_both_timers(attempt, 0, 0);
    }
    if (!ask(attempt)) {
        return false;
    }
    take_times(attempt, samples_at(attempt, index), samples_at(attempt, index));
    return true;
}

static bool can_stand_alone(const Attempt *attempt, double ns) {
    return ns >= attempt->slot->lone_from_ns &&
           serves_both_timers(&attempt->remote->run->timers, ns);
}

// A launch says how long the point takes, and a long one is the round's sample. It may have met a
// stall, so it must be within `most_ns`; where that is NAN, a launch before it sets it.
static bool try_lone_launch(Attempt *attempt, bool as_proof, double most_ns, bool *is_sample) {
    if (isnan(most_ns)) {
        if (!launch_alone(attempt, false)) {
            return false;
        }
        most_ns = suspect_slowdown * attempt->expected_ns;
        if (!can_stand_alone(attempt, attempt->expected_ns)) {
            return true;
        }
    }
    if (!launch_alone(attempt, as_proof)) {
        return false;
    }
    *is_sample =
        can_stand_alone(attempt, attempt->expected_ns) && attempt->ns[TIMER_HOST] <= most_ns;
    return true;
}

static double proving_left_ns(const Attempt *attempt) {
    return attempt->slot->proving_ns - attempt->proved_ns;
}

static void request_ending(Attempt *attempt, bool with_proofs) {
    if (attempt->slot->is_featured && !attempt->remote->policy.is_cpu) {
        batch_add(attempt->batch, REQUEST_OBSERVE);
    }
    if (with_proofs) {
        request_proofs(attempt, fmax(proving_left_ns(attempt), 0), false);
    }
    if (attempt->slot->scrutiny_ns > 0) {
        batch_add(attempt->batch, REQUEST_PROVE)->prove =
            (ProveRequest){attempt->slot->scrutiny_ns, .most = SCRUTINY_PROOFS};
    }
}

static void request_timers_apart(Attempt *attempt) {
    const Slot *slot = attempt->slot;
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        const bool is_first = timer == TIMER_HOST;
        RunRequest *run = request_run(attempt->remote, attempt->batch, timer,
                                      is_first ? slot->warm_ns : 0, slot->timing_ns);
        run->warm_launches = is_first ? slot->warm_launches : 0;
        run->most = slot->most_samples[timer];
    }
}

// A launch that seemed long may have met a hiccup, and then the timers are run again, apart.
static bool run_timers(Attempt *attempt) {
    const Slot *slot = attempt->slot;
    const bool together = serves_both_timers(&attempt->remote->run->timers, attempt->expected_ns);
    const size_t index = attempt->batch->count;
    if (together) {
        const bool is_own_warm_up = attempt->expected_ns >= fmax(LONG_LAUNCH_NS, slot->warm_ns);
        request_for_both_timers(attempt, is_own_warm_up ? 0 : slot->warm_ns, slot->timing_ns);
    } else {
        request_timers_apart(attempt);
    }
    request_ending(attempt, true);
    if (!ask(attempt)) {
        return false;
    }
    take_times(attempt, samples_at(attempt, index), samples_at(attempt, index + !together));
    return !together || serves_both_timers(&attempt->remote->run->timers, attempt->expected_ns) ||
           run_timers(attempt);
}

static double earlier_time(const Point *point) {
    const Timing *host = &point->timings[TIMER_HOST];
    return host->round_count ? fmin(host->round_ns[0], host->round_ns[host->round_count - 1]) : NAN;
}

// Every sample is a proof, or has proofs after it.
static bool measure(Attempt *attempt, double longest_ns) {
    const Slot *slot = attempt->slot;
    const Point *point = slot->point;
    const bool is_new = isnan(attempt->expected_ns);
    const double growth =
        slot->smaller ? (double)point->key.size / (double)slot->smaller->key.size : NAN;
    const double scaled_ns = slot->smaller ? earlier_time(slot->smaller) * growth : NAN;
    // What a launch will seldom exceed. A far smaller size says little: it may be all launch cost.
    const double most_ns = !is_new       ? suspect_slowdown * attempt->expected_ns
                           : growth <= 4 ? 2 * scaled_ns
                                         : 4 * longest_ns;
    // A link has no cache to flatter a smaller size, and pacing it would remake the driver's own
    // buffers.
    const bool is_plainly_short = point->key.op >= OP_UPLOAD && scaled_ns < PLAINLY_SHORT_NS;
    PrepareRequest *request =
        request_point(attempt->remote, attempt->batch, &point->key, &point->shape);
    request->paced = is_new && !is_plainly_short;
    request->buffer_size = point->pool_bytes;
    if (attempt->remote->busy_ns < slot->load_first_ns) {
        request_proofs(attempt, slot->load_first_ns - attempt->remote->busy_ns, false);
    }
    const bool as_proof = key_has_steady_proof(&point->key);
    bool is_sample = false;
    if (!(most_ns < slot->lone_from_ns) &&
        !try_lone_launch(attempt, as_proof, slot->is_only_round ? NAN : most_ns, &is_sample)) {
        return false;
    }
    if (!is_sample) {
        return run_timers(attempt);
    }
    request_ending(attempt, !as_proof || proving_left_ns(attempt) > attempt->expected_ns);
    return attempt->batch->count == 0 || ask(attempt);
}

static void record(const Attempt *attempt, Point *point) {
    point->status = STATUS_OK;
    point->shape = attempt->prepared.shape;
    point->bytes = attempt->prepared.bytes;
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        Timing *timing = &point->timings[timer];
        if (timer == TIMER_HOST ||
            profiler_resolves(&attempt->remote->run->timers, attempt->ns[timer])) {
            timing->round_ns[timing->round_count++] = attempt->ns[timer];
        }
    }
}

void time_point(RemoteDevice *remote, const Slot *slot, double longest_ns) {
    Point *point = slot->point;
    Attempt attempt;
    uint32_t attempts = 0;
    bool measured = false;
    do {
        attempt = (Attempt){remote, slot, remote_begin(remote), .expected_ns = earlier_time(point)};
        measured = measure(&attempt, longest_ns);
    } while (measured &&
             should_choose_repeats_again(&attempt.prepared, attempt.expected_ns, ++attempts));
    const Problem *problem = &attempt.problem;
    if (measured) {
        record(&attempt, point);
    } else if (problem_is_fault(problem)) {
        point_reject(point, STATUS_FAILED, problem->text);
    } else if (problem->kind == PROBLEM_ZERO_COPY ||
               (problem->kind != PROBLEM_INTERRUPTED && point->status != STATUS_OK)) {
        // An earlier round's figure stands, unless this one found that a map moves nothing.
        point_reject(point, STATUS_SKIPPED, problem->text);
    }
}
