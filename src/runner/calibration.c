#include "runner/calibration.h"

#include "analysis/statistics.h"
#include "base/units.h"
#include "runner/requests.h"

#include <math.h>
#include <string.h>

constexpr int FIRST_TURNS = 256;
constexpr int SAMPLES = 48;

// On a busy host the wait outlasts the kernel, so spins grow until one agrees, or these run out.
constexpr double longest_spin_ns = 150 * MILLISECOND;
constexpr double patience_ns = 600 * MILLISECOND;

static Batch *begin_spinning(RemoteDevice *remote, uint32_t turns) {
    Batch *batch = remote_begin(remote);
    batch_add(batch, REQUEST_PREPARE)->prepare =
        (PrepareRequest){FOR_SPINNING, .shape.repeats = turns};
    return batch;
}

static double median_so_far(const double *values, size_t count) {
    double sorted[MAX_ROUNDS];
    memcpy(sorted, values, count * sizeof *values);
    return sort_for_median(sorted, count);
}

static bool measure_launch_costs(RemoteDevice *remote, Calibrations *so_far) {
    Batch *batch = begin_spinning(remote, 0);
    batch_add(batch, REQUEST_RUN)->run =
        (RunRequest){WAY_PLAIN, 0.3 * MILLISECOND, MILLISECOND, .most = SAMPLES};
    batch_add(batch, REQUEST_RUN)->run =
        (RunRequest){WAY_PROFILED, 0.1 * MILLISECOND, MILLISECOND, .most = SAMPLES};
    if (!remote_insist(remote)) {
        return false;
    }
    const size_t count = ++so_far->count;
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        so_far->launch_ns[timer][count - 1] =
            median_sample(&batch->replies[1 + timer].samples, TIMER_HOST);
    }
    TimerAccount *timers = &remote->run->timers;
    const bool has_profiler = batch->replies->prepared.has_profiler;
    timers->launch_ns = median_so_far(so_far->launch_ns[TIMER_HOST], count);
    timers->profiled_launch_ns =
        has_profiler ? median_so_far(so_far->launch_ns[TIMER_PROFILER], count) : NAN;
    return true;
}

static void try_long_launches(RemoteDevice *remote) {
    const double limit_ns = remote->policy.longest_launch_ns;
    double spent_ns = 0;
    for (double turns = FIRST_TURNS;
         profiler_awaits_long_launch(&remote->evidence) && spent_ns < patience_ns;) {
        Batch *batch = begin_spinning(remote, (uint32_t)turns);
        batch_add(batch, REQUEST_RUN)->run = (RunRequest){WAY_PROFILED, .most = 1};
        if (!remote_insist(remote)) {
            return;
        }
        const double ns = batch->replies[1].samples.fastest_ns;
        const double long_ns = profiler_long_launch_ns(&remote->evidence, &remote->run->timers);
        remote->spin_turns_per_ns = fmax(remote->spin_turns_per_ns, turns / ns);
        if (ns < long_ns && (turns == MOST_TURNS || 2 * ns > limit_ns)) {
            return;
        }
        spent_ns += ns < long_ns ? 0 : fmin(ns, patience_ns / LONG_LAUNCHES_TO_CONDEMN);
        const double next_ns =
            ns < long_ns ? fmin(1.3 * long_ns, 8 * ns) : fmin(1.6 * ns, fmax(longest_spin_ns, ns));
        turns = fmin(ceil(turns * fmin(next_ns, limit_ns) / ns), MOST_TURNS);
    }
}

// A device that serves programs in turns lets a short launch finish once it has begun. Only a row
// of launches that outlasts a turn shows the others.
static void keep_busy_for_a_while(RemoteDevice *remote) {
    const double turns = fmin(ceil(MILLISECOND * remote->spin_turns_per_ns), MOST_TURNS);
    if (remote->policy.queues_launches && remote->run->timers.profiler_trusted && turns > 0) {
        RunRequest *run =
            request_run(remote, begin_spinning(remote, (uint32_t)turns), TIMER_PROFILER, 0, 0);
        run->least = 3 * MOST_QUEUED;
        remote_insist(remote);
    }
}

void calibrate(RemoteDevice *remote, Calibrations *so_far) {
    if (measure_launch_costs(remote, so_far)) {
        try_long_launches(remote);
        if (so_far->count == 1) {
            keep_busy_for_a_while(remote);
        }
        so_far->has_judged |= !remote->stopped;
    }
}
